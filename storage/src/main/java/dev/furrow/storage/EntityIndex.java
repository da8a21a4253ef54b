package dev.furrow.storage;

import dev.furrow.LimitException;
import java.util.Arrays;
import java.util.function.LongConsumer;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Gives out handles, and maps each living one to its {@link Location}.
 *
 * <pre>
 * living:  | its generation: 32 bits       | 1 | location: 31 bits           |
 * free:    | the next generation: 32 bits  | 0 | next free slot + 1: 31 bits |
 * retired: | 0                             | 0 | 0                           |
 * </pre>
 *
 * The slot freed last is used first. A slot retires when its generations run out.
 */
final class EntityIndex {
  static final int MAX_SLOTS = 1 << 30;

  /** An index with more slots than this starts again when its last entity dies. */
  static final int SLOTS_WORTH_DROPPING = 1 << 21;

  private static final long GENERATION = -1L << 32;
  private static final long NEXT_GENERATION = 1L << 32;
  private static final long LIVING = 1L << 31;

  private long[] slots = new long[16];
  private int size;
  private int firstFree = -1;
  private int free;
  private int living;

  /** The generation of a slot's first entity, in the high half. */
  private long firstGeneration;

  /** Where new handles are noted, while an {@link Undo} needs that. */
  @Nullable LongArrayList issued;

  /** The fewest that have been free since {@link #takeFewestFree}. Those below are as they were. */
  private int fewestFree;

  EntityIndex(int firstGeneration) {
    this.firstGeneration = (long) firstGeneration << 32;
  }

  int living() {
    return living;
  }

  /** Returns how many slots have been used. */
  int size() {
    return size;
  }

  /** Returns an entity's location, or a negative number if it is dead. */
  int locate(long handle) {
    long[] slots = this.slots;
    int slot = (int) handle;
    if (slot < 0 || slot >= slots.length) {
      return Location.NOWHERE;
    }
    long location = slots[slot] ^ ((handle & GENERATION) | LIVING);
    return location >>> 31 == 0 ? (int) location : Location.NOWHERE;
  }

  /** Returns the handle of the entity that lives in a slot. */
  long handle(int slot) {
    return (slots[slot] & GENERATION) | slot;
  }

  int capacity() {
    return slots.length;
  }

  /** Gives back room that was reserved and not used. */
  void shrinkTo(int capacity) {
    if (capacity < slots.length) {
      slots = Arrays.copyOf(slots, capacity);
    }
  }

  /** Makes sure that this many calls to {@link #issue} will succeed. */
  void reserve(int count) {
    if (count - free > slots.length - size) {
      grow((long) size + count - free);
    }
  }

  long issue(int location) {
    int slot = firstFree;
    long generation;
    if (slot >= 0) {
      long entry = slots[slot];
      generation = entry & GENERATION;
      firstFree = (int) entry - 1;
      fewestFree = Math.min(fewestFree, --free);
    } else {
      generation = firstGeneration;
      slot = size++;
    }
    slots[slot] = generation | LIVING | location;
    living++;
    if (issued != null) {
      issued.add(generation | slot);
    }
    return generation | slot;
  }

  /** Issues handles for a range of a chunk's rows, and puts their slots there. */
  void issue(TableChunk chunk, int from, int to) {
    long[] slots = this.slots;
    int[] rows = chunk.slots;
    long base = LIVING | Location.of(chunk.id, 0);
    int reused = Math.min(free, to - from);
    int slot = firstFree;
    for (int row = from; row < from + reused; ) {
      // Slots are often freed in order. Guessing the next lets its load start before this one ends.
      int step = (int) slots[slot] - 1 - slot;
      int next;
      do {
        long entry = slots[slot];
        slots[slot] = (entry & GENERATION) | base | row;
        rows[row++] = slot;
        next = (int) entry - 1;
        slot += step;
      } while (next == slot && row < from + reused);
      slot = next;
    }
    firstFree = slot;
    free -= reused;
    fewestFree = Math.min(fewestFree, free);
    for (int row = from + reused; row < to; row++) {
      slots[size] = firstGeneration | base | row;
      rows[row] = size++;
    }
    living += to - from;
    for (int row = from; issued != null && row < to; row++) {
      issued.add(handle(rows[row]));
    }
  }

