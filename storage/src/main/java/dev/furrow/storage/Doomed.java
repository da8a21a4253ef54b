package dev.furrow.storage;

/**
 * Entities that were destroyed directly, and still hold their rows. Their handles are dead at once.
 * The rows go in one run, before anything that could tell the difference: any other structural
 * change, an iteration or a checksum. Reads need not wait, since no row has moved.
 */
final class Doomed {
  private static final int MOST = 128;

  private final EntityIndex index;
  private final Runs runs;
  private final long[] handles = new long[MOST];
  private int size;

  Doomed(EntityIndex index, Runs runs) {
    this.index = index;
    this.runs = runs;
  }

  int size() {
    return size;
  }

  /** Returns false if the entity is dead. */
  boolean add(long handle) {
    if (index.locate(handle) < 0) {
      return false;
    }
    index.flipLiving(handle);
    handles[size++] = handle;
    if (size == MOST || size == index.living()) {
      removeRows();
    }
    return true;
  }

  void settle() {
    if (size != 0) {
      removeRows();
    }
  }

  private void removeRows() {
    int count = size;
    size = 0;
    for (int i = 0; i < count; i++) {
      index.flipLiving(handles[i]);
    }
    runs.apply(Change.DESTROY, null, handles, 0, 1, count);
  }
}
