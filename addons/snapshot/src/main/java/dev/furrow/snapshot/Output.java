package dev.furrow.snapshot;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.furrow.spi.image.ChunkImage;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Array;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;
import net.openhft.chronicle.bytes.Bytes;
import org.jspecify.annotations.Nullable;

/** Encodes values into {@link Frames}. */
@SuppressWarnings("EnumOrdinal") // The format fixes these ordinals.
final class Output {
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final int MAX_COUNT_BYTES = 10;

  private final OutputStream sink;
  private final byte[] buffer = new byte[4 * Frames.MAX_PAYLOAD];
  private final Bytes<byte[]> bytes = Chronicle.forWriting(buffer);
  private final CRC32C frameSum = new CRC32C();
  private final CRC32C fileSum = new CRC32C();

  /** Where the open frame's length goes. */
  private int frame;

  Output(OutputStream sink, String magic) {
    this.sink = sink;
    bytes.write(magic.getBytes(US_ASCII)).writeInt(Frames.VERSION);
    openFrame();
  }

  /** Writes a number that is not negative, in few bytes. */
  void count(long value) throws IOException {
    room(MAX_COUNT_BYTES);
    bytes.writeStopBit(value);
  }

  void bits(Primitive kind, long bits) throws IOException {
    room(Long.BYTES);
    bytes.writeLong(bits).writeSkip(kind.width - Long.BYTES);
  }

  /** UTF-8 has no room for half a surrogate pair, so text that has one goes as chars. */
  void text(String text) throws IOException {
    byte[] encoded = text.getBytes(UTF_8);
    boolean isWhole = new String(encoded, UTF_8).equals(text);
    count(isWhole ? 2L * encoded.length : 2L * text.length() + 1);
    if (!isWhole) {
      column(
          Primitive.CHAR, Frames.memoryOf(text.toCharArray()), 0, Character.BYTES, text.length());
    }
    for (int done = 0; isWhole && done < encoded.length; done += Frames.MAX_RUN) {
      int run = Math.min(Frames.MAX_RUN, encoded.length - done);
      room(run);
      bytes.write(encoded, done, run);
    }
  }

  /**
   * Writes values that are {@code stride} bytes apart, side by side, with one pattern for every
   * NaN.
   */
  void column(Primitive kind, MemorySegment memory, long at, int stride, long count)
      throws IOException {
    for (long done = 0; done < count; done += ChunkImage.MAX_ROWS) {
      int run = (int) Math.min(ChunkImage.MAX_ROWS, count - done);
      room(run * kind.width);
      int start = (int) bytes.writePosition();
      if (stride == kind.width) {
        MemorySegment.copy(memory, JAVA_BYTE, at + done * stride, buffer, start, run * kind.width);
        bytes.writeSkip((long) run * kind.width);
      }
      for (int row = 0; stride != kind.width && row < run; row++) {
        bytes
            .writeLong(kind.get(memory, at + (done + row) * stride))
            .writeSkip(kind.width - Long.BYTES);
      }
      if (kind == Primitive.FLOAT) {
        uniteFloatNans(start, run);
      } else if (kind == Primitive.DOUBLE) {
        uniteDoubleNans(start, run);
      }
    }
  }

  /** Writes one of an {@link Item}'s values. */
  void value(@Nullable Object value) throws IOException {
    switch (value) {
      case null -> count(Frames.NULL);
      case Item.Absent _ -> count(Frames.ABSENT);
      case String text -> {
        count(Frames.TEXT);
        text(text);
      }
      case Item.Ref(int id) -> {
        count(Frames.REF);
        count(id);
      }
      default -> primitives(value);
    }
  }

  void items(List<Item> items) throws IOException {
    Map<Item.Def, Integer> defs = new HashMap<>();
    count(items.size());
    for (Item item : items) {
      Item.Def def = item.def();
      Integer known = defs.putIfAbsent(def, defs.size());
      count(known != null ? known : defs.size() - 1);
      if (known == null) {
        count(def.kind().ordinal());
        text(def.type());
        texts(def.names());
      }
      count(item.values().size());
      for (Object value : item.values()) {
        value(value);
      }
    }
  }

  void texts(List<String> texts) throws IOException {
    count(texts.size());
    for (String text : texts) {
      text(text);
    }
  }

  /** Ends the open frame, unless it is empty. */
  void cut() throws IOException {
    int end = (int) bytes.writePosition();
    if (end == frame + Integer.BYTES) {
      return;
    }
    bytes.writeInt(frame, end - frame - Integer.BYTES);
    frameSum.reset();
    frameSum.update(buffer, frame, end - frame);
    bytes.writeInt((int) frameSum.getValue());
    fileSum.update(buffer, end, Integer.BYTES);
    if (bytes.writeRemaining() < Frames.MAX_PAYLOAD + 4 * Long.BYTES) {
      drain();
    }
    openFrame();
  }

  /** Ends the open frame, and hands all so far to the stream. */
  void flush() throws IOException {
    cut();
    bytes.writePosition(frame);
    drain();
    openFrame();
    sink.flush();
  }

  /** Ends the file, and leaves the stream open. */
  void finish() throws IOException {
    cut();
    bytes.writeInt((int) fileSum.getValue());
    drain();
    sink.flush();
  }

  private void primitives(Object value) throws IOException {
    Class<?> element = value.getClass().componentType();
    Primitive kind = requireNonNull(Primitive.of(element != null ? element : value.getClass()));
    if (element == null) {
      count(Frames.FIRST_PRIMITIVE + kind.ordinal());
      bits(kind, Primitive.bits(value));
      return;
    }
    int length = Array.getLength(value);
    count(Frames.ARRAY);
    count(kind.ordinal());
    count(length);
    if (value instanceof boolean[] flags) {
      for (boolean flag : flags) {
        bits(kind, flag ? 1 : 0);
      }
    } else {
      column(kind, Frames.memoryOf(value), 0, kind.width, length);
    }
  }

  private void uniteFloatNans(int start, int count) {
    int any = 0;
    for (int i = 0; i < count; i++) {
      any |= 0x7F80_0000 - ((int) INTS.get(buffer, start + i * Float.BYTES) & Integer.MAX_VALUE);
    }
    for (int at = start; any < 0 && at < start + count * Float.BYTES; at += Float.BYTES) {
      INTS.set(buffer, at, Float.floatToIntBits(Float.intBitsToFloat((int) INTS.get(buffer, at))));
    }
  }

  private void uniteDoubleNans(int start, int count) {
    long any = 0;
    for (int i = 0; i < count; i++) {
      any |=
          0x7FF0_0000_0000_0000L
              - ((long) LONGS.get(buffer, start + i * Double.BYTES) & Long.MAX_VALUE);
    }
    for (int at = start; any < 0 && at < start + count * Double.BYTES; at += Double.BYTES) {
      LONGS.set(
          buffer,
          at,
          Double.doubleToLongBits(Double.longBitsToDouble((long) LONGS.get(buffer, at))));
    }
  }

  private void room(int length) throws IOException {
    if (bytes.writePosition() - frame - Integer.BYTES + length > Frames.MAX_PAYLOAD) {
      cut();
    }
  }

  private void openFrame() {
    frame = (int) bytes.writePosition();
    bytes.writeInt(0);
  }

  private void drain() throws IOException {
    sink.write(buffer, 0, (int) bytes.writePosition());
    bytes.writePosition(0);
  }
}
