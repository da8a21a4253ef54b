package dev.furrow.snapshot;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.furrow.spi.image.ChunkImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;
import net.openhft.chronicle.bytes.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Decodes values from {@link Frames}. It trusts no count: memory is taken only as bytes arrive. It
 * reads nothing past the end of the last frame.
 */
@SuppressWarnings("EnumOrdinal") // The format fixes these ordinals.
final class Input {
  private final InputStream source;

  /** A frame's length, payload and checksum. A number is read as a long, so there is room after. */
  private final byte[] buffer = new byte[Frames.MAX_PAYLOAD + 4 * Long.BYTES];

  private final Bytes<byte[]> bytes = Chronicle.forReading(buffer);
  private final CRC32C frameSum = new CRC32C();
  private final CRC32C fileSum = new CRC32C();

  /** Where the frame's payload ends. */
  private int end;

  private long offset;

  /** The highest item that a value has referred to. */
  private int highestRef = -1;

  /**
   * @param what the kind of file, for errors
   */
  Input(InputStream source, String magic, String what) throws IOException {
    this.source = source;
    int length = source.readNBytes(buffer, 0, Frames.HEADER_BYTES);
    if (length == 0
        || !magic.startsWith(new String(buffer, 0, Math.min(length, magic.length()), US_ASCII))) {
      throw new SnapshotException(
          length == 0
              ? "The file is empty, and so no Furrow " + what + "."
              : "This is not a Furrow " + what + ": it does not begin with " + magic + ".");
    }
    offset = length;
    if (length < Frames.HEADER_BYTES) {
      throw truncated();
    }
    int version = bytes.readInt(magic.length());
    if (version != Frames.VERSION) {
      throw version < 1
          ? SnapshotException.corrupt("its format version is " + version)
          : new SnapshotException(
              "The %s has format version %d, and this Furrow reads up to %d. Use a newer one."
                  .formatted(what, version, Frames.VERSION));
    }
  }

  /** Reads a count, and refuses one above a limit. */
  int count(int most) throws IOException {
    long value = count();
    if (value > most) {
      throw SnapshotException.corrupt("it has the number " + value + " where the most is " + most);
    }
    return (int) value;
  }

  long count() throws IOException {
    need(1);
    long value;
    try {
      value = bytes.readStopBit();
    } catch (RuntimeException _) {
      value = -1;
    }
    if (value < 0 || bytes.readPosition() > end) {
      throw SnapshotException.corrupt("a number is malformed");
    }
    return value;
  }

  <T> T oneOf(List<T> choices) throws IOException {
    return choices.get(count(choices.size() - 1));
  }

  long bits(Primitive kind) throws IOException {
    need(kind.width);
    int unused = Long.SIZE - kind.width * Byte.SIZE;
    long bits = bytes.readLong() << unused >> unused;
    bytes.readSkip(kind.width - Long.BYTES);
    return bits;
  }

  String text() throws IOException {
    long header = count();
    if (header / 2 > Integer.MAX_VALUE - Long.BYTES) {
      throw SnapshotException.corrupt("a text is too long");
    }
    int length = (int) (header / 2);
    if (header % 2 == 1) {
      return new String((char[]) array(Primitive.CHAR, length));
    } else if (length > 0 && length <= Frames.MAX_RUN) {
      return new String(buffer, run(length), length, UTF_8);
    }
    ByteArrayOutputStream whole = new ByteArrayOutputStream();
    for (int done = 0; done < length; done += Frames.MAX_RUN) {
      int run = Math.min(Frames.MAX_RUN, length - done);
      whole.write(buffer, run(run), run);
    }
    return whole.toString(UTF_8);
  }

  List<String> texts() throws IOException {
    List<String> texts = new ArrayList<>();
    for (long left = count(); left > 0; left--) {
      texts.add(text());
    }
    return texts;
  }

  /** Reads up to a chunk's rows of one column. */
  void column(Primitive kind, MemorySegment memory, long at, int count) throws IOException {
    MemorySegment.copy(buffer, run(count * kind.width), memory, JAVA_BYTE, at, count * kind.width);
  }

