package dev.furrow.snapshot;

import static dev.furrow.snapshot.Saves.bytes;
import static dev.furrow.snapshot.Saves.load;
import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.LimitException;
import dev.furrow.World;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.zip.CRC32C;

/**
 * Loads files whose payloads are mutated and whose checksums are right. For a long campaign, run it
 * with a small {@code -Xmx} and the arguments: first seed, number of files.
 */
final class FileFuzzer {
  private static final byte[] EDGES = {0, 1, 2, 3, 0x7F, (byte) 0x80, (byte) 0xFF};
  private static final int FILES_A_WORLD = 50;

  private FileFuzzer() {}

  public static void main(String[] arguments) {
    System.out.println(
        "accepted " + run(Long.parseLong(arguments[0]), Integer.parseInt(arguments[1])));
  }

  /** Returns how many were accepted. */
  static int run(long firstSeed, int files) {
    byte[] original;
    try (World world = Harbour.stocked()) {
      original = bytes(world);
    }
    byte[] payload = payloadOf(original);
    int accepted = 0;
    for (long seed = firstSeed; seed < firstSeed + files; ) {
      try (World world =
          Harbour.empty(World.builder().simd(false).memoryLimit(8 << 20), Harbour.TYPES)) {
        load(world, original);
        byte[] before = bytes(world);
        for (long end = Math.min(firstSeed + files, seed + FILES_A_WORLD); seed < end; seed++) {
          try {
            if (accepts(world, fileOf(mutated(payload, new SplittableRandom(seed))), before)) {
              accepted++;
              // What a file leaves behind, such as a reader's place, must not count against the
              // next.
              end = seed;
            }
          } catch (RuntimeException | Error e) {
            throw new AssertionError("The file of seed " + seed + " failed.", e);
          }
        }
      }
    }
    return accepted;
  }

  static byte[] payloadOf(byte[] file) {
    ByteArrayOutputStream payload = new ByteArrayOutputStream();
    ByteBuffer frames = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
    for (int at = Frames.HEADER_BYTES; at < file.length; at += frames.getInt(at) + 8) {
      payload.write(file, at + 4, frames.getInt(at));
    }
    return payload.toByteArray();
  }

  /** Takes what fits in one frame. */
  static byte[] fileOf(byte[] payload) {
    ByteBuffer file = ByteBuffer.allocate(payload.length + 28).order(ByteOrder.LITTLE_ENDIAN);
    file.put(Frames.SNAPSHOT.getBytes(StandardCharsets.US_ASCII))
        .putInt(1)
        .putInt(payload.length)
        .put(payload);
    file.putInt(crc(file.array(), Frames.HEADER_BYTES, payload.length + 4));
    return file.putInt(0).putInt(crc(file.array(), payload.length + 16, 4)).array();
  }

  private static boolean accepts(World world, byte[] file, byte[] before) {
    try {
      load(world, file);
    } catch (SnapshotException | LimitException refusal) {
      assertThat(Arrays.mismatch(bytes(world), before)).as("after: %s", refusal).isNegative();
      return false;
    }
    for (int i = 0; i < 4; i++) {
      world.tick(0.1);
    }
    Saves.checkInvariants(world);
    long checksum = world.checksum();
    load(world, bytes(world));
    assertThat(world.checksum()).isEqualTo(checksum);
    return true;
  }

  private static byte[] mutated(byte[] payload, SplittableRandom random) {
    byte[] data = payload.clone();
    do {
      int at = random.nextInt(data.length);
      // Most bytes are those of names, where one change is much like another.
      for (int tries = 0; tries < 3 && data[at] > ' '; tries++) {
        at = random.nextInt(data.length);
      }
      int length = Math.min(1 + random.nextInt(12), data.length - at);
      int from = random.nextInt(data.length - length + 1);
      switch (random.nextInt(9)) {
        case 0 -> data[at] ^= (byte) (1 << random.nextInt(8));
        case 1, 2 -> data[at] += (byte) (random.nextBoolean() ? 1 : -1);
        case 3 -> data[at] = EDGES[random.nextInt(EDGES.length)];
        case 4, 5 -> data[at] = (byte) random.nextInt(64);
        case 6 -> data = spliced(data, at, 1, hugeCount(2 + random.nextInt(8)));
        case 7 -> System.arraycopy(data, from, data, at, length);
        default ->
            data =
                spliced(
                    data,
                    at,
                    random.nextInt(length + 1),
                    Arrays.copyOfRange(data, from, from + random.nextInt(length + 1)));
      }
    } while (random.nextInt(4) == 0);
    return data;
  }

  static byte[] hugeCount(int length) {
    byte[] count = new byte[length];
    Arrays.fill(count, (byte) 0xFF);
    count[length - 1] = 7;
    return count;
  }

  static byte[] spliced(byte[] data, int at, int removed, byte[] added) {
    return ByteBuffer.allocate(data.length - removed + added.length)
        .put(data, 0, at)
        .put(added)
        .put(data, at + removed, data.length - at - removed)
        .array();
  }

  private static int crc(byte[] data, int from, int length) {
    CRC32C sum = new CRC32C();
    sum.update(data, from, length);
    return (int) sum.getValue();
  }
}
