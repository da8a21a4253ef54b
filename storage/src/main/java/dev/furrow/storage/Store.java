package dev.furrow.storage;

import static java.util.Objects.requireNonNull;

import dev.furrow.Component;
import dev.furrow.Components;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.archetype.ComponentType;
import dev.furrow.archetype.Layout;
import dev.furrow.spi.StoredType;
import dev.furrow.spi.TypeKey;
import dev.furrow.storage.memory.CellPool;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The values of one type in one world, as records. {@link StoreCompiler} makes a subclass for each
 * component class, with the methods that its kind has a use for.
 */
public abstract class Store extends Blocks implements Components<Component>, StoredType {
  final Storage storage;

  /** What goes with each row that has this type. */
  final List<RowState> states = new ArrayList<>();

  final @Nullable ListColumn lists;
  final @Nullable LinkType links;

  /** The types that must go with this one, and whether this must go with another. */
  List<Class<?>> requires = List.of();

  boolean isRequired;

  /** Copied on write, so that an observer may add or cancel another. */
  Observers.Observation[] observations = {};

  /** Null until a component of this type is first disabled. */
  @Nullable RowBits disabled;

  /** The readers' bits that a changed value must set. */
  Watch[] watches = {};

  /** Those that follow its values. */
  final Trails trails = new Trails();

  /** Those that follow the entities that have it. */
  final Trails rowTrails = new Trails();

  /** The bundle of this type alone, once it has been needed. */
  @Nullable BundleType alone;

  private final Gate gate;
  private final ReadAhead readAhead = new ReadAhead();
  private final EntityIndex index;
  private final ComponentType type;
  private boolean contended;

  Store(Storage storage, ComponentType type) {
    super(type.layout());
    this.storage = storage;
    this.gate = storage.gate();
    this.index = storage.index;
    this.type = type;
    Layout layout = type.layout();
    this.lists = layout.kind() == Layout.Kind.LIST ? new ListColumn(this) : null;
    this.links = layout.kind() == Layout.Kind.LINK ? new LinkType(this) : null;
    RowState own = layout.references() > 0 ? new ObjectColumn(this) : lists != null ? lists : links;
    if (own != null) {
      states.add(own);
      storage.destroyAtOnce();
    }
  }

  /** Builds the value at a location, given its chunk's block. */
  public abstract Component read(MemorySegment block, int location);

  /** Stores a value of this type, or refuses it before any field is written. */
  public abstract void write(MemorySegment block, int location, Component value);

  /** Refuses a value that {@link #write} would. */
  abstract void check(Component value);

  /** Returns whether writing a value would count as a change. */
  public abstract boolean differs(MemorySegment block, int location, Component value);

  /** Builds one value of a list. */
  abstract Component readElement(MemorySegment page, long at);

  abstract void writeElement(MemorySegment page, long at, Component value);

  /**
   * Copies a row to its new location, if the chunk there has this type, and fills the gap with the
   * row at {@code filler}.
   */
  void move(int from, int to, int filler) {
    if (blockAt(to) != null) {
      WideMoves.copy(this, from, to);
    }
    WideMoves.copy(this, filler, from);
  }

  /**
   * Moves each of the first locations in turn, among full-size chunks; {@code to} counts up and
   * {@code filler} down.
   */
  void moveRun(int[] from, int count, int filler, int to) {
    WideMoves.run(this, from, count, filler, to);
  }

  /** Does the same for rows that lose this type. */
  void fillRun(int[] from, int count, int filler) {
    WideMoves.run(this, from, count, filler, Location.NOWHERE);
  }

  public final ComponentType type() {
    return type;
  }

