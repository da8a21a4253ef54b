package dev.furrow.lab;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;

/**
 * Writes the Arrow IPC file format. Arrow's own writer for Java needs JVM flags, so only its
 * message classes are used.
 *
 * <pre>
 * | ARROW1 | schema | batch | batch | ... | end mark | footer | its length | ARROW1 |
 * a message: | -1 | length | metadata | buffer | buffer | ...   each padded to 8 B
 * </pre>
 */
final class ArrowSink implements Sink {
  private static final byte[] MAGIC = "ARROW1".getBytes(UTF_8);
  private static final int ALIGNMENT = 8;

  private final OutputStream out;
  private final List<Field> fields;
  private final List<ArrowMessages.Block> blocks = new ArrayList<>();
  private long position;

  ArrowSink(OutputStream out, List<Field> fields) throws IOException {
    this.out = new BufferedOutputStream(out, 1 << 16);
    this.fields = fields;
    writePadded(ByteBuffer.wrap(MAGIC));
    writeMetadata(ArrowMessages.schema(fields));
    this.out.flush();
  }

  static int padded(int length) {
    return Math.ceilDiv(length, ALIGNMENT) * ALIGNMENT;
  }

  @Override
  public void write(Batch batch) throws IOException {
    List<ByteBuffer> buffers = new ArrayList<>();
    for (Cells column : batch.columns) {
      buffers.add(bits(column.absent.isEmpty() ? 0 : batch.size, row -> !column.absent.get(row)));
      if (column.kind.isText()) {
        addTexts(column, batch.size, buffers);
      } else if (column.kind == Kind.BOOLEAN) {
        buffers.add(bits(batch.size, row -> column.bits(row) != 0));
      } else {
        tidy(column, batch.size);
        buffers.add(ByteBuffer.wrap(column.bytes, 0, batch.size * column.kind.width));
      }
    }
    long start = position;
    writeMetadata(ArrowMessages.batch(batch, buffers));
    long body = position;
    for (ByteBuffer buffer : buffers) {
      writePadded(buffer);
    }
    blocks.add(new ArrowMessages.Block(start, (int) (body - start), position - body));
    out.flush(); // After a kill, the file is a stream of whole batches.
  }

  @Override
  public void finish() throws IOException {
    writeMetadata(new byte[0]);
    byte[] footer = ArrowMessages.footer(fields, blocks);
    out.write(footer);
    out.write(ints(1).putInt(footer.length).array());
    out.write(MAGIC);
    out.flush();
  }

  /** The bytes must not depend on a NaN's payload, or on what a cell held before. */
  private static void tidy(Cells column, int rows) {
    column.absent.stream().forEach(row -> column.setBits(row, 0));
    for (int row = 0; row < rows && !column.kind.isWhole(); row++) {
      if (column.kind == Kind.FLOAT
          ? Float.isNaN(column.floatAt(row))
          : Double.isNaN(column.doubleAt(row))) {
        column.set(row, column.get(row));
      }
    }
  }

  private static void addTexts(Cells column, int rows, List<ByteBuffer> buffers) {
    ByteBuffer ends = ints(rows + 1).putInt(0);
    ByteArrayOutputStream texts = new ByteArrayOutputStream();
    for (int row = 0; row < rows; row++) {
      texts.writeBytes(Objects.toString(column.text(row), "").getBytes(UTF_8));
      ends.putInt(texts.size());
    }
    buffers.add(ends.flip());
    buffers.add(ByteBuffer.wrap(texts.toByteArray()));
  }

  private static ByteBuffer bits(int rows, IntPredicate isSet) {
    byte[] bits = new byte[Math.ceilDiv(rows, Byte.SIZE)];
    for (int row = 0; row < rows; row++) {
      bits[row / Byte.SIZE] |= (byte) (isSet.test(row) ? 1 << (row % Byte.SIZE) : 0);
    }
    return ByteBuffer.wrap(bits);
  }

  private void writeMetadata(byte[] metadata) throws IOException {
    writePadded(ints(2).putInt(-1).putInt(padded(metadata.length)).flip());
    writePadded(ByteBuffer.wrap(metadata));
  }

  private void writePadded(ByteBuffer buffer) throws IOException {
    int length = buffer.remaining();
    out.write(buffer.array(), buffer.arrayOffset() + buffer.position(), length);
    out.write(new byte[padded(length) - length]);
    position += padded(length);
  }

  private static ByteBuffer ints(int count) {
    return ByteBuffer.allocate(count * Integer.BYTES).order(LITTLE_ENDIAN);
  }
}
