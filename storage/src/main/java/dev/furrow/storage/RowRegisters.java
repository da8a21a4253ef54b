package dev.furrow.storage;

import dev.furrow.Component;
import dev.furrow.spi.Registers;
import dev.furrow.spi.RowFailure;

/** What {@link RegistersCompiler}'s classes have in common. */
public abstract class RowRegisters implements Registers {
  final Store[] stores;

  // Bits by slot.
  int present;
  int dirty;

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
  public abstract void visit(int chunk, int from, int to, Visitor.Source source) throws RowFailure;

  @Override
  public final boolean isPresent(int slot) {
    return (present & 1 << slot) != 0;
  }

  static RowFailure failure(Throwable cause, int row) {
    return new RowFailure(row, cause);
  }
}
