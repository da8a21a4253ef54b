package dev.furrow.query.view;

import static java.util.Objects.requireNonNull;

import dev.furrow.Chunk;
import dev.furrow.Column;
import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.archetype.Field;
import dev.furrow.storage.Store;
import dev.furrow.storage.TableChunk;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One call's view of a chunk. It is never reused, so one that is kept stays expired. */
public final class ChunkView implements Chunk {
  private final DeclaredTypes declared;
  private final TableChunk chunk;
  private final int size;

  /** The only thread that may use the view; null once it has expired. */
  private @Nullable Thread owner = Thread.currentThread();

  public ChunkView(DeclaredTypes declared, TableChunk chunk) {
    this.declared = declared;
    this.chunk = chunk;
    this.size = chunk.count();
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
    return new Entity(chunk.handle(checked(row)));
  }

  @Override
  public <T extends Component> T get(int row, Class<T> type) {
    Store store = store(type);
    return type.cast(store.read(store.block(chunk.id()), checked(row)));
  }

  @Override
  public void set(int row, Component value) {
    Store store = store(requireNonNull(value, "The value is null. Pass a component.").getClass());
    if (!isWritable(store)) {
      throw DeclaredTypes.readOnly(store);
    }
    store.write(block(store), checked(row), value);
  }

  @Override
  public Column.OfFloat floats(Class<? extends Component> type, String field) {
    return new ColumnView.Floats(this, store(type), field(type, field, float.class));
  }

  @Override
  public Column.OfDouble doubles(Class<? extends Component> type, String field) {
    return new ColumnView.Doubles(this, store(type), field(type, field, double.class));
  }

  @Override
  public Column.OfInt ints(Class<? extends Component> type, String field) {
    return new ColumnView.Ints(this, store(type), field(type, field, int.class));
  }

  @Override
  public Column.OfLong longs(Class<? extends Component> type, String field) {
    return new ColumnView.Longs(this, store(type), field(type, field, long.class));
  }

  @Override
  public Column.OfShort shorts(Class<? extends Component> type, String field) {
    return new ColumnView.Shorts(this, store(type), field(type, field, short.class));
  }

  @Override
  public Column.OfChar chars(Class<? extends Component> type, String field) {
    return new ColumnView.Chars(this, store(type), field(type, field, char.class));
  }

  @Override
  public Column.OfByte bytes(Class<? extends Component> type, String field) {
    return new ColumnView.Bytes(this, store(type), field(type, field, byte.class));
  }

  @Override
  public Column.OfBoolean booleans(Class<? extends Component> type, String field) {
    return new ColumnView.Booleans(this, store(type), field(type, field, boolean.class));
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

  private Store store(Class<?> type) {
    checkOwner();
    return declared.store(type);
  }

  private Field field(Class<?> component, String path, Class<?> primitive) {
    var fields = declared.store(component).layout().fields();
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i).type() == primitive && fields.get(i).path().equals(path)) {
        return fields.get(i);
      }
    }
    throw new IllegalArgumentException(
        "%s has no %s field %s. Its columns are: %s."
            .formatted(
                component.getSimpleName(),
                primitive,
                path,
                fields.stream()
                    .map(field -> field.type().getSimpleName() + " " + field.path())
                    .collect(Collectors.joining(", "))));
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
