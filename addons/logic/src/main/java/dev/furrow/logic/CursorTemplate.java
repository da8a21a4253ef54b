package dev.furrow.logic;

import static java.util.Objects.requireNonNull;

import dev.furrow.Component;
import dev.furrow.spi.Registers;
import dev.furrow.spi.RowFailure;
import org.jspecify.annotations.Nullable;

/**
 * {@linkplain Clones Copied} for each {@link CursorClass}, and never used itself, so that each call
 * here has one target. Where a logic names a class or makes a record, the JIT knows the slot and
 * drops the record.
 */
final class CursorTemplate extends Cursor implements Registers.Visitor, Registers.Visitor.Source {
  private static final Object[] NONE = {};

  private final Registers registers;

  /** Whether it goes through chunks in turn, and not in a batch. */
  private boolean takesTurns;

  private final boolean keepsHandle;

  /** Zero where the first row's object can stand for all of the first logic's. */
  private final int rowMask;

  // The chunk's logics of each type.
  private @Nullable Object[] first = NONE;
  private @Nullable Object[] second = NONE;
  private @Nullable Object[] third = NONE;
  private @Nullable Object[] fourth = NONE;
  private @Nullable Object[] fifth = NONE;
  private @Nullable Object[] sixth = NONE;

  CursorTemplate(CursorClass.Parts parts) {
    super(parts.types().getFirst().wiring, parts.types());
    LogicClass shape = types.getFirst().shape;
    this.registers = parts.registers();

    this.keepsHandle = shape.footprint.keepsHandle();
    this.rowMask = shape.isInterchangeable ? 0 : -1;
  }

  // A copy's signatures cannot name its own class.
  private CursorTemplate(
      Cursor source, Registers registers, int chunk, boolean takesTurns, int rowMask) {
    super(source.wiring, source.types);
    this.registers = registers;
    this.takesTurns = takesTurns;
    this.keepsHandle = false;
    this.rowMask = takesTurns ? -1 : rowMask;
    this.chunk = chunk;
    this.first = types.getFirst().column.objects(chunk);
  }

  @Override
  public void turn(long handle, int location) throws Exception {
    this.handle = handle;
    types.getFirst().logicAt(location).run(keepsHandle ? new Actor(wiring, handle) : this);
  }

  @Override
  void visit(int chunk, int from, int to) throws RowFailure {
    var _ = registers.visit(chunk, from, to, this);
  }

  @Override
  int turns(int chunk, int from, int to) throws RowFailure {
    takesTurns = true;
    return registers.visit(chunk, from, to, this) - from;
  }

  @Override
  public Registers.Visitor visitorFor(Registers own, int chunk) {
    CursorTemplate cursor = new CursorTemplate(this, own, chunk, takesTurns, rowMask);
    if (takesTurns) {
      cursor.second = logicsOf(1, chunk);
      cursor.third = logicsOf(2, chunk);
      cursor.fourth = logicsOf(3, chunk);
      cursor.fifth = logicsOf(4, chunk);
      cursor.sixth = logicsOf(5, chunk);
    }
    return cursor;
  }

  @Override
  public boolean visit(int row) throws Exception {
    this.row = row;
    step = 0;
    ((Logic) requireNonNull(first[row & rowMask])).run(this);
    return !takesTurns || visitOthers(row);
  }

  private boolean visitOthers(int row) throws Exception {
    if (goesOn(second)) {
      ((Logic) requireNonNull(second[row])).run(this);
    }
    if (goesOn(third)) {
      ((Logic) requireNonNull(third[row])).run(this);
    }
    if (goesOn(fourth)) {
      ((Logic) requireNonNull(fourth[row])).run(this);
    }
    if (goesOn(fifth)) {
      ((Logic) requireNonNull(fifth[row])).run(this);
    }
    if (goesOn(sixth)) {
      ((Logic) requireNonNull(sixth[row])).run(this);
    }
    return handle == 0;
  }

  private boolean goesOn(@Nullable Object[] logics) {
    boolean goesOn = handle == 0 && logics.length != 0;
    if (goesOn) {
      step++;
    }
    return goesOn;
  }

  @Override
  public void fail() {
    reachOut();
  }

  // In a branch that is seldom taken, the JIT inlines only a short method, but then all that it
  // calls.
  @Override
  public <T extends Component> T get(Class<T> component) {
    return read(component);
  }

  @Override
  public void set(Component value) {
    write(value);
  }

  @Override
  public boolean has(Class<? extends Component> component) {
    int slot = registers.slotOf(component);
    return (slot >= 0 && handle == 0) ? registers.isPresent(slot) : super.has(component);
  }

  @Override
  void reachOut() {
    if (takesTurns && handle == 0) {
      handle = bits();
      registers.flush(handle);
      handOver();
      wiring.walk.takeOver(handle, row, step);
    }
  }

  private <T extends Component> T read(Class<T> component) {
    int slot = registers.slotOf(component);
    if (slot < 0) {
      return super.get(component);
    }
    if (handle == 0 ? !registers.isPresent(slot) : !registers.load(slot, handle)) {
      throw lacks(component);
    }
    return component.cast(registers.get(slot));
  }

  private void write(Component value) {
    requireNonNull(value, "The component is null. Pass a value; to take one away, call remove().");
    int slot =
        registers.slotOf(
            value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass());
    if (slot < 0) {
      super.set(value);
      return;
    }
    if (handle == 0 && !registers.isWritable(slot)) {
      reachOut();
    }
    registers.set(slot, value);
    if (handle != 0 && !registers.store(slot, handle)) {
      // A copy, so that the JIT can still drop the value.
      super.set(registers.get(slot));
    }
  }

  private @Nullable Object[] logicsOf(int step, int chunk) {
    return step < types.size() ? types.get(step).column.objects(chunk) : NONE;
  }
}
