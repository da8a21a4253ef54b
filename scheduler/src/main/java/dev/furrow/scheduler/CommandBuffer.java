package dev.furrow.scheduler;

import static java.util.Objects.requireNonNull;

import dev.furrow.Bundle;
import dev.furrow.Commands;
import dev.furrow.Component;
import dev.furrow.Edit;
import dev.furrow.Entity;
import dev.furrow.Link;
import dev.furrow.MultiComponent;
import dev.furrow.Prefab;
import dev.furrow.Query;
import dev.furrow.storage.BundleType;
import dev.furrow.storage.Catalog;
import dev.furrow.storage.PackedValues;
import dev.furrow.storage.Parts;
import dev.furrow.storage.Storage;
import dev.furrow.storage.Sweep;
import dev.furrow.storage.events.Events;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The commands that one thread has recorded. The common ones are words, so that no record outlives
 * its call; the rest are {@link Action}s.
 *
 * <pre>
 * SPAWN           | bundle type id : op      | unused          | fields ...
 * SET             | bundle type id : op      | handle          | fields ...
 * REMOVE          | bundle type id : op      | handle          |
 * DESTROY         | op                       | handle          |
 * SPAWN_PARTS     | where the parts end : op | callback, or -1 | type id, fields ..., type id, ...
 * SET_PARTS       | where the parts end : op | handle          | type id, fields ..., type id, ...
 * ENABLE, DISABLE | type id, or -1 : op      | handle          |
 * ACTION          | its position : op        | callback, or -1 |
 * EDIT            | its position : op        | unused          |
 * </pre>
 *
 * Commands of the first four kinds that start with the same word are the same change.
 */
final class CommandBuffer implements Commands {
  static final int SPAWN = 0;
  static final int SET = 1;
  static final int REMOVE = 2;
  static final int DESTROY = 3;
  static final int SPAWN_PARTS = 4;
  static final int SET_PARTS = 5;
  static final int ENABLE = 6;
  static final int DISABLE = 7;
  static final int ACTION = 8;

  static final int EDIT = 9;

  static final int HEAD = 2;
  static final int NO_CALLBACK = -1;
  static final int WHOLE_ENTITY = -1;

  final PackedValues words;
  final List<Action> actions = new ArrayList<>();
  final List<BiConsumer<Entity, Commands>> callbacks = new ArrayList<>();

  final List<Consumer<Edit>> edits = new ArrayList<>();

  private final Catalog catalog;
  private final Actions make;

  /** The only thread that may record; null while no system runs. */
  private @Nullable Thread owner;

  CommandBuffer(Storage storage, Events events) {
    this.catalog = storage.catalog();
    this.words = new PackedValues(catalog);
    this.make = new Actions(storage, events);
  }

  static int op(long head) {
    return (int) head;
  }

  static int operand(long head) {
    return (int) (head >>> 32);
  }

  void setOpen(boolean open) {
    owner = open ? Thread.currentThread() : null;
  }

  int size() {
    return words.size();
  }

  void clear() {
    words.clear();
    actions.clear();
    callbacks.clear();
    edits.clear();
  }

  @Override
  public void spawn(Bundle... parts) {
    if (!pack(SPAWN, SPAWN_PARTS, NO_CALLBACK, parts)) {
      record(make.spawn(parts));
    }
  }

  @Override
  public void spawn(Prefab prefab, Bundle... overrides) {
    record(make.spawn(prefab, overrides));
  }

  @Override
  public void spawnThen(Bundle parts, BiConsumer<Entity, Commands> then) {
    requireNonNull(then, "The callback is null. For none, call spawn().");
    if (!packParts(SPAWN_PARTS, callbacks.size(), parts)) {
      record(make.spawn(parts), callbacks.size());
    }
    callbacks.add(then);
  }

  @Override
  public void spawnThen(Prefab prefab, BiConsumer<Entity, Commands> then) {
    requireNonNull(then, "The callback is null. For none, call spawn().");
    record(make.spawn(prefab), callbacks.size());
    callbacks.add(then);
  }

  @Override
  public void copy(Entity entity, Bundle... overrides) {
    record(make.copy(Storage.bits(entity), overrides));
  }

