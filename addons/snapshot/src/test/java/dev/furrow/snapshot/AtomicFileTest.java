package dev.furrow.snapshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Entities;
import dev.furrow.World;
import dev.furrow.spi.AtomicFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A path has the old file or the new one, and drafts do not pile up beside it. */
class AtomicFileTest {
  /** Saves to a path for ever, and prints a line after each save. */
  static final class Saver {
    private Saver() {}

    public static void main(String[] arguments) throws IOException {
      try (World world = Saves.world()) {
        Entities all = world.spawn(300_000, _ -> new Harbour.Days(0));
        // The printing fails once the test has gone.
        for (int round = 1; !System.out.checkError(); round++) {
          world.set(all.get(0), new Harbour.Days(round));
          world.set(all.get(all.size() - 1), new Harbour.Days(round));
          Snapshots.save(world, Path.of(arguments[0]));
          System.out.println(round);
        }
      }
    }
  }

  @Test
  void fullDiskLeavesTheOldFile(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("save"), "old");

    assertThatThrownBy(() ->
            AtomicFile.write(
                file,
                out -> {
                  out.write(new byte[1_000]);
                  throw new IOException("No space left on device");
                }))
        .hasMessage("No space left on device");

    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("save");
  }

  @Test
  void failingStreamLeavesTheWorldFitToGoOn() throws IOException {
    OutputStream closed = OutputStream.nullOutputStream();
    closed.close();
    try (World world = Harbour.stocked();
        World twin = Harbour.stocked()) {
      assertThatThrownBy(() -> Snapshots.save(world, closed)).isInstanceOf(IOException.class);

      assertThat(Harbour.run(world, 3)).isEqualTo(Harbour.run(twin, 3));
    }
  }

  @Test
  void stateThatCannotBeSavedLeavesTheOldFile(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("save"), "old");
    try (World world = Harbour.stocked()) {
      world.resource(Harbour.Log.class).curios = new Object();

      assertThatThrownBy(() -> Snapshots.save(world, file)).isInstanceOf(SnapshotException.class);
    }
    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("save");
  }

  @Test
  void abandonedDraftGoesAndALiveOneStays(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve(".furrow-1.tmp"), "abandoned");

    AtomicFile.write(
        folder.resolve("outer"),
        _ -> AtomicFile.write(folder.resolve("inner"), out -> out.write(1)));

    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("outer", "inner");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void linksAndPermissionsAreKept(@TempDir Path folder) throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("save"));
    AtomicFile.write(link, out -> out.write('a'));
    Files.setPosixFilePermissions(link, PosixFilePermissions.fromString("rw-------"));

    AtomicFile.write(link, out -> out.write('b'));

    assertThat(link).isSymbolicLink();
    assertThat(folder.resolve("save")).hasContent("b");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(link)))
        .isEqualTo("rw-------");
  }

  @Test
  void pathThatCanBeNoFileIsNamed(@TempDir Path folder) {
    assertThatThrownBy(() -> AtomicFile.write(folder, _ -> {}))
        .hasMessageContaining("not a plain file");
    assertThatThrownBy(() -> AtomicFile.write(folder.resolve("a/b"), _ -> {}))
        .hasMessageContaining("folder does not exist");
  }

  @Test
  @Tag("slow")
  void killedSaverLeavesAWholeFile(@TempDir Path folder) throws IOException, InterruptedException {
    Path file = folder.resolve("save");
    Random random = new Random(1);
    for (int kills = 0; kills < 4; kills++) {
      Process saver =
          Saves.java("-cp", Saves.classPath(), Saver.class.getName(), file.toString()).start();
      try (BufferedReader rounds = saver.inputReader();
          World world = Saves.world(Harbour.Days.class)) {
        assertThat(rounds.readLine()).isEqualTo("1");
        // Saving beside it must not take its draft.
        for (int saves = random.nextInt(20); saves > 0; saves--) {
          AtomicFile.write(folder.resolve("other"), out -> out.write(1));
        }
        Thread.sleep(Duration.ofNanos(random.nextInt(30_000_000)));
        assertThat(saver.isAlive()).isTrue();
        saver.destroyForcibly().waitFor();

        Snapshots.load(world, file);

        Entities all = world.query().entities();
        assertThat(world.get(all.get(299_999), Harbour.Days.class))
            .isEqualTo(world.get(all.get(0), Harbour.Days.class));
        assertThat(folder.toFile().list((_, name) -> name.endsWith(".tmp"))).hasSizeLessThan(2);
      } finally {
        saver.destroyForcibly();
      }
    }
  }
}
