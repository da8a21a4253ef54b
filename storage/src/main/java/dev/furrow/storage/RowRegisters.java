package dev.furrow.storage;

import dev.furrow.Component;
import dev.furrow.spi.Registers;
import dev.furrow.spi.RowFailure;

/** What {@link RegistersCompiler}'s classes have in common. */
public abstract class RowRegisters implements Registers {
  final Store[] stores;

  // Bits by slot.
  int present;
  int writable;
  int watched;
  int dirty;
  int changed;

  RowRegisters(Store[] stores) {
    this.stores = stores;
  }

  @Override
  public abstract int slotOf(Class<?> type);

  @Override
  public abstract Component get(int slot);

  @Override
  public abstract void set(int slot, Component value);

  @Override
  public abstract boolean load(int slot, long handle);

  @Override
  public abstract boolean store(int slot, long handle);

  @Override
  public abstract int visit(int chunk, int from, int to, Visitor.Source source) throws RowFailure;

  @Override
  public final boolean isPresent(int slot) {
    return (present & 1 << slot) != 0;
  }

  @Override
  public final boolean isWritable(int slot) {
    return (writable & 1 << slot) != 0;
  }

  @Override
  public final void flush(long handle) {
    for (int slot = 0; slot < stores.length; slot++) {
      if ((dirty & 1 << slot) != 0 && store(slot, handle) && (changed & 1 << slot) != 0) {
        stores[slot].markReplaced(stores[slot].locate(handle));
      }
    }
    watched = 0;
  }

  /**
   * Returns 1 if the values of a type in a chunk may simply be stored, and notes that they will be.
   */
  static int beginWriting(Store store, int chunk) {
    store.markWritten(chunk);
    return store.isIn(chunk) && store.isPlain() ? 1 : 0;
  }

  static RowFailure failure(Throwable cause, int row) {
    return new RowFailure(row, cause);
  }
}
