package dev.furrow.storage;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;
import static java.util.Objects.requireNonNull;

import dev.furrow.archetype.Field;
import dev.furrow.archetype.Layout;
import dev.furrow.storage.code.Support;
import dev.furrow.storage.memory.Block;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The blocks of one type, by chunk id. Only the thread that holds a chunk may write to its block.
 *
 * <p>Blocks hang from their type, not from their chunk, so a chunk gains or loses a type without a
 * copy, and a look-up by entity skips the chunk and the archetype.
 */
public class Blocks {
  private static final Object[] NO_OBJECTS = {};
  private static final Object[][] NO_CHUNKS = {};
  private static final MemorySegment[] NO_SEGMENTS = {};

  /** Of four-byte values. For wider ones, the CPU fetches the line between by itself. */
  private static final int ROWS_A_LINE = 16;

  private final Layout layout;

  // Of each field; both are 0 for a reference.
  final int[] widths;
  final int[] offsets;

  /** Null where a chunk lacks this type, and of no length for a type with no block. */
  private @Nullable MemorySegment[] segments = NO_SEGMENTS;

  /** The references of each row, side by side. Those of rows past a chunk's count are null. */
  private @Nullable Object[] @Nullable [] objects = NO_CHUNKS;

  Blocks(Layout layout) {
    this.layout = layout;
    this.widths = new int[layout.fields().size()];
    this.offsets = new int[widths.length];
    for (int i = 0; i < widths.length; i++) {
      widths[i] = layout.fields().get(i).width();
      offsets[i] = widths[i] == 0 ? 0 : layout.fields().get(i).bytesBefore();
    }
  }

  /** Returns blocks that belong to no world, with the given one as that of chunk 0. */
  public static Blocks detached(Layout layout, MemorySegment block, int capacity) {
    Blocks detached = new Blocks(layout);
    detached.segments = new MemorySegment[] {block};
    detached.objects = new Object[][] {new Object[capacity * layout.references()]};
    return detached;
  }

  /** Gives detached blocks another block. */
  public final void pointAt(MemorySegment block) {
    segments[0] = block;
  }

  public final Layout layout() {
    return layout;
  }

  /** Returns a chunk's block. To write to it, get it from {@link Store#writing}. */
  public final MemorySegment block(int chunk) {
    return requireNonNull(segments[chunk]);
  }

  /** Returns a chunk's block, or an empty one if it lacks this type. */
  public final MemorySegment blockOrEmpty(int chunk) {
    MemorySegment block = blockAt(Location.of(chunk, 0));
    return block != null ? block : MemorySegment.NULL;
  }

  /** Returns a chunk's references, which are none if it lacks this type. */
  public final @Nullable Object[] objects(int chunk) {
    @Nullable Object[] found = chunk < objects.length ? objects[chunk] : null;
    return found != null ? found : NO_OBJECTS;
  }

  public final boolean isIn(TableChunk chunk) {
    return blockAt(chunk.location(0)) != null;
  }

  /** Returns the bits of a field that is not a reference, with one pattern for every NaN. */
  public final long bits(MemorySegment block, Field field, int row) {
    return bitsAt(block, columnOffset(block, field) + (long) row * field.width(), field);
  }

  static long bitsAt(MemorySegment segment, long at, Field field) {
    MemorySegment block = Support.offHeap(segment);
    return switch (field.kind()) {
      case FLOAT -> Float.floatToIntBits(block.get(JAVA_FLOAT_UNALIGNED, at));
      case DOUBLE -> Double.doubleToLongBits(block.get(JAVA_DOUBLE_UNALIGNED, at));
      case LONG -> block.get(JAVA_LONG_UNALIGNED, at);
      case INT -> block.get(JAVA_INT_UNALIGNED, at);
      case SHORT, CHAR -> block.get(JAVA_SHORT_UNALIGNED, at);
      default -> block.get(JAVA_BYTE, at);
    };
  }

  final void copyFields(int location, long[] bits, @Nullable Object[] references, int at) {
    int row = Location.row(location);
    for (int i = 0; i < widths.length; i++) {
      Field field = layout.fields().get(i);
      if (field.isReference()) {
        references[at + i] = objects(Location.chunk(location))[referenceAt(field, row)];
      } else {
        bits[at + i] = bits(block(Location.chunk(location)), field, row);
      }
    }
  }

  /** Undoes {@link #copyFields}, and returns whether that changed anything. */
  @SuppressWarnings("ReferenceEquality") // An equal object is still another.
  final boolean replaceFields(int location, long[] bits, @Nullable Object[] references, int at) {
    int row = Location.row(location);
    MemorySegment block = block(Location.chunk(location));
    @Nullable Object[] held = objects(Location.chunk(location));
    boolean differs = false;
    for (int i = 0; i < widths.length; i++) {
      Field field = layout.fields().get(i);
      if (field.isReference()) {
        differs |= held[referenceAt(field, row)] != references[at + i];
        held[referenceAt(field, row)] = references[at + i];
      } else if (bits(block, field, row) != bits[at + i]) {
        differs = true;
        setBits(
            block, columnOffset(block, field) + (long) row * widths[i], widths[i], bits[at + i]);
      }
    }
    return differs;
  }

  final int referenceAt(Field field, int row) {
    return row * layout.references() + field.bytesBefore();
  }

