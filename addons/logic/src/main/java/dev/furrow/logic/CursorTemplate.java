package dev.furrow.logic;

import static java.util.Objects.requireNonNull;

import dev.furrow.Component;
import dev.furrow.spi.Registers;
import dev.furrow.spi.RowFailure;
import dev.furrow.spi.StoredChunk;
import org.jspecify.annotations.Nullable;

/**
 * {@linkplain Clones Copied} for each class of logic, and never used itself, so that each call here
 * has one target. Where a logic names a class or makes a record, the JIT knows the slot and drops
 * the record.
 */
final class CursorTemplate extends Cursor implements Registers.Visitor, Registers.Visitor.Source {
  private final Registers registers;

  /** Those of the chunk, unless it takes turns. */
  private final @Nullable Object[] logics;

  /** Makes the cursor that takes turns. */
  CursorTemplate(ClassType type) {
    super(type);
    this.registers = type.shape.newRegisters(wiring.host);
    this.logics = new Object[0];
  }

  private CursorTemplate(ClassType type, Registers registers, int chunk) {
    super(type);
    this.registers = registers;
    this.logics = type.column.objects(chunk);
    this.chunk = chunk;
  }

  @Override
  public void turn(long handle, int location) throws Exception {
    this.handle = handle;
    type.logicAt(location).run(keepsHandle ? new Actor(wiring, handle) : this);
  }

  @Override
  public void rows(StoredChunk rows, int from, int to, int hand) throws RowFailure {
    registers.visit(rows.id(), from, to, this);
  }

  @Override
  public Registers.Visitor visitorFor(Registers own, int chunk) {
    return new CursorTemplate(type, own, chunk);
  }

  @Override
  public void visit(int row) throws Exception {
    this.row = row;
    ((Logic) requireNonNull(logics[row])).run(this);
  }

  @Override
  public <T extends Component> T get(Class<T> component) {
    int slot = registers.slotOf(component);
    if (slot < 0) {
      return super.get(component);
    }
    if (handle == 0 ? !registers.isPresent(slot) : !registers.load(slot, handle)) {
      throw lacks(component);
    }
    return component.cast(registers.get(slot));
  }

  @Override
  public boolean has(Class<? extends Component> component) {
    int slot = registers.slotOf(component);
    if (slot < 0) {
      return super.has(component);
    }
    return handle == 0
        ? registers.isPresent(slot)
        : type.used[slot].isIn(Locations.chunk(wiring.host.locate(handle)));
  }

  @Override
  public void set(Component value) {
    requireNonNull(value, "The component is null. Pass a value; to take one away, call remove().");
    int slot =
        registers.slotOf(
            value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass());
    if (slot < 0) {
      super.set(value);
      return;
    }
    registers.set(slot, value);
    if (handle != 0 && !registers.store(slot, handle)) {
      // A copy, so that the JIT can still drop the value.
      super.set(registers.get(slot));
    }
  }
}
