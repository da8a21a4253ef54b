package dev.furrow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles and runs what {@code furrow new} writes. One javac and one JVM keep it quick. */
@Tag("slow")
class TemplatesTest {
  /** The library alone: opening the jars of the tests and benchmarks would only cost time. */
  private static final String CLASS_PATH =
      Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
          .filter(entry ->
              Files.isDirectory(Path.of(entry))
                  || entry.matches(".*(furrow|eclipse-collections|jspecify)-[^/]*"))
          .collect(Collectors.joining(File.pathSeparator));

  private static final List<String> SOURCE_KINDS =
      NewCommand.KINDS.stream().filter(kind -> !kind.equals("project")).toList();

  /** Uses each file as its comment says to. */
  private static final String DRIVER =
      """
      import dev.furrow.World;
      import dev.furrow.logic.*;

      class Driver {
        void main() throws Exception {
          try (World world = World.create()) {
            world.schedule(MySystem.system().requireParallel().requireVector());
            var moved = world.spawn(new MySystem.Position(0, 0), new MySystem.Velocity(2, 4));
            Actor actor = Logics.of(world).spawn(new MyBuilder());
            actor.add(new MyLogic());
            actor.subscribe(MyEvent.class, (target, event) -> IO.println(event));
            actor.send(new MyEvent(10));
            world.tick(0.5);
            IO.println(actor.getOrCreate(MyComponent.class));
            IO.println(actor.get(MyLogic.Energy.class));
            IO.println(actor.get(MyBuilder.Position.class));
            IO.println(world.get(moved, MySystem.Position.class));
          }
          new MyLauncher().main();
          new mygame.Game().launch();
        }
      }
      """;

  @TempDir Path folder;

  @Test
  void everythingWrittenCompilesWithNoWarningAndRuns() throws Exception {
    for (String kind : SOURCE_KINDS) {
      String name = "My" + Character.toUpperCase(kind.charAt(0)) + kind.substring(1);
      Outcome.of("new", kind, name, "--in=" + folder).success();
      writeUnderAwkwardNames(kind);
    }
    Outcome.of("new", "project", "my-game", "--in=" + folder).success();
    Files.writeString(folder.resolve("Driver.java"), DRIVER);

    compile();

    assertThat(runDriver())
        .containsSubsequence(
            "MyEvent[amount=10]",
            "MyComponent[value=0.0]",
            "Energy[amount=0.5]",
            "Position[x=0.0, y=0.5]",
            "Position[x=1.0, y=2.0]",
            "Stopped. Entities: 1",
            "All balls have come to rest.")
        .filteredOn(line -> line.contains(": bounce "))
        .hasSize(6);
  }

  /**
   * Tries the template's own capitalised words, and names that the compiler uses unasked. Each has
   * a package to itself, where it can neither help nor hinder another.
   */
  private void writeUnderAwkwardNames(String kind) {
    Stream<String> own =
        Pattern.compile("\\b[A-Z][a-z]+\\b(?=[ .(;])")
            .matcher(
                Template.of(kind, Map.of("name", "x")).replaceAll("(?s)/\\*.*?\\*/|//[^\n]*", ""))
            .results()
            .map(MatchResult::group);
    Stream<String> others = Stream.of("String", "System", "Record", "java", "dev", "A$1", "name");
    List<String> names = Stream.concat(own, others).distinct().toList();
    for (int i = 0; i < names.size(); i++) {
      var location = new SourceLocation(folder, kind + i);
      String name = names.get(i);
      try {
        NewFiles.write(Map.of(location.fileOf(name), location.source(Template.ofType(kind, name))));
      } catch (Mistake refusal) {
        assertThat(refusal).hasMessageContaining("uses the name '" + name + "'");
      }
    }
  }

  private void compile() throws IOException {
    var arguments = new ArrayList<>(List.of("-Xlint:all,-path", "-proc:none", "-cp", CLASS_PATH));
    arguments.addAll(List.of("-d", folder.resolve("classes").toString()));
    try (Stream<Path> files = Files.walk(folder)) {
      files.map(Path::toString).filter(file -> file.endsWith(".java")).forEach(arguments::add);
    }
    var messages = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, messages, messages, arguments.toArray(String[]::new));
    assertThat(messages.toString(UTF_8)).isEmpty();
    assertThat(status).isZero();
  }

  /** In a JVM of its own, because the programs print to standard output. */
  private List<String> runDriver() throws Exception {
    Path output = folder.resolve("output.txt");
    Process java =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-modules=jdk.incubator.vector",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                folder.resolve("classes") + File.pathSeparator + CLASS_PATH,
                "Driver")
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertThat(java.waitFor(60, TimeUnit.SECONDS)).as("It ends by itself").isTrue();
      assertThat(java.exitValue()).as(Files.readString(output)).isZero();
    } finally {
      java.destroyForcibly();
    }
    return Files.readAllLines(output);
  }
}
