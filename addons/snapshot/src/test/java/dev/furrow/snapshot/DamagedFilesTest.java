package dev.furrow.snapshot;

import static dev.furrow.snapshot.Saves.bytes;
import static dev.furrow.snapshot.Saves.load;
import static dev.furrow.snapshot.Saves.refusal;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Entity;
import dev.furrow.LimitException;
import dev.furrow.World;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A file that is not whole is refused with the cause, and the world is untouched. */
class DamagedFilesTest {
  private static final AtomicBoolean TRAP_SPRUNG = new AtomicBoolean();

  static final class Bait {
    int value;
  }

  static final class Trap {
    static {
      TRAP_SPRUNG.set(true);
    }

    int value;

    record Part() {}
  }

  private final World world = Harbour.stocked();
  private final byte[] file = bytes(world);

  @AfterEach
  void worldIsUntouched() {
    try (world) {
      assertThat(Arrays.mismatch(bytes(world), file)).isNegative();
    }
  }

  @Test
  void cutAtEveryLength() {
    for (int length = 0; length < file.length; length++) {
      assertThat(messageFor(Arrays.copyOf(file, length)))
          .contains(length == 0 ? "empty" : "truncated: it ends after " + length + " bytes");
    }
  }

  @Test
  void eachByteFlipped() {
    for (int at = 0; at < file.length; at++) {
      byte[] flipped = file.clone();
      flipped[at] ^= (byte) (1 << at % 8);
      assertThat(messageFor(flipped))
          .containsAnyOf(
              at < 8
                  ? new String[] {"not a Furrow snapshot"}
                  : at < 12
                      ? new String[] {"format version"}
                      : new String[] {"corrupt", "truncated"});
    }
  }

  @Test
  void hugeCountAnywhereInTheFirstBytes() {
    byte[] payload = FileFuzzer.payloadOf(file);
    for (int at = 0; at < 3; at++) {
      for (int length : List.of(4, 5, 9, 12)) {
        assertThat(
                messageFor(
                    FileFuzzer.fileOf(
                        FileFuzzer.spliced(payload, at, 1, FileFuzzer.hugeCount(length)))))
            .contains("corrupt");
      }
    }
  }

  @Test
  void foreignAndNewerFiles() {
    byte[] newer = file.clone();
    newer[8] = 2;

    assertThat(messageFor("{\"entities\": []}".getBytes(UTF_8))).contains("not a Furrow snapshot");
    assertThat(messageFor(newer)).contains("format version 2", "Use a newer one");
  }

  @Test
  void bytesAfterTheEndSpoilAFileButAreLeftInAStream(@TempDir Path folder) throws IOException {
    byte[] longer = Arrays.copyOf(file, file.length + 3);
    Path path = Files.write(folder.resolve("longer"), longer);
    ByteArrayInputStream stream = new ByteArrayInputStream(longer);

    assertThatThrownBy(() -> Snapshots.load(world, path))
        .isInstanceOf(SnapshotException.class)
        .hasMessageContainingAll(path.toString(), "bytes after its end");
    try (World other = Harbour.empty(World.builder(), Harbour.TYPES)) {
      Snapshots.load(other, stream);
    }
    assertThat(stream.available()).isEqualTo(3);
  }

  @Test
  void worldThatIsTooLargeForTheLimit() {
    try (World large = Saves.world();
        World small = World.builder().memoryLimit(1 << 20).build()) {
      large.spawn(400_000, Harbour.Days::new);
      Entity kept = small.spawn(new Harbour.Days(1));

      assertThatThrownBy(() -> load(small, bytes(large))).isInstanceOf(LimitException.class);
      assertThat(small.query().stream()).containsExactly(kept);
    }
  }

  @Test
  void nameOfAClassThatWasNotGivenMakesNothing() {
    byte[] baited;
    try (World source = Saves.world()) {
      source.setResource(new Bait());
      baited =
          FileFuzzer.fileOf(
              new String(FileFuzzer.payloadOf(bytes(source)), ISO_8859_1)
                  .replace("$Bait", "$Trap")
                  .getBytes(ISO_8859_1));
    }

    assertThat(messageFor(baited)).contains("$Trap, which this world does not know");
    try (World knowsItsPart = Saves.world(Trap.Part.class)) {
      refusal(knowsItsPart, baited, Migration.none())
          .contains("$Trap, which this world does not know");
    }
    assertThat(TRAP_SPRUNG).isFalse();
  }

  @Test
  void mutatedPayloads() {
    assertThat(FileFuzzer.run(0, 150)).isPositive();
  }

  @Test
  @Tag("slow")
  void mutatedPayloadsInASmallHeap() throws IOException, InterruptedException {
    assertThat(
            Saves.outputOf(
                Saves.java(
                    "-Xmx48m",
                    "-cp",
                    Saves.classPath(),
                    FileFuzzer.class.getName(),
                    "1000",
                    "3000")))
        .containsPattern("(?m)^accepted \\d+$");
  }

  private String messageFor(byte[] damaged) {
    try {
      load(world, damaged);
    } catch (SnapshotException e) {
      return String.valueOf(e.getMessage());
    }
    throw new AssertionError("The file was accepted.");
  }
}
