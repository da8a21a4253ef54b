package dev.furrow.storage;

import static dev.furrow.storage.Storage.READ_ONLY;
import static dev.furrow.storage.Storage.USE_COMMANDS;
import static dev.furrow.storage.Storage.bits;
import static dev.furrow.storage.Storage.dead;

import dev.furrow.Bundle;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.storage.Gate.Lease;
import java.util.List;
import java.util.function.IntFunction;

/** Users' commonest changes. Each passes the gate, and takes the plain way where it can. */
public final class DirectCalls {
  private final Storage storage;
  private final Gate gate;
  private final Catalog catalog;
  private final Rows rows;
  private final Doomed doomed;
  private final PackedValues scratch;

  /** Whether destroying an entity may have effects that cannot be put off. */
  private boolean destroysAtOnce;

  DirectCalls(Storage storage, Doomed doomed) {
    this.storage = storage;
    this.gate = storage.gate();
    this.catalog = storage.catalog();
    this.rows = storage.rows();
    this.doomed = doomed;
    this.scratch = new PackedValues(catalog);
  }

  public Entity spawn(Bundle... parts) {
    Lease lease = gate.enter(USE_COMMANDS);
    try {
      doomed.settle();
      return new Entity(PackedValues.isOne(parts) ? spawnOne(parts[0]) : spawnAll(parts));
    } finally {
      storage.exit(lease);
    }
  }

  public Entities spawn(int count, IntFunction<? extends Bundle> source) {
    BulkSpawn.check(count, source);
    return storage.change(
        () -> Batch.spawn(storage, count, Parts.NONE, List.of(), source).toEntities());
  }

  public boolean destroy(Entity entity) {
    Lease lease = gate.enter(USE_COMMANDS);
    try {
      return destroysAtOnce ? destroyNow(bits(entity)) : doomed.add(bits(entity));
    } finally {
      storage.exit(lease);
    }
  }

  public void set(Entity entity, Bundle... parts) {
    Lease lease = gate.enterOrNest(READ_ONLY);
    try {
      doomed.settle();
      long handle = bits(entity);
      if (!PackedValues.isOne(parts) || !gate.isDirect() || !setOne(handle, parts[0])) {
        setChecked(handle, parts);
      }
    } finally {
      storage.exit(lease);
    }
  }

  public boolean remove(Entity entity, Class<?> type) {
    Lease lease = gate.enter(USE_COMMANDS);
    try {
      doomed.settle();
      BundleType types = catalog.bundle(type);
      return types.plainRemove
          ? types.packer().remove(rows, types, bits(entity))
          : removeChecked(bits(entity), types);
    } finally {
      storage.exit(lease);
    }
  }

  public void setEnabled(Entity entity, boolean enabled) {
    Lease lease = gate.enter(USE_COMMANDS);
    try {
      if (!storage.toggles().set(bits(entity), null, enabled)) {
        throw dead(entity, enabled ? "enable" : "disable");
      }
    } finally {
      storage.exit(lease);
    }
  }

  void destroyAtOnce() {
    destroysAtOnce = true;
  }

  private long spawnOne(Bundle part) {
    BundleType type = catalog.typeOf(part);
    return type.plainSpawn ? type.packer().spawn(rows, type, part) : spawnChecked(part);
  }

  private long spawnChecked(Bundle... parts) {
    return storage.observers().around(() -> storage.edits().spawn(Parts.of(catalog, parts)));
  }

  private boolean removeChecked(long handle, BundleType types) {
    return storage.observers().around(() -> storage.edits().remove(handle, types));
  }

  private boolean destroyNow(long handle) {
    if (!rows.isAlive(handle)) {
      return false;
    }
    boolean plain = storage.destruction().isPlain(handle);
    if (plain && !storage.tableOf(handle).hasStates && !storage.trails.any()) {
      return doomed.add(handle);
    }
    doomed.settle();
    return plain
        ? rows.destroy(handle)
        : storage.observers().around(() -> storage.destruction().destroy(handle));
  }

  private long spawnAll(Bundle[] parts) {
    return packAll(parts, Change.SPAWN)
        ? rows.spawnParts(scratch.words(), 0, scratch.size())
        : spawnChecked(parts);
  }

  private boolean setOne(long handle, Bundle part) {
    BundleType type = catalog.typeOf(part);
    return type.plainSet && type.packer().set(rows, type, handle, part);
  }

  /** Returns whether the parts are now in {@link #scratch}, and need nothing else. */
  private boolean packAll(Bundle[] parts, Change change) {
    scratch.truncate(0);
    return scratch.addAll(parts)
        && storage.edits().arePlain(change, scratch.words(), 0, scratch.size());
  }

  private void setChecked(long handle, Bundle[] bundles) {
    if (gate.isDirect()
        && packAll(bundles, Change.SET)
        && rows.setParts(handle, scratch.words(), 0, scratch.size())) {
      return;
    }
    Parts parts = Parts.of(catalog, bundles);
    if (!rows.isAlive(handle)) {
      throw dead(new Entity(handle), "set " + storage.tables().plus(null, parts).archetype + " on");
    }
    if (!gate.isDirect() && !parts.areAllIn(storage.tableOf(handle))) {
      throw new IllegalStateException(USE_COMMANDS);
    }
    var _ = storage.observers().around(() -> storage.edits().set(handle, parts));
  }
}