  @Override
  public Component get(Entity entity) {
    if (!gate.isIdle()) {
      checkReadInTick();
    }
    long handle = Storage.bits(entity);
    int location = index.locate(handle);
    MemorySegment block = blockAt(location);
    if (block == null) {
      throw storage.lacks(handle, "get %s from", layout());
    }
    try {
      return read(block, location);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  @Override
  public void forEach(Entities entities, BiConsumer<Entity, ? super Component> action) {
    requireNonNull(action, "The action is null. Pass a function of an entity and its value.");
    requireNonNull(entities, "The entities are null. Pass a list of them.");
    readAhead.forEach(this, entities, action);
  }

  @Override
  public void set(Entity entity, Component value) {
    if (value == null || value.getClass() != layout().type()) {
      checkType(value);
    }
    Gate.Lease lease = gate.enterOrNest(Storage.READ_ONLY);
    try {
      int location = index.locate(Storage.bits(entity));
      MemorySegment block = blockAt(location);
      if (block != null && isPlain()) {
        if (watches.length != 0 && differs(block, location, value)) {
          markReplaced(location);
        }
        write(block, location, value);
        stamp(location);
        return;
      }
    } finally {
      lease.exit();
    }
    storage.calls().set(entity, value);
  }

  @Override
  public final Class<? extends Component> valueClass() {
    return layout().type().asSubclass(Component.class);
  }

  @Override
  public final @Nullable TypeKey key() {
    return type.key();
  }

  @Override
  public final boolean isIn(int chunk) {
    return blockIn(chunk) != null;
  }

  @Override
  public Component at(int chunk, int row) {
    return read(block(chunk), Location.of(chunk, row));
  }

  @Override
  public final boolean replace(int chunk, int row, Component value) {
    checkType(value);
    MemorySegment block = blockIn(chunk);
    if (block == null || !isPlain()) {
      return false;
    }
    int location = Location.of(chunk, row);
    Edits.markIfDifferent(location, new Parts.Part(this, value), CellPool.NONE);
    write(block, location, value);
    stamp(location);
    return true;
  }

  @Override
  public final void copyOut(int location, long[] bits, @Nullable Object[] references, int at) {
    copyFields(location, bits, references, at);
  }

  @Override
  public final void copyIn(int location, long[] bits, @Nullable Object[] references, int at) {
    if (replaceFields(location, bits, references, at)) {
      markReplaced(location);
      stamp(location);
    }
  }

  @Override
  public final boolean isDisabled(int location) {
    return disabled != null && disabled.get(location);
  }

  @Override
  public final int fieldCount() {
    return layout().fields().size();
  }

  @Override
  public final boolean isPlain() {
    return observations.length == 0 && lists == null && links == null;
  }

  @Override
  public final void markWritten(int chunk) {
    if (isIn(chunk)) {
      markWritten(storage.chunks.at(Location.of(chunk, 0)));
    }
  }

  @Override
  public final boolean has(Entity entity) {
    gate.checkRead();
    return blockAt(index.locate(Storage.bits(entity))) != null;
  }

  @Override
  public final void enable(Entity entity) {
    toggle(entity, true);
  }

  @Override
  public final void disable(Entity entity) {
    toggle(entity, false);
  }

  @Override
  public final boolean isEnabled(Entity entity) {
    gate.checkRead();
    return presentAt(index.locate(Storage.bits(entity)), false) != null;
  }

  /** Returns the rows in which this type is disabled, or null if none ever has been. */
  public final @Nullable RowBits disabled() {
    return disabled;
  }

  /** Returns the block at a location, or null if this type counts as absent there. */
  public final @Nullable MemorySegment presentAt(int location, boolean includeDisabled) {
    RowBits bits = disabled;
    return bits != null && !includeDisabled && bits.get(location) ? null : blockAt(location);
  }

  /** Returns the references of a location's chunk. */
  public final @Nullable Object[] objectsAt(int location) {
    return objects(Location.chunk(location));
  }

  /** Returns whether a reader wants to know which values change. */
  public final boolean isWatched() {
    return watches.length != 0;
  }

  /** Tells each reader but the one that made the change. */
  public final void markChanged(int location, @Nullable Watch own) {
    for (Watch watch : watches) {
      if (!watch.equals(own)) {
        watch.mark(location);
      }
    }
  }

  /** Does the same for the rows of a chunk whose bits start at {@code at}. */
  public final void markChanged(TableChunk chunk, long[] rows, int at, @Nullable Watch own) {
    for (Watch watch : watches) {
      if (!watch.equals(own)) {
        watch.mark(chunk, rows, at);
      }
    }
  }

  /** Returns the links of this type, or throws if it is not a link. */
  public final LinkType asLinks() {
    if (links == null) {
      throw new IllegalArgumentException(
          layout().name() + " is not a link. Use a record that implements Link.");
    }
    return links;
  }

  /** Returns the lists of this type, or throws if it is not a multi-component. */
  public final ListColumn asLists() {
    if (lists == null) {
      throw new IllegalArgumentException(
          layout().name() + " has no list. Use a record that implements MultiComponent.");
    }
    return lists;
  }

  /** Returns the error for treating a list or a link as one value. */
  public final RuntimeException noValue() {
    return new IllegalArgumentException(
        layout().name()
            + (lists != null
                ? " is a multi-component, so an entity has a list of them. Use multi(), or a Multi"
                    + " parameter."
                : " is a link, so it has a target. Use link() and links(), or a Links parameter."));
  }

  final Component valueAt(int location) {
    return read(block(Location.chunk(location)), location);
  }

  /** Returns a chunk's block, stamped as written. */
  public final MemorySegment writing(TableChunk chunk) {
    markWritten(chunk);
    return block(chunk.id);
  }

  public final void markWritten(TableChunk chunk) {
    int position = chunk.table.positionOf(this);
    trails.lose();
    if (position >= 0) {
      chunk.stamps[position] = storage.now();
    } else if (layout().references() > 0) {
      chunk.valueStamp = storage.now();
    }
  }

  /** Returns the {@linkplain Storage#clock clock} at the last write to a chunk's block. */
  public final long lastWritten(TableChunk chunk) {
    int position = chunk.table.positionOf(this);
    long whole = Math.max(chunk.stamp, chunk.valueStamp);
    return position < 0 ? whole : Math.max(chunk.stamps[position], whole);
  }

  /** Refuses {@link #get} while systems that run in parallel write this type. */
  public final void setContended(boolean contended) {
    this.contended = contended;
  }

  final void markReplaced(int location) {
    markChanged(location, null);
  }

  final int locate(long handle) {
    return index.locate(handle);
  }

  /** Returns a negative number unless values of this type may simply be stored. */
  final int locateToReplace(long handle) {
    int location = isPlain() ? index.locate(handle) : Location.NOWHERE;
    if (location >= 0) {
      stamp(location);
    }
    return location;
  }

  private void stamp(int location) {
    TableChunk chunk = storage.chunks.at(location);
    chunk.valueStamp = storage.now();
    if (trails.any()) {
      trails.touch(chunk.handle(Location.row(location)));
    }
  }

  private void toggle(Entity entity, boolean enabled) {
    Gate.Lease lease = gate.enter(Storage.USE_COMMANDS);
    try {
      long handle = Storage.bits(entity);
      int location = index.locate(handle);
      RowBits bits = disabled;
      // Only a row that has this type can have its bit set.
      if (bits != null && ((enabled && bits.get(location)) || blockAt(location) != null)) {
        bits.put(location, !enabled);
        if (storage.trails.any()) {
          storage.chunks.at(location).table.trails.touch(handle);
        }
      } else if (!storage.toggles().set(handle, this, enabled)) {
        throw storage.lacks(handle, enabled ? "enable %s on" : "disable %s on", layout());
      }
    } finally {
      lease.exit();
    }
  }

  final void checkReadInTick() {
    gate.checkRead();
    if (contended) {
      throw new IllegalStateException(
          ("%s is being written by this parallel() system or one next to it, so what get() gave"
                  + " would depend on timing. Remove parallel() from the one that reads it.")
              .formatted(layout().name()));
    }
  }

  final void checkType(@Nullable Component value) {
    if (!layout().type().isInstance(value)) {
      throw notOfThisType(value);
    }
  }

  private RuntimeException notOfThisType(@Nullable Component value) {
    String remedy = ". Pass a " + layout().name() + "; to take one away, call remove().";
    return value == null
        ? new NullPointerException("The value is null" + remedy)
        : new IllegalArgumentException("The value is a " + value.getClass().getName() + remedy);
  }
}