  private static void setBits(MemorySegment block, long at, int width, long bits) {
    switch (width) {
      case Long.BYTES -> block.set(JAVA_LONG_UNALIGNED, at, bits);
      case Integer.BYTES -> block.set(JAVA_INT_UNALIGNED, at, (int) bits);
      case Short.BYTES -> block.set(JAVA_SHORT_UNALIGNED, at, (short) bits);
      default -> block.set(JAVA_BYTE, at, (byte) bits);
    }
  }

  /**
   * Brings a range of a chunk's rows into the cache, if it has this type. These loads overlap,
   * where those of a loop over scattered rows would not. Keep the result, or the JIT drops them.
   */
  public final int preload(TableChunk chunk, int from, int to) {
    MemorySegment block = Support.offHeap(blockOrEmpty(chunk.id));
    int sum = 0;
    if (block.byteSize() > 0) {
      long pitch = TableChunk.pitch(chunk.capacity());
      for (long row = from; row < to; row += ROWS_A_LINE) {
        for (int i = 0; i < widths.length; i++) {
          sum += block.get(JAVA_BYTE, pitch * offsets[i] + row * widths[i]);
        }
      }
    }
    return sum;
  }

  /** Does the same for single rows, passing over those that are not in a full-size block. */
  final int preload(int[] locations, int count) {
    long pitch = TableChunk.pitch(TableChunk.MAX_ROWS);
    long fullSize = pitch * layout.rowBytes();
    int sum = 0;
    for (int field = 0; field < widths.length; field++) {
      long start = pitch * offsets[field];
      long width = widths[field];
      for (int i = 0; i < count && width > 0; i++) {
        MemorySegment block = blockAt(locations[i]);
        if (block != null && Support.offHeap(block).byteSize() == fullSize) {
          sum += Support.offHeap(block).get(JAVA_BYTE, start + Location.row(locations[i]) * width);
        }
      }
    }
    return sum;
  }

  /** Returns where a field's column starts in a block. */
  public final long columnOffset(MemorySegment block, Field field) {
    return block.byteSize() / layout.rowBytes() * field.bytesBefore();
  }

  /** Returns the size of a block for a chunk of this capacity. */
  public static long blockBytes(Layout layout, int capacity) {
    return (long) TableChunk.pitch(capacity) * layout.rowBytes();
  }

  final @Nullable MemorySegment blockAt(int location) {
    return blockIn(Location.chunk(location));
  }

  final @Nullable MemorySegment blockIn(int chunk) {
    @Nullable MemorySegment[] segments = this.segments;
    return chunk < segments.length ? segments[chunk] : null;
  }

  final void attach(TableChunk chunk, @Nullable Block block) {
    if (chunk.id >= segments.length) {
      segments = Arrays.copyOf(segments, chunk.id + 1 + chunk.id / 4);
    }
    segments[chunk.id] =
        block == null ? MemorySegment.NULL : block.segment(blockBytes(layout, chunk.capacity()));
    if (layout.references() > 0) {
      if (objects.length < segments.length) {
        objects = Arrays.copyOf(objects, segments.length);
      }
      objects[chunk.id] = Arrays.copyOf(objects(chunk.id), chunk.capacity() * layout.references());
    }
  }

  /** Copies one row's value to the rows after it, up to {@code end}. */
  final void repeat(TableChunk chunk, int row, int end) {
    for (int done = 1; row + done < end; done *= 2) {
      copy(chunk, row, chunk, row + done, Math.min(done, end - row - done));
    }
  }

  final void copy(TableChunk source, int from, TableChunk target, int to, int rows) {
    copy(source.id, from, this, target.id, to, rows);
  }

  /** Copies rows of a chunk to one of some blocks of the same type. */
  public final void copy(int chunk, int from, Blocks target, int targetChunk, int to, int rows) {
    copyColumns(block(chunk), from, target.block(targetChunk), to, rows);
    int each = layout.references();
    System.arraycopy(
        objects(chunk), from * each, target.objects(targetChunk), to * each, rows * each);
  }

  /** Takes the same blocks as others have, or with null, none. */
  final void alias(@Nullable Blocks other) {
    segments = other == null ? NO_SEGMENTS : other.segments;
    objects = other == null ? NO_CHUNKS : other.objects;
  }

  /**
   * Takes copies of another's arrays, so that single blocks can then be {@linkplain #attach
   * replaced}.
   */
  final void aliasEach(Blocks other) {
    segments = other.segments.clone();
    objects = other.objects.clone();
  }

  /** Lets go of the references in a range of rows. */
  public final void clearObjects(int chunk, int from, int to) {
    Arrays.fill(objects(chunk), from * layout.references(), to * layout.references(), null);
  }

  /** Moves a chunk's values to a block of its new capacity. */
  final void relocate(TableChunk chunk, Block larger) {
    MemorySegment from = block(chunk.id);
    attach(chunk, larger);
    copyColumns(from, 0, block(chunk.id), 0, chunk.count);
  }

  private void copyColumns(
      MemorySegment source, long from, MemorySegment target, long to, long rows) {
    for (Field field : layout.fields()) {
      if (!field.isReference()) {
        MemorySegment.copy(
            source,
            columnOffset(source, field) + from * field.width(),
            target,
            columnOffset(target, field) + to * field.width(),
            rows * field.width());
      }
    }
  }

  final void detach(TableChunk chunk) {
    segments[chunk.id] = null;
    if (layout.references() > 0) {
      objects[chunk.id] = null;
    }
  }
}
