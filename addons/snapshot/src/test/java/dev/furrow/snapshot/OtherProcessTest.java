package dev.furrow.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.World;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A file goes on identically in a new JVM, which prints nothing of its own. */
@Tag("slow")
class OtherProcessTest {
  private static final String PROGRAM =
      """
      package game;

      import dev.furrow.*;
      import dev.furrow.logic.*;
      import dev.furrow.snapshot.*;
      import java.nio.file.Path;

      public class Main {
        record Count(int value) implements Component {}

        static class Step extends Logic {
          final int size;

          Step(int size) { this.size = size; }

          protected void init(Actor self) { self.subscribe(Count.class, (it, count) -> it.set(new Count(count.value() + size))); }

          protected void run(Actor self) { self.send(self.get(Count.class)); }
        }

        public static void main(String[] arguments) throws Exception {
          try (World world = World.builder().simd(false).build()) {
            world.register(Count.class, Step.class);
            Logics logics = Logics.of(world);
            if (arguments.length == 0) {
              logics.actor(world.spawn(new Count(0))).add(new Step(4));
            } else {
              Snapshots.load(world, Path.of("save"));
            }
            world.tick();
            Snapshots.save(world, Path.of("save"));
            System.out.println(world.get(world.query().entities().get(0), Count.class));
          }
        }
      }
      """;

  /** Loads a harbour, having met its types in reverse, and prints how it goes on. */
  static final class Loader {
    private Loader() {}

    public static void main(String[] arguments) throws IOException {
      try (World world = Harbour.empty(World.builder().simd(false), Harbour.TYPES.reversed())) {
        Snapshots.load(world, Path.of("save"));
        System.out.println(
            Harbour.run(world, 20) + " " + world.checksum() + " " + System.getProperty("leaked"));
      }
    }
  }

  /** Makes its first use of a file in a shutdown hook. */
  static final class LateSaver {
    private LateSaver() {}

    public static void main(String[] arguments) {
      World world = Saves.world();
      world.spawn();
      Runtime.getRuntime().addShutdownHook(new Thread(() -> save(world)));
    }

    private static void save(World world) {
      try {
        Snapshots.save(world, Path.of("save"));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  @Test
  void afterItWasSavedWhileTheJvmExited(@TempDir Path folder)
      throws IOException, InterruptedException {
    ProcessBuilder saver = Saves.java("-cp", Saves.classPath(), LateSaver.class.getName());

    assertThat(Saves.outputOf(saver.directory(folder.toFile()))).doesNotContain("Exception");
    try (World world = Saves.world()) {
      Snapshots.load(world, folder.resolve("save"));
      assertThat(world.count()).isEqualTo(1);
    }
  }

  @Test
  void thatMetItsTypesInAnotherOrder(@TempDir Path folder)
      throws IOException, InterruptedException {
    Files.writeString(folder.resolve("system.properties"), "leaked=true");
    try (World world = Harbour.stocked()) {
      // A transient component counts in the checksum, and is in no file.
      world.query().entities().forEach(entity -> world.remove(entity, Harbour.Sprite.class));
      Snapshots.save(world, folder.resolve("save"));

      String output =
          Saves.outputOf(
              Saves.java("-cp", Saves.classPath(), Loader.class.getName())
                  .directory(folder.toFile()));

      assertThat(output).isEqualTo(Harbour.run(world, 20) + " " + world.checksum() + " null");
    }
  }

  @Test
  void onTheModulePath(@TempDir Path folder) throws IOException, InterruptedException {
    Path main =
        Files.writeString(
            Files.createDirectories(folder.resolve("game")).resolve("Main.java"), PROGRAM);
    Files.writeString(
        folder.resolve("module-info.java"),
        "open module game { requires dev.furrow.snapshot; requires dev.furrow.logic; }");
    String modules =
        Stream.of(Saves.classPath().split(File.pathSeparator, -1))
            .filter(entry ->
                !entry.isEmpty()
                    && !entry.matches(".*(test-classes|junit|jqwik|assertj|byte-buddy|surefire).*"))
            .collect(Collectors.joining(File.pathSeparator));
    Path classes = folder.resolve("classes");
    assertThat(
            ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(
                    System.out,
                    System.err,
                    "-p",
                    modules,
                    "-d",
                    classes.toString(),
                    main.toString(),
                    folder.resolve("module-info.java").toString()))
        .isZero();
    String path = modules + File.pathSeparator + classes;

    assertThat(
            Saves.outputOf(
                Saves.java("-p", path, "-m", "game/game.Main").directory(folder.toFile())))
        .isEqualTo("Count[value=4]");
    assertThat(
            Saves.outputOf(
                Saves.java("-p", path, "-m", "game/game.Main", "load").directory(folder.toFile())))
        .isEqualTo("Count[value=8]");
  }
}