  @Override
  public void destroy(Entity entity) {
    record(DESTROY, 0, Storage.bits(entity));
  }

  @Override
  public void destroyAll(Query query) {
    record(make.sweep(query, Sweep::destroy));
  }

  @Override
  public void set(Entity entity, Bundle... parts) {
    if (!pack(SET, SET_PARTS, Storage.bits(entity), parts)) {
      record(make.set(entity.bits(), parts));
    }
  }

  @Override
  public void setAll(Query query, Bundle... parts) {
    Parts checked = Parts.of(catalog, parts);
    record(make.sweep(query, sweep -> sweep.set(checked)));
  }

  @Override
  public void add(Entity entity, Class<? extends Component> type) {
    record(make.add(Storage.bits(entity), type));
  }

  @Override
  public void append(Entity entity, MultiComponent value) {
    record(make.append(Storage.bits(entity), value));
  }

  @Override
  public void remove(Entity entity, Class<? extends Bundle> type) {
    record(REMOVE, catalog.bundle(type).id(), Storage.bits(entity));
  }

  @Override
  public void removeAll(Query query, Class<? extends Bundle> type) {
    BundleType types = catalog.bundle(type);
    record(make.sweep(query, sweep -> sweep.remove(types)));
  }

  @Override
  public void enable(Entity entity) {
    record(ENABLE, WHOLE_ENTITY, Storage.bits(entity));
  }

  @Override
  public void enable(Entity entity, Class<? extends Component> type) {
    record(ENABLE, catalog.bundle(type).id(), Storage.bits(entity));
  }

  @Override
  public void disable(Entity entity) {
    record(DISABLE, WHOLE_ENTITY, Storage.bits(entity));
  }

  @Override
  public void disable(Entity entity, Class<? extends Component> type) {
    record(DISABLE, catalog.bundle(type).id(), Storage.bits(entity));
  }

  @Override
  public void link(Entity source, Link link, Entity target) {
    record(make.link(Storage.bits(source), link, Storage.bits(target)));
  }

  @Override
  public void unlink(Entity source, Class<? extends Link> type, Entity target) {
    record(make.unlink(Storage.bits(source), type, Storage.bits(target)));
  }

  @Override
  public void send(Object event) {
    record(make.send(event));
  }

  @Override
  public void setResource(Object value) {
    record(make.setResource(value));
  }

  @Override
  public void edit(Consumer<Edit> change) {
    requireNonNull(change, "The function is null. Pass one that makes the change.");
    record(EDIT, edits.size(), 0);
    edits.add(change);
  }

  private void record(Action action) {
    record(action, NO_CALLBACK);
  }

  private void record(Action action, int callback) {
    record(ACTION, actions.size(), callback);
    actions.add(action);
  }

  private void record(int op, int operand, long subject) {
    checkOwner();
    writeHead(words.claim(HEAD), op, operand, subject);
  }

  /** Returns false, and records nothing, if the parts do not fit in words. */
  private boolean pack(int op, int opForSeveral, long subject, Bundle[] parts) {
    if (!PackedValues.isOne(parts)) {
      return packParts(opForSeveral, subject, parts);
    }
    checkOwner();
    BundleType type = catalog.typeOf(parts[0]);
    if (type.isPackable()) {
      writeHead(words.add(type, parts[0], HEAD), op, type.id(), subject);
    }
    return type.isPackable();
  }

  private boolean packParts(int op, long subject, Bundle... parts) {
    checkOwner();
    int head = words.claim(HEAD);
    boolean packed = false;
    try {
      packed = words.addAll(parts);
    } finally {
      if (packed) {
        writeHead(head, op, words.size(), subject);
      } else {
        words.truncate(head);
      }
    }
    return packed;
  }

  private void writeHead(int at, int op, int operand, long subject) {
    words.setWord(at, (long) operand << 32 | op);
    words.setWord(at + 1, subject);
  }

  private void checkOwner() {
    if (owner != Thread.currentThread()) {
      throw new IllegalStateException(
          "These Commands were kept after their system's call, or passed to another thread. Use"
              + " them only inside the call; between ticks, call the World.");
    }
  }
}
