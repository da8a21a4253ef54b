package dev.furrow.scheduler;

import static java.util.Objects.requireNonNull;

import dev.furrow.Bundle;
import dev.furrow.Commands;
import dev.furrow.Entity;
import dev.furrow.storage.BundleType;
import dev.furrow.storage.Catalog;
import dev.furrow.storage.PackedValues;
import dev.furrow.storage.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The commands that one thread has recorded, as words, so that no record outlives its call.
 *
 * <pre>
 * SPAWN       | bundle type id : op      | unused          | fields ...
 * SET         | bundle type id : op      | handle          | fields ...
 * REMOVE      | bundle type id : op      | handle          |
 * DESTROY     | op                       | handle          |
 * SPAWN_PARTS | where the parts end : op | callback, or -1 | type id, fields ..., type id, ...
 * SET_PARTS   | where the parts end : op | handle          | type id, fields ..., type id, ...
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
  static final int HEAD = 2;
  static final int NO_CALLBACK = -1;

  final PackedValues words;
  final List<BiConsumer<Entity, Commands>> callbacks = new ArrayList<>();
  private final Catalog catalog;

  /** The only thread that may record; null while no system runs. */
  private @Nullable Thread owner;

  CommandBuffer(Catalog catalog) {
    this.catalog = catalog;
    this.words = new PackedValues(catalog);
  }

  static int op(long head) {
    return (int) head;
  }

  static int operand(long head) {
    return (int) (head >>> 32);
  }

  void open() {
    owner = Thread.currentThread();
  }

  void close() {
    owner = null;
  }

  int size() {
    return words.size();
  }

  void clear() {
    words.clear();
    callbacks.clear();
  }

  @Override
  public void spawn(Bundle... parts) {
    if (PackedValues.isOne(parts)) {
      recordPart(SPAWN, NO_CALLBACK, parts[0]);
    } else {
      recordParts(SPAWN_PARTS, NO_CALLBACK, parts);
    }
  }

  @Override
  public void spawnThen(Bundle parts, BiConsumer<Entity, Commands> then) {
    requireNonNull(then, "The callback is null. For none, call spawn().");
    recordParts(SPAWN_PARTS, callbacks.size(), parts);
    callbacks.add(then);
  }

  @Override
  public void destroy(Entity entity) {
    record(DESTROY, 0, Storage.bits(entity));
  }

  @Override
  public void set(Entity entity, Bundle... parts) {
    if (PackedValues.isOne(parts)) {
      recordPart(SET, Storage.bits(entity), parts[0]);
    } else {
      recordParts(SET_PARTS, Storage.bits(entity), parts);
    }
  }

  @Override
  public void remove(Entity entity, Class<? extends Bundle> type) {
    record(REMOVE, catalog.bundle(type).id(), Storage.bits(entity));
  }

  private void record(int op, int operand, long subject) {
    checkOwner();
    writeHead(words.claim(HEAD), op, operand, subject);
  }

  private void recordPart(int op, long subject, Bundle part) {
    checkOwner();
    BundleType type = catalog.typeOf(part);
    writeHead(words.add(type, part, HEAD), op, type.id(), subject);
  }

  private void recordParts(int op, long subject, Bundle... parts) {
    checkOwner();
    int head = words.claim(HEAD);
    try {
      words.addAll(parts);
    } catch (RuntimeException | Error e) {
      words.truncate(head);
      throw e;
    }
    writeHead(head, op, words.size(), subject);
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
