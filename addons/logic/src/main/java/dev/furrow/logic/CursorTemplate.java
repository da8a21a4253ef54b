package dev.furrow.logic;

import static java.util.Objects.requireNonNull;

import dev.furrow.Component;
import dev.furrow.spi.RowFailure;
import dev.furrow.spi.StoredChunk;
import dev.furrow.spi.StoredType;
import java.lang.invoke.MethodHandles;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@linkplain Clones Copied} for each class of logic, and never used itself. Where a logic names a
 * class or makes a record, the JIT folds {@link #slotOf} to a constant, knows the exact class of
 * the store, and drops the record. Compiled by themselves these methods can do neither, and so stay
 * small enough to inline.
 */
final class CursorTemplate extends Cursor {
  private static final Constants CONSTANTS = Clones.dataOf(MethodHandles.lookup(), Constants.class);
  private static final List<Class<?>> STORES = CONSTANTS.stores();
  private static final boolean KEEPS_HANDLE = CONSTANTS.keepsHandle();
  private static final @Nullable Class<?> T0 = CONSTANTS.component(0);
  private static final @Nullable Class<?> T1 = CONSTANTS.component(1);
  private static final @Nullable Class<?> T2 = CONSTANTS.component(2);
  private static final @Nullable Class<?> T3 = CONSTANTS.component(3);
  private static final @Nullable Class<?> T4 = CONSTANTS.component(4);
  private static final @Nullable Class<?> T5 = CONSTANTS.component(5);
  private static final @Nullable Class<?> T6 = CONSTANTS.component(6);
  private static final @Nullable Class<?> T7 = CONSTANTS.component(7);
  private static final @Nullable Class<?> T8 = CONSTANTS.component(8);
  private static final @Nullable Class<?> T9 = CONSTANTS.component(9);
  private static final @Nullable Class<?> T10 = CONSTANTS.component(10);
  private static final @Nullable Class<?> T11 = CONSTANTS.component(11);

  CursorTemplate(ClassType type) {
    super(type);
  }

  @Override
  public void turn(long handle, int location) throws Exception {
    this.handle = handle;
    type.logicAt(location).run(KEEPS_HANDLE ? new Actor(wiring, handle) : this);
  }

  @Override
  public void rows(StoredChunk rows, int from, int to, int hand) throws RowFailure {
    type.markWritten(rows.id());
    @Nullable Object[] logics = type.column.objects(rows.id());
    Cursor own = new CursorTemplate(type);
    own.chunk = rows.id();
    int next = from;
    try {
      for (; next < to; next++) {
        own.row = next;
        ((Logic) requireNonNull(logics[next])).run(own);
      }
    } catch (Throwable cause) {
      throw new RowFailure(next, cause);
    }
  }

  @Override
  public <T extends Component> T get(Class<T> component) {
    int slot = slotOf(component);
    if (slot < 0) {
      return super.get(component);
    }
    StoredType store = storeIn(slot);
    follow();
    if (!store.isIn(chunk)) {
      throw lacks(component);
    }
    return component.cast(store.at(chunk, row));
  }

  @Override
  public boolean has(Class<? extends Component> component) {
    int slot = slotOf(component);
    if (slot < 0) {
      return super.has(component);
    }
    follow();
    return storeIn(slot).isIn(chunk);
  }

  @Override
  public void set(Component value) {
    requireNonNull(value, "The component is null. Pass a value; to take one away, call remove().");
    int slot =
        slotOf(value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass());
    if (slot < 0) {
      super.set(value);
      return;
    }
    StoredType store = storeIn(slot);
    followToWrite();
    if (!store.replace(chunk, row, value)) {
      super.set(store.rebuild(value));
    }
  }

  private StoredType storeIn(int slot) {
    return (StoredType) STORES.get(slot).cast(type.used[slot]);
  }

  private static int slotOf(@Nullable Class<?> type) {
    return type == null
        ? -1
        : type == T0
            ? 0
            : type == T1
                ? 1
                : type == T2
                    ? 2
                    : type == T3
                        ? 3
                        : type == T4
                            ? 4
                            : type == T5
                                ? 5
                                : type == T6
                                    ? 6
                                    : type == T7
                                        ? 7
                                        : type == T8
                                            ? 8
                                            : type == T9
                                                ? 9
                                                : type == T10 ? 10 : type == T11 ? 11 : -1;
  }
}
