package dev.furrow.storage;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.furrow.Component;
import dev.furrow.LimitException;
import dev.furrow.archetype.Field;
import dev.furrow.archetype.Layout;
import dev.furrow.storage.code.Support;
import dev.furrow.storage.memory.CellPool;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The lists of one multi-component. A row holds its list's place and size, and the values are side
 * by side in a cell. Only the thread that holds a row may change its list.
 */
public final class ListColumn extends RowState {
  final Store store;
  final CellPool pool;
  private final Layout element;

  /** At least 1, so that values with no fields need no case of their own. */
  final int stride;

  ListColumn(Store store) {
    super(store);
    this.store = store;
    this.pool = new CellPool(store.storage.allocator);
    this.element = Layout.ofData(store.layout().type());
    this.stride = Math.max(1, element.rowBytes());
  }

  /** Returns the view that a system is given for one call. */
  public MultiView grant(TableChunk chunk, int row, @Nullable Watch own) {
    return new MultiView(this, chunk.handle(row), Thread.currentThread(), own);
  }

  /** Returns a view that passes the gate on each call. */
  public MultiView view(long handle) {
    MultiView view = new MultiView(this, handle, null, null);
    var _ = view.size();
    return view;
  }

  int size(int location) {
    MemorySegment block = blockOf(location);
    return block.get(JAVA_INT_UNALIGNED, sizeOffset(block, location));
  }

  Component get(int location, int index) {
    long place = place(location);
    return get(pool.memory(place), place, index);
  }

  Component get(MemorySegment page, long place, int index) {
    return store.readElement(page, offset(place, index));
  }

  List<Component> toList(int location) {
    return IntStream.range(0, size(location)).mapToObj(index -> get(location, index)).toList();
  }

  /** Returns whether the value may be different now. It compares only if anyone watches. */
  boolean set(int location, int index, Component value) {
    long place = place(location);
    long[] before = store.isWatched() ? bits(place, index) : null;
    write(place, index, value);
    return before == null || !Arrays.equals(before, bits(place, index));
  }

  /** Returns whether a row's list differs from one that is staged. */
  boolean differs(int location, long staged, int size) {
    boolean differs = size != size(location);
    for (int index = 0; index < size && !differs; index++) {
      differs = !Arrays.equals(bits(place(location), index), bits(staged, index));
    }
    return differs;
  }

  void insert(int location, int index, Component value) {
    int size = size(location);
    long place = place(location);
    if ((long) (size + 1) * stride > pool.capacity(place)) {
      place = resize(location, size, size + 1);
    }
    copy(place, index, place, index + 1, size - index);
    write(place, index, value);
    describe(location, place, size + 1);
  }

  void remove(int location, int index) {
    int size = size(location) - 1;
    long place = place(location);
    copy(place, index + 1, place, index, size - index);
    describe(location, place, size);
  }

  /** Returns the place of a cell that holds some values, to {@link #install} or to free. */
  long stage(List<Component> values) {
    long place = allocate(values.size());
    for (int i = 0; i < values.size(); i++) {
      write(place, i, values.get(i));
    }
    return place;
  }

  /** Replaces a row's list. */
  void install(int location, long place, int size) {
    pool.free(place(location));
    describe(location, place, size);
  }

  /** Copies a row's values to an offset, and returns where they end. */
  long copyTo(int location, MemorySegment target, long at) {
    long bytes = (long) size(location) * stride;
    if (bytes > 0) {
      long place = place(location);
      MemorySegment.copy(pool.memory(place), offset(place, 0), target, at, bytes);
    }
    return at + bytes;
  }

  /** Does the reverse, for a row that holds no cell. */
  long copyFrom(int location, MemorySegment source, long at, int size) {
    long bytes = (long) size * stride;
    long place = allocate(size);
    if (bytes > 0) {
      MemorySegment.copy(source, at, pool.memory(place), offset(place, 0), bytes);
    }
    describe(location, place, size);
    return at + bytes;
  }

  /** Passes on a list's size, and the bits of each field of each value. */
  void forEachWord(int location, LongConsumer action) {
    long place = place(location);
    int size = size(location);
    action.accept(size);
    for (int index = 0; index < size; index++) {
      for (long word : bits(place, index)) {
        action.accept(word);
      }
    }
  }

  int cellsIn(TableChunk chunk) {
    return (int)
        IntStream.range(0, chunk.count)
            .filter(r -> place(chunk.location(r)) != CellPool.NONE)
            .count();
  }

  @Override
  void gain(TableChunk chunk, int from, int to) {
    for (int row = from; row < to; row++) {
      describe(chunk.location(row), CellPool.NONE, 0);
    }
  }

  @Override
  void drop(int location, long handle) {
    pool.free(place(location));
  }

  private long[] bits(long place, int index) {
    long[] bits = new long[element.fields().size()];
    for (int i = 0; i < bits.length; i++) {
      Field field = element.fields().get(i);
      bits[i] =
          Blocks.bitsAt(pool.memory(place), offset(place, index) + field.bytesBefore(), field);
    }
    return bits;
  }

  private long resize(int location, int size, int capacity) {
    long larger = allocate(capacity);
    copy(place(location), 0, larger, 0, size);
    install(location, larger, size);
    return larger;
  }

  private long allocate(int values) {
    if (values > CellPool.MAX_BYTES / stride) {
      throw new LimitException(
          "A list of %s holds at most %d values, which take 1 GiB. Spread them over more entities."
              .formatted(element.name(), CellPool.MAX_BYTES / stride));
    }
    return values == 0 ? CellPool.NONE : pool.allocate(values * stride);
  }

  private void write(long place, int index, Component value) {
    store.writeElement(pool.memory(place), offset(place, index), value);
  }

  private void copy(long source, int from, long target, int to, long values) {
    if (values > 0) {
      MemorySegment.copy(
          pool.memory(source),
          offset(source, from),
          pool.memory(target),
          offset(target, to),
          values * stride);
    }
  }

  private long offset(long place, long index) {
    return CellPool.offset(place) + index * stride;
  }

  long place(int location) {
    return blockOf(location).get(JAVA_LONG_UNALIGNED, (long) Location.row(location) * Long.BYTES);
  }

  private void describe(int location, long place, int size) {
    MemorySegment block = blockOf(location);
    block.set(JAVA_LONG_UNALIGNED, (long) Location.row(location) * Long.BYTES, place);
    block.set(JAVA_INT_UNALIGNED, sizeOffset(block, location), size);
  }

  private MemorySegment blockOf(int location) {
    return Support.offHeap(store.block(Location.chunk(location)));
  }

  private static long sizeOffset(MemorySegment block, int location) {
    long pitch = block.byteSize() / (Long.BYTES + Integer.BYTES);
    return pitch * Long.BYTES + (long) Location.row(location) * Integer.BYTES;
  }
}
