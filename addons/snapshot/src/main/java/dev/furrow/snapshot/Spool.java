package dev.furrow.snapshot;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.furrow.spi.image.Piece;
import dev.furrow.spi.image.Shelf;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Deque;

/** Bytes that wait off the heap, so there may be any number. Each block goes once it is read. */
final class Spool extends OutputStream {
  private final Shelf shelf;

  /** One for each write, which is a frame. Their counts are in bytes. */
  private final Deque<Piece> blocks = new ArrayDeque<>();

  Spool(Shelf shelf) {
    this.shelf = shelf;
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int from, int length) {
    if (length > 0) {
      Piece block = shelf.allocate(length, 0);
      block.count = length;
      MemorySegment.copy(bytes, from, block.memory, JAVA_BYTE, 0, length);
      blocks.add(block);
    }
  }

  InputStream drain() {
    return new InputStream() {
      private int position;

      @Override
      public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
      }

      @Override
      public int read(byte[] bytes, int from, int most) {
        Piece block = blocks.peek();
        if (block == null) {
          return most == 0 ? 0 : -1;
        }
        int length = (int) Math.min(most, block.count - position);
        MemorySegment.copy(block.memory, JAVA_BYTE, position, bytes, from, length);
        position += length;
        if (position == block.count) {
          shelf.release(blocks.remove());
          position = 0;
        }
        return length;
      }
    };
  }
}
