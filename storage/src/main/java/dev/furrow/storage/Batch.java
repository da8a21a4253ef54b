package dev.furrow.storage;

import static dev.furrow.spi.Internals.INTERNALS;

import dev.furrow.Bundle;
import dev.furrow.ChildOf;
import dev.furrow.LimitException;
import dev.furrow.Prefab;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Spawns that happen together or not at all. Users' functions may only read the world meanwhile,
 * and observers hear of the entities once all exist. The caller must hold the gate.
 */
final class Batch {
  /** Prefabs to spawn under each of some parents. */
  private record Brood(int count, IntToLongFunction parents, List<Prefab> children) {}

  final Storage storage;
  final int indexSize;
  private final List<HandleList> spawned = new ArrayList<>(1);

  private Batch(Storage storage) {
    this.storage = storage;
    this.indexSize = storage.index.size();
  }

  static <T> T run(Storage storage, Function<Batch, T> body) {
    Batch batch = new Batch(storage);
    int indexCapacity = storage.index.capacity();
    storage.countBeforeSpawning = storage.index.living();
    Gate.Phase outer = storage.gate().switchTo(Gate.Phase.SPAWNING);
    T result;
    try {
      result = body.apply(batch);
    } catch (Throwable e) {
      batch.undo();
      storage.index.shrinkTo(indexCapacity);
      throw e;
    } finally {
      storage.gate().switchTo(outer);
    }
    batch.announce();
    return result;
  }

  /**
   * Spawns entities, and then their descendants level by level, each prefab in bulk.
   *
   * @param source gives each entity's overrides of the template
   */
  static HandleList spawn(
      Storage storage,
      int count,
      Parts template,
      List<Prefab> children,
      @Nullable IntFunction<? extends Bundle> source) {
    return run(
        storage,
        batch -> {
          HandleList roots = new BulkSpawn(batch, count, template, source).run();
          if (!children.isEmpty()) {
            batch.spawnDescendants(roots.size(), roots::bits, children);
          }
          return roots;
        });
  }

  /** Returns the list in which to note each of this many spawns, as it happens. */
  HandleList begin(int count) {
    storage.index.reserve(count);
    HandleList handles = new HandleList(count);
    spawned.add(handles);
    return handles;
  }

  /** Notes the entity that was spawned last. */
  void note(HandleList handles, long handle) {
    int location = storage.index.locate(handle);
    try {
      handles.add(storage.chunks.at(location), Location.row(location), Location.row(location) + 1);
    } catch (LimitException e) {
      storage.rows().unspawn(handle, indexSize);
      throw e;
    }
  }

  void spawnDescendants(int count, IntToLongFunction parents, List<Prefab> children) {
    Brood first = new Brood(count, parents, children);
    ChildOf link = new ChildOf();
    LinkType childOf = storage.linker().typeOf(link);
    for (Deque<Brood> left = new ArrayDeque<>(List.of(first)); !left.isEmpty(); ) {
      Brood brood = left.removeFirst();
      for (Prefab child : brood.children) {
        Parts template = storage.recipes().partsOf(child).plus(Parts.tagOf(childOf));
        HandleList born = new BulkSpawn(this, brood.count, template, null).run();
        for (int i = 0; i < born.size(); i++) {
          storage.linker().join(childOf, born.bits(i), link, brood.parents.applyAsLong(i));
        }
        left.addLast(new Brood(born.size(), born::bits, INTERNALS.definitionOf(child).children()));
      }
    }
  }

  private void undo() {
    for (HandleList handles : spawned.reversed()) {
      for (int i = handles.size() - 1; i >= 0; i--) {
        storage.rows().unspawn(handles.bits(i), indexSize);
      }
    }
  }

  private void announce() {
    for (HandleList handles : spawned) {
      for (int i = 0; i < handles.size() && storage.observers().any(); i++) {
        storage.observers().born(handles.bits(i));
      }
    }
  }
}
