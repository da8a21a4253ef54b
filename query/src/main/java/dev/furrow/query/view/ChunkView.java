package dev.furrow.query.view;

import static java.util.Objects.requireNonNull;

import dev.furrow.Chunk;
import dev.furrow.Column;
import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.archetype.Layout;
import dev.furrow.storage.Store;
import dev.furrow.storage.TableChunk;
import dev.furrow.storage.code.HiddenClass;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One call's view of a range of a chunk's rows. It is never reused, so one that is kept stays
 * expired.
 */
public final class ChunkView implements Chunk {
  /** Inlined, opening would use up the budget that the JIT needs for the user's loop. */
  private static final Columns COLUMNS =
      (Columns)
          HiddenClass.create(
              new HiddenClass(MethodHandles.lookup(), Columns.class, "outOfLine")
                  .keepOutOfLine("open")
                  .define());

  private final DeclaredTypes declared;
  private final TableChunk chunk;
  private final int first;
  private final int size;
  private final List<Store> absent;

  /** The only thread that may use the view; null once it has expired. */
  private @Nullable Thread owner = Thread.currentThread();

  /**
   * @param absent the optional types that these rows lack
   */
  public ChunkView(
      DeclaredTypes declared, TableChunk chunk, int first, int end, List<Store> absent) {
    this.declared = declared;
    this.chunk = chunk;
    this.first = first;
    this.size = end - first;
    this.absent = absent;
  }

  public void expire() {
    owner = null;
  }

  @Override
  public int size() {
    checkOwner();
    return size;
  }

  @Override
  public Entity entity(int row) {
    return new Entity(chunk.handle(first + checked(row)));
  }

  @Override
  public boolean has(Class<? extends Component> type) {
    checkOwner();
    return !absent.contains(declared.store(type));
  }

  @Override
  public <T extends Component> T get(int row, Class<T> type) {
    Store store = store(type);
    return type.cast(store.read(store.block(chunk.id()), chunk.location(first + checked(row))));
  }

  @Override
  public void set(int row, Component value) {
    requireNonNull(value, "The value is null. Pass a component.");
    Store store =
        store(
            value instanceof Record
                ? value.getClass()
                : Layout.ofInstance(value.getClass()).type());
    if (!isWritable(store)) {
      throw DeclaredTypes.readOnly(store);
    }
    if (store.layout().references() > 0 && store.isWatched()) {
      int location = chunk.location(first + checked(row));
      if (store.differs(block(store), location, value)) {
        store.markChanged(location, declared.ownWatch(store));
      }
    }
    store.write(block(store), chunk.location(first + checked(row)), value);
  }

  @Override
  public Column.OfFloat floats(Class<? extends Component> type, String field) {
    return (ColumnView.Floats) COLUMNS.open(this, type, field, float.class);
  }

  @Override
  public Column.OfDouble doubles(Class<? extends Component> type, String field) {
    return (ColumnView.Doubles) COLUMNS.open(this, type, field, double.class);
  }

  @Override
  public Column.OfInt ints(Class<? extends Component> type, String field) {
    return (ColumnView.Ints) COLUMNS.open(this, type, field, int.class);
  }

  @Override
  public Column.OfLong longs(Class<? extends Component> type, String field) {
    return (ColumnView.Longs) COLUMNS.open(this, type, field, long.class);
  }

  @Override
  public Column.OfShort shorts(Class<? extends Component> type, String field) {
    return (ColumnView.Shorts) COLUMNS.open(this, type, field, short.class);
  }

  @Override
  public Column.OfChar chars(Class<? extends Component> type, String field) {
    return (ColumnView.Chars) COLUMNS.open(this, type, field, char.class);
  }

  @Override
  public Column.OfByte bytes(Class<? extends Component> type, String field) {
    return (ColumnView.Bytes) COLUMNS.open(this, type, field, byte.class);
  }

  @Override
  public Column.OfBoolean booleans(Class<? extends Component> type, String field) {
    return (ColumnView.Booleans) COLUMNS.open(this, type, field, boolean.class);
  }

  int checked(int row) {
    checkOwner();
    return Objects.checkIndex(row, size);
  }

  boolean isWritable(Store store) {
    return declared.isWritten(store);
  }

  MemorySegment block(Store store) {
    return isWritable(store) ? store.writing(chunk) : store.block(chunk.id());
  }

  Store store(Class<?> type) {
    checkOwner();
    Store store = declared.store(type);
    if (absent.contains(store)) {
      throw new NoSuchElementException(
          "These entities have no " + store.layout().name() + ". Check has() first.");
    }
    return store;
  }

  int first() {
    return first;
  }

  private void checkOwner() {
    if (owner != Thread.currentThread()) {
      throw misused();
    }
  }

  private IllegalStateException misused() {
    return new IllegalStateException(
        owner == null
            ? "This chunk's function has returned. Copy the values out, and keep no chunk or column."
            : "This chunk belongs to another thread. Use it only on the one that was given it.");
  }
}
