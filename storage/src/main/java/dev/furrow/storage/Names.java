package dev.furrow.storage;

import dev.furrow.ChildOf;
import dev.furrow.Entity;
import dev.furrow.Name;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds entities by {@link Name}. It reads changes as a system would, just before each look-up, so
 * no write has to know of it. The entities of one name are a list, linked by slot.
 */
public final class Names extends Watch {
  private static final int END = -1;

  private final Storage storage;
  private final Map<String, Integer> firstSlot = new HashMap<>();
  private @Nullable String[] listedAs = new String[0];
  private int[] next = new int[0];
  private int[] previous = new int[0];

  private Names(Storage storage) {
    super(storage.catalog().store(Name.class));
    this.storage = storage;
  }

  /** Returns a world's index, which starts on the first call. The caller must hold the gate. */
  public static Names of(Storage storage) {
    for (Watch watch : storage.catalog().store(Name.class).watches) {
      if (watch instanceof Names known) {
        return known;
      }
    }
    Names names = new Names(storage);
    names.begin(true);
    return names;
  }

  public Optional<Entity> find(String name) {
    catchUp();
    int slot = firstSlot.getOrDefault(name, END);
    if (slot != END && next[slot] != END) {
      throw ambiguous(name, "Look among one parent's children, or query Name.");
    }
    return slot == END ? Optional.empty() : Optional.of(new Entity(storage.index.handle(slot)));
  }

  /**
   * Walks the parent's children and the name's entities in step, so the shorter list sets the time.
   */
  public Optional<Entity> find(Entity parent, String name) {
    catchUp();
    LinkGraph tree = storage.catalog().store(ChildOf.class).asLinks().graph;
    int parentSlot = (int) Storage.bits(parent);
    int edge = storage.rows().isAlive(parent.bits()) ? tree.first(LinkGraph.IN, parentSlot) : 0;
    Set<Integer> found = new HashSet<>();
    for (int slot = firstSlot.getOrDefault(name, END);
        slot != END && edge != 0;
        slot = next[slot]) {
      int child = tree.source(edge);
      if (child < listedAs.length && name.equals(listedAs[child])) {
        found.add(child);
      }
      if (tree.find(slot, parentSlot) != 0) {
        found.add(slot);
      }
      edge = tree.next(LinkGraph.IN, edge);
    }
    if (found.size() > 1) {
      throw ambiguous(name, "Go through children().");
    }
    return found.stream().findFirst().map(slot -> new Entity(storage.index.handle(slot)));
  }

  @Override
  void drop(int location, long handle) {
    super.drop(location, handle);
    unlist((int) handle);
  }

  private void catchUp() {
    storage.markPendingChanges();
    drain(this::list);
  }

  private void list(int location) {
    int slot = storage.chunks.at(location).slots[Location.row(location)];
    unlist(slot);
    if (slot >= listedAs.length) {
      listedAs = Arrays.copyOf(listedAs, storage.index.capacity());
      next = Arrays.copyOf(next, listedAs.length);
      previous = Arrays.copyOf(previous, listedAs.length);
    }
    String name = ((Name) store().valueAt(location)).text();
    Integer before = firstSlot.put(name, slot);
    listedAs[slot] = name;
    previous[slot] = END;
    next[slot] = before == null ? END : before;
    if (before != null) {
      previous[before] = slot;
    }
  }

  private void unlist(int slot) {
    String name = slot < listedAs.length ? listedAs[slot] : null;
    if (name == null) {
      return;
    }
    listedAs[slot] = null;
    if (next[slot] != END) {
      previous[next[slot]] = previous[slot];
    }
    if (previous[slot] != END) {
      next[previous[slot]] = next[slot];
    } else if (next[slot] != END) {
      firstSlot.put(name, next[slot]);
    } else {
      firstSlot.remove(name);
    }
  }

  private static IllegalStateException ambiguous(String name, String remedy) {
    return new IllegalStateException("Several entities are named \"" + name + "\". " + remedy);
  }
}