  /** Undoes the latest {@link #issue} of a batch that began at the given {@link #size}. */
  void takeBack(long handle, int sizeBefore) {
    living--;
    if ((int) handle >= sizeBefore) {
      slots[--size] = 0;
    } else {
      pushFree((int) handle, handle & GENERATION);
    }
  }

  /** Makes a living handle read as dead, or the other way round. Its slot keeps its location. */
  void flipLiving(long handle) {
    slots[(int) handle] ^= LIVING;
  }

  void relocate(int slot, int location) {
    slots[slot] = (slots[slot] & GENERATION) | LIVING | location;
  }

  void release(long handle) {
    long next = (handle & GENERATION) + NEXT_GENERATION;
    if (next == 0) {
      slots[(int) handle] = 0;
    } else {
      pushFree((int) handle, next);
    }
    if (--living == 0 && size > SLOTS_WORTH_DROPPING) {
      startAgain();
    }
  }

  /** Passes on each free slot's next handle in the order of use, then the first new slot's. */
  void forEachNextHandle(LongConsumer action) {
    for (int slot = firstFree; slot >= 0; slot = (int) slots[slot] - 1) {
      action.accept(handle(slot));
    }
    action.accept(firstGeneration | size);
  }

  long[] nextHandles(int count) {
    long[] handles = new long[count];
    int next = 0;
    for (int slot = firstFree; slot >= 0 && next < count; slot = nextFree(slot)) {
      handles[next++] = handle(slot);
    }
    for (int slot = size; next < count; slot++) {
      handles[next++] = firstGeneration | slot;
    }
    return handles;
  }

  int free() {
    return free;
  }

  /** Returns the slot that is used next, or -1. */
  int firstFree() {
    return firstFree;
  }

  int nextFree(int slot) {
    return (int) slots[slot] - 1;
  }

  int firstGeneration() {
    return (int) (firstGeneration >>> 32);
  }

  int takeFewestFree() {
    int fewest = fewestFree;
    fewestFree = free;
    return fewest;
  }

  void reserveSlots(int count) {
    if (count > slots.length) {
      grow(count);
    }
  }

  /**
   * Begins a restore. The caller must then {@link #enter} or {@link #pushFree} each slot that has
   * changed.
   *
   * @param from the first slot to clear
   * @param topFree the top of the free slots that stay, or -1
   */
  void reset(int from, int size, int living, int firstGeneration, int freeKept, int topFree) {
    reserveSlots(size);
    Arrays.fill(slots, Math.min(from, this.size), this.size, 0);
    this.size = size;
    this.living = living;
    this.firstGeneration = (long) firstGeneration << 32;
    free = freeKept;
    firstFree = topFree;
    fewestFree = Math.min(fewestFree, free);
  }

  /** Puts handles in a chunk's rows. */
  void enter(long[] handles, TableChunk chunk) {
    long base = LIVING | Location.of(chunk.id, 0);
    for (int row = 0; row < chunk.count; row++) {
      chunk.slots[row] = (int) handles[row];
      slots[(int) handles[row]] = (handles[row] & GENERATION) | base | row;
    }
  }

  void pushFree(long handle) {
    pushFree((int) handle, handle & GENERATION);
  }

  private void pushFree(int slot, long generation) {
    slots[slot] = generation | (firstFree + 1);
    firstFree = slot;
    free++;
  }

  /** Old handles stay dead, because new slots start above every generation given out. */
  private void startAgain() {
    long highest = 0;
    for (int slot = 0; slot < size; slot++) {
      highest = Math.max(highest, slots[slot] >>> 32);
    }
    if (free == size && highest <= Integer.MAX_VALUE) {
      firstGeneration = highest << 32;
      slots = new long[16];
      size = 0;
      free = 0;
      fewestFree = 0;
      firstFree = -1;
    }
  }

  private void grow(long needed) {
    if (needed > MAX_SLOTS) {
      throw new LimitException(
          "A world holds at most %d entities, and this would make %d. Spawn fewer."
              .formatted(MAX_SLOTS, needed));
    }
    int length = Math.clamp(slots.length + slots.length / 2, (int) needed, MAX_SLOTS);
    slots = resized(slots, length);
  }

  /** Copies an array that has one word for each entity. */
  static long[] resized(long[] words, int length) {
    try {
      return Arrays.copyOf(words, length);
    } catch (OutOfMemoryError _) {
      throw FullHeap.refusal("the handles of " + length + " entities", "Spawn fewer");
    }
  }
}
