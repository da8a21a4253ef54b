package dev.furrow.query;

import dev.furrow.archetype.Signature;
import dev.furrow.storage.Storage;
import dev.furrow.storage.Store;
import dev.furrow.storage.Table;
import dev.furrow.storage.Tables;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * The tables in which entities may meet some terms. It tests each table once, until a type is first
 * disabled. One thread at a time may call it.
 */
public final class Matches {
  /**
   * The terms that depend only on an entity's types.
   *
   * @param choices for each {@code anyOf}, its types
   */
  record Shape(
      Set<Store> required,
      Set<Store> excluded,
      List<Set<Store>> choices,
      boolean includeDisabled) {}

  final Shape shape;
  private final Storage storage;
  private final Signature required;
  private final List<Signature> choices = new ArrayList<>();

  /** Only those that cannot be disabled: a disabled one counts as absent. */
  private Signature excluded = Signature.EMPTY;

  private List<Table> matched = List.of();
  private List<Table> sorted = List.of();
  private int tested;
  private int toggleVersion = -1;

  Matches(Storage storage, Shape shape) {
    this.storage = storage;
    this.shape = shape;
    this.required = signature(shape.required);
    shape.choices.forEach(choice -> choices.add(signature(choice)));
  }

  /**
   * Returns the matching tables in the order made. Do not change the list. It only grows, as long
   * as the {@linkplain Toggles#version version} of the world's toggles stays the same.
   */
  public List<Table> tables() {
    catchUpWithToggles();
    for (Tables all = storage.tables(); tested < all.size(); tested++) {
      if (matches(all.get(tested).archetype().signature())) {
        matched.add(all.get(tested));
      }
    }
    return matched;
  }

  /** Returns the same in storage order. */
  List<Table> tablesInOrder() {
    if (tables().size() != sorted.size()) {
      sorted = new ArrayList<>(matched);
      Collections.sort(sorted);
    }
    return sorted;
  }

  boolean includes(Table table) {
    catchUpWithToggles();
    return matches(table.archetype().signature());
  }

  /** Returns false if no chunk can match both. */
  public boolean mayOverlap(Matches other) {
    catchUpWithToggles();
    other.catchUpWithToggles();
    return !required.intersects(other.excluded) && !excluded.intersects(other.required);
  }

  void catchUpWithToggles() {
    if (toggleVersion != storage.toggles().version()) {
      toggleVersion = storage.toggles().version();
      List<Store> firm = new ArrayList<>(shape.excluded);
      firm.removeIf(store -> store.disabled() != null && !shape.includeDisabled);
      excluded = signature(firm);
      matched = new ArrayList<>();
      sorted = List.of();
      tested = 0;
    }
  }

  private boolean matches(Signature types) {
    boolean matches = types.containsAll(required) && !types.intersects(excluded);
    for (Signature choice : choices) {
      matches &= types.intersects(choice);
    }
    return matches;
  }

  private static Signature signature(Collection<Store> stores) {
    int[] ids = new int[stores.size()];
    int next = 0;
    for (Store store : stores) {
      ids[next++] = store.type().id();
    }
    return Signature.of(ids);
  }
}
