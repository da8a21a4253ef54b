package dev.furrow.world;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs a program with private records in new JVMs, in the ways that users start one. */
@Tag("slow")
class LaunchTest {
  private static final String PROGRAM =
      """
      package game;

      import static dev.furrow.Systems.each;

      import dev.furrow.*;

      public class Demo {
        private enum Side { LEFT, RIGHT }
        private record Ball(float x, Side side, Entity owner) implements Component {}
        private static float gain = 2;

        private static Ball move(Ball ball, Tick tick) {
          float push = gain * tick.dt() + Entity.NONE.bits();
          return new Ball(ball.x() * 0.5f + push, ball.side(), ball.owner());
        }

        public static void main(String[] args) {
          try (World world = World.create()) {
            Entity first = world.spawn(10_000, i -> new Ball(i, Side.RIGHT, new Entity(i))).get(0);
            world.schedule(each(Demo::move).requireVector());
            world.schedule(each((Ball ball) -> ball).named("rest"));
            for (int tick = 0; tick < 200 || world.explain().contains("warming up"); tick++) {
              world.tick();
            }
            IO.println(world.explain() + world.get(first, Ball.class));
          }
        }
      }
      """;

  private static final String RESULT = "Ball[x=4.0, side=RIGHT, owner=NONE]";
  private static final String VECTORS = "--add-modules=jdk.incubator.vector";

  /** Furrow's own modules, and what they depend on. */
  private static final String LIBRARY =
      Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
          .filter(entry ->
              entry.matches(".*(target.(classes|furrow.*)|furrow-.*jar|eclipse-coll.*|jspecify.*)"))
          .collect(joining(File.pathSeparator));

  @TempDir Path folder;

  @Test
  void singleSourceFileWarmsUpToVectorLoops() throws Exception {
    assertThat(java(VECTORS, "-cp", LIBRARY, source().toString()))
        .contains("Demo::move is vector.", RESULT);
  }

  /** Without the optimising compiler, a warm-up goes on until it gives up, which takes seconds. */
  @Test
  void shortProgramExitsWhileLoopsAreWarmingUp() throws Exception {
    String program =
        """
        import dev.furrow.*;
        record Ball(float x) implements Component {}
        void main() {
          World world = World.create();
          world.spawn(300_000, Ball::new);
          world.schedule(Systems.each((Ball ball) -> new Ball(ball.x() + 1)));
          world.tick();
          Runtime.getRuntime().addShutdownHook(new Thread(() -> IO.println(
              world.explain() + Thread.getAllStackTraces().keySet())));
        }
        """;
    Path source = Files.writeString(folder.resolve("Brief.java"), program);

    assertThat(java(VECTORS, "-XX:TieredStopAtLevel=1", "-cp", LIBRARY, source.toString()))
        .contains("after warming up", "furrow-warmup");
  }

  @Test
  void functionThatReadsHundredsOfSharedValuesDoesNotCrashTheJit() throws Exception {
    String program =
        """
        import dev.furrow.*;
        enum Item { %s; int a = 1, b = 2, c = ordinal(); }
        record Bag(Item item, int total) implements Component {}
        void main() {
          World world = World.builder().simd(false).build();
          Entity bag = world.spawn(new Bag(Item.I7, 0));
          world.schedule(Systems.each((Bag b) ->
              new Bag(b.item(), b.total() + b.item().a + b.item().b + b.item().c)).requireVector());
          for (int tick = 0; tick < 5_000; tick++) world.tick();
          IO.println(world.get(bag, Bag.class));
        }
        """
            .formatted(IntStream.range(0, 70).mapToObj(i -> "I" + i).collect(joining(", ")));
    Path source = Files.writeString(folder.resolve("Items.java"), program);

    assertThat(
            java(
                "-XX:CompileCommand=BackgroundCompilation,*Prelude*::*,false",
                "-XX:CompilerThreadStackSize=512",
                "-cp",
                LIBRARY,
                source.toString()))
        .contains("Bag[item=I7, total=50000]");
  }

  @Test
  void withoutTheVectorModuleItSaysSoOnceAndGivesTheSameResult() throws Exception {
    assertThat(java("-cp", LIBRARY, source().toString()))
        .containsOnlyOnce("--add-modules jdk.incubator.vector")
        .contains("Demo::move is scalar", RESULT);
  }

  @Test
  void underADebuggerTheMethodIsCalled() throws Exception {
    String agent = "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,address=127.0.0.1:0";
    assertThat(java(agent, VECTORS, "-cp", LIBRARY, source().toString()))
        .contains("breakpoints", RESULT);
  }

  @Test
  void namedModuleThatOpensItsPackageWorks() throws Exception {
    assertThat(runModule("opens game;")).contains("Demo::move is vector.", RESULT);
  }

  @Test
  void namedModuleThatDoesNotGetsTheLineToAdd() throws Exception {
    assertThat(runModule("")).contains("Add \"opens game;\" to the module-info.java of game");
  }

  @Test
  void classThatIsRebuiltUnderARunningProgramKeepsItsLoadedMeaning() throws Exception {
    String program =
        """
        import dev.furrow.*;
        import java.nio.file.*;
        public class Game {
          record Ball(int x) implements Component {}
          public static void main(String[] args) throws Exception {
            Files.write(Path.of(args[0]), Files.readAllBytes(Path.of(args[1])));
            World world = World.builder().simd(false).build();
            Entity last = world.spawn(5_000, _ -> new Ball(0)).get(4_999);
            world.schedule(Systems.each((Ball ball) -> new Ball(ball.x() + STEP)));
            for (int tick = 0; tick < 100; tick++) world.tick();
            IO.println(world.explain() + world.get(last, Ball.class));
          }
        }
        """;
    for (int step = 1; step <= 2; step++) {
      Path source = Files.createDirectory(folder.resolve("v" + step)).resolve("Game.java");
      Files.writeString(source, program.replace("STEP", Integer.toString(step)));
      String[] arguments = {"-cp", LIBRARY, source.toString()};
      assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
    }

    assertThat(
            java(
                "-cp",
                LIBRARY + File.pathSeparator + folder.resolve("v1"),
                "Game",
                folder.resolve("v1/Game.class").toString(),
                folder.resolve("v2/Game.class").toString()))
        .contains("Ball[x=100]", "Game was compiled again after the program started");
  }

  private String runModule(String opens) throws Exception {
    Path info =
        Files.writeString(
            folder.resolve("module-info.java"),
            "module game { requires dev.furrow; " + opens + " }");
    String out = folder.resolve("out").toString();
    String[] arguments = {"-p", LIBRARY, "-d", out, info.toString(), source().toString()};
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
    return java(VECTORS, "-p", LIBRARY + File.pathSeparator + out, "-m", "game/game.Demo");
  }

  private Path source() throws IOException {
    return Files.writeString(
        Files.createDirectories(folder.resolve("game")).resolve("Demo.java"), PROGRAM);
  }

  private static String java(String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(arguments));
    command.addFirst(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    process.waitFor();
    return output;
  }
}
