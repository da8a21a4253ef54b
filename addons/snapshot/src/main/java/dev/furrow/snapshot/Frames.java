package dev.furrow.snapshot;

import java.lang.foreign.MemorySegment;

/**
 * The outer layer of a file: a header, and then frames that each carry a checksum. See
 * docs/snapshot-format.md.
 *
 * <pre>
 * | magic: 8 B | version: 4 B | length: 4 B | payload | CRC: 4 B | ... | 0: 4 B | CRC of the CRCs: 4 B |
 * </pre>
 */
final class Frames {
  static final String SNAPSHOT = "FURROWSN";
  static final int VERSION = 1;
  static final int HEADER_BYTES = 12;
  static final int MAX_PAYLOAD = 1 << 16;

  /** The most bytes of a column or a text that go at once. No such run spans two frames. */
  static final int MAX_RUN = 1 << 13;

  // The tags of values. Those of primitives come after.
  static final int NULL = 0;
  static final int ABSENT = 1;
  static final int TEXT = 2;
  static final int REF = 3;
  static final int ARRAY = 4;
  static final int FIRST_PRIMITIVE = 5;

  private Frames() {}

  /** Takes an array of any primitive but booleans. */
  static MemorySegment memoryOf(Object array) {
    return switch (array) {
      case byte[] all -> MemorySegment.ofArray(all);
      case short[] all -> MemorySegment.ofArray(all);
      case char[] all -> MemorySegment.ofArray(all);
      case int[] all -> MemorySegment.ofArray(all);
      case long[] all -> MemorySegment.ofArray(all);
      case float[] all -> MemorySegment.ofArray(all);
      default -> MemorySegment.ofArray((double[]) array);
    };
  }
}
