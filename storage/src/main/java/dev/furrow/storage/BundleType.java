package dev.furrow.storage;

import dev.furrow.archetype.Archetype;
import dev.furrow.archetype.BundleLayout;
import dev.furrow.archetype.TypeSet;
import org.jspecify.annotations.Nullable;

/** A bundle class, or a component class, as one world knows it. */
public final class BundleType {
  final int id;
  final Class<?> type;
  final TypeSet types;
  final Store[] stores;
  final Packer packer;

  /** The words that a packed value takes. */
  final int words;

  /** Bit {@code id % 64} of each type: bundles whose masks are apart share no type. */
  final long mask;

  // Changes come in runs, so Tables remembers here the last edge that it took in each direction.
  @Nullable Table addedTo;
  @Nullable Table afterAdding;
  @Nullable Table removedFrom;
  @Nullable Table afterRemoving;

  // The same for a call with several parts, whose steps on the way need no tables.
  @Nullable Archetype passedFrom;
  @Nullable Archetype passedTo;

  /** The table of these types alone. */
  @Nullable Table alone;

  BundleType(int id, BundleLayout layout, TypeSet types, Store[] stores) {
    this.id = id;
    this.type = layout.type();
    this.types = types;
    this.stores = stores;
    this.packer = PackerCompiler.packerOf(layout.type());
    this.words = layout.fields().size();

    this.mask = types.signature().ids().mapToLong(bit -> 1L << bit).reduce(0, (a, b) -> a | b);
  }

  public int id() {
    return id;
  }

  public int words() {
    return words;
  }
}