  /** Reads one of an {@link Item}'s values. */
  @Nullable Object value() throws IOException {
    int tag = count(Frames.FIRST_PRIMITIVE + Primitive.ALL.size() - 1);
    return switch (tag) {
      case Frames.NULL -> null;
      case Frames.ABSENT -> Item.Absent.VALUE;
      case Frames.TEXT -> text();
      case Frames.REF -> {
        int id = count(Integer.MAX_VALUE);
        highestRef = Math.max(highestRef, id);
        yield new Item.Ref(id);
      }
      case Frames.ARRAY ->
          array(
              oneOf(Primitive.ALL.subList(0, Primitive.ENTITY.ordinal())),
              count(Integer.MAX_VALUE - Long.BYTES));
      default -> {
        Primitive kind = Primitive.ALL.get(tag - Frames.FIRST_PRIMITIVE);
        yield kind.box(bits(kind));
      }
    };
  }

  /** Reads the items that the values so far have referred to. */
  List<Item> items() throws IOException {
    List<Item> items = new ArrayList<>();
    List<Item.Def> defs = new ArrayList<>();
    for (long left = count(); left > 0; left--) {
      int position = count(defs.size());
      if (position == defs.size()) {
        defs.add(new Item.Def(oneOf(Item.Kind.ALL), text(), texts()));
      }
      Item.Def def = defs.get(position);
      boolean hasFields = def.kind() == Item.Kind.RECORD || def.kind() == Item.Kind.OBJECT;
      List<@Nullable Object> values = new ArrayList<>(hasFields ? def.names().size() : 1);
      for (long more = count(); more > 0; more--) {
        values.add(value());
      }
      if (hasFields && (def.type().isEmpty() || values.size() != def.names().size())) {
        throw SnapshotException.corrupt("an item does not have the fields of its type");
      }
      items.add(new Item(def, values));
    }
    if (highestRef >= items.size()) {
      throw SnapshotException.corrupt("it refers to an item that it lacks");
    }
    highestRef = -1;
    return items;
  }

  /** Reads the end of the file. */
  void finish() throws IOException {
    if (bytes.readPosition() < end || nextFrame()) {
      throw SnapshotException.corrupt("there is more after its last item");
    }
  }

  private Object array(Primitive kind, int length) throws IOException {
    Object array = Array.newInstance(kind.type, Math.min(length, ChunkImage.MAX_ROWS));
    for (int done = 0; done < length; ) {
      if (done == Array.getLength(array)) {
        Object longer = Array.newInstance(kind.type, (int) Math.min(length, 4L * done));
        System.arraycopy(array, 0, longer, 0, done);
        array = longer;
      }
      if (array instanceof boolean[] flags) {
        flags[done++] = bits(kind) != 0;
      } else {
        int run = Math.min(ChunkImage.MAX_ROWS, length - done);
        column(kind, Frames.memoryOf(array), (long) done * kind.width, run);
        done += run;
      }
    }
    return array;
  }

  /** Passes over some bytes, and returns where they start. */
  private int run(int length) throws IOException {
    need(length);
    int start = (int) bytes.readPosition();
    bytes.readSkip(length);
    return start;
  }

  private void need(int length) throws IOException {
    if ((bytes.readPosition() >= end && !nextFrame()) || bytes.readPosition() + length > end) {
      throw SnapshotException.corrupt("a value runs past the end of its frame");
    }
  }

  /** Returns false at the end of the file. */
  private boolean nextFrame() throws IOException {
    long start = offset;
    fill(0, Integer.BYTES);
    int length = bytes.readInt(0);
    if (length < 0 || length > Frames.MAX_PAYLOAD) {
      throw SnapshotException.corrupt("the frame at byte " + start + " has an impossible length");
    }
    fill(Integer.BYTES, length + Integer.BYTES);
    end = Integer.BYTES + length;
    frameSum.reset();
    frameSum.update(buffer, 0, end);
    if (bytes.readInt(end) != (int) (length == 0 ? fileSum : frameSum).getValue()) {
      throw SnapshotException.corrupt(
          "the frame at byte " + start + " does not match its checksum");
    }
    fileSum.update(buffer, end, Integer.BYTES);
    bytes.readPosition(Integer.BYTES);
    return length > 0;
  }

  private void fill(int at, int length) throws IOException {
    int read = source.readNBytes(buffer, at, length);
    offset += read;
    if (read < length) {
      throw truncated();
    }
  }

  private SnapshotException truncated() {
    return new SnapshotException(
        "The snapshot is truncated: it ends after " + offset + " bytes. Use a whole copy.");
  }
}
