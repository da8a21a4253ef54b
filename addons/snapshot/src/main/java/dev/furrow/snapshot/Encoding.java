package dev.furrow.snapshot;

import dev.furrow.World;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.eclipse.collections.api.list.primitive.LongList;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;

/**
 * Cuts a world's file into <b>parts</b> as it is written: the header, and then each of its {@link
 * Frames}. Their hashes are the state's <b>digest</b>.
 */
final class Encoding extends OutputStream {
  static final int MAX_PART = Frames.MAX_PAYLOAD + 2 * Integer.BYTES;

  @FunctionalInterface
  interface Parts {
    /** The bytes are good only during the call. */
    void accept(byte[] bytes, int length, long hash) throws IOException;
  }

  private final Parts parts;
  private final ByteBuffer part = ByteBuffer.allocate(MAX_PART).order(ByteOrder.LITTLE_ENDIAN);
  private final LongArrayList digest = new LongArrayList();

  // Two polynomials make 64 bits, and the processor has instructions for both.
  private final CRC32 high = new CRC32();
  private final CRC32C low = new CRC32C();

  private Encoding(Parts parts) {
    this.parts = parts;
    part.limit(Frames.HEADER_BYTES);
  }

  static LongList digest(World world, ItemWriter.Purpose purpose) {
    return cut(world, purpose, (_, _, _) -> {});
  }

  /** Passes on each part, and returns the digest. */
  static LongList cut(World world, ItemWriter.Purpose purpose, Parts parts) {
    Encoding encoding = new Encoding(parts);
    try {
      Snapshots.write(world, encoding, purpose);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return encoding.digest;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int from, int length) throws IOException {
    for (int done = 0; done < length; ) {
      int run = Math.min(length - done, part.remaining());
      part.put(bytes, from + done, run);
      done += run;
      if (part.hasRemaining()) {
        return;
      } else if (part.limit() == Integer.BYTES) {
        part.limit(part.getInt(0) + 2 * Integer.BYTES);
      } else {
        endPart();
      }
    }
  }

  private void endPart() throws IOException {
    // A frame's own checksum would cancel this one. The last frame has nothing else.
    int hashed = part.limit() - (part.limit() > 2 * Integer.BYTES ? Integer.BYTES : 0);
    high.reset();
    high.update(part.array(), 0, hashed);
    low.reset();
    low.update(part.array(), 0, hashed);
    digest.add(high.getValue() << Integer.SIZE | low.getValue());
    parts.accept(part.array(), part.limit(), digest.getLast());
    part.clear().limit(Integer.BYTES);
  }
}
