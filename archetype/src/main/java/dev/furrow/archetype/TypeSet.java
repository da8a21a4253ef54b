package dev.furrow.archetype;

import org.jspecify.annotations.Nullable;

/**
 * Types that are added or removed together: the label on an edge of the archetype graph.
 *
 * <p>Changes come in runs, so it remembers the last edge that it took in each direction.
 */
public final class TypeSet {
  final int id;
  private final Signature signature;

  @Nullable Archetype addedTo;
  Archetype afterAdding;
  @Nullable Archetype removedFrom;
  Archetype afterRemoving;

  TypeSet(int id, Signature signature, Archetype root) {
    this.id = id;
    this.signature = signature;
    this.afterAdding = root;
    this.afterRemoving = root;
  }

  public Signature signature() {
    return signature;
  }
}
