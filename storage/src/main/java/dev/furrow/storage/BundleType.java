package dev.furrow.storage;

import static java.util.Objects.requireNonNull;

import dev.furrow.archetype.Archetype;
import dev.furrow.archetype.BundleLayout;
import dev.furrow.archetype.TypeSet;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A bundle class, or a component class, as one world knows it. */
public final class BundleType {
  final int id;
  final Class<?> type;
  final TypeSet types;
  final Store[] stores;

  /** Whether a value fits in words, and so has a {@link Packer}. */
  final boolean packable;

  // Whether the change needs no observer, default or comparison, and so no records.
  boolean plainSpawn;
  boolean plainSet;
  boolean plainRemove;

  private final @Nullable Packer packer;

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
    this.packable = layout.isPackable();
    this.packer = packable ? PackerCompiler.packerOf(layout.type()) : null;
    this.words = layout.fields().size();

    this.mask = types.signature().ids().mapToLong(bit -> 1L << bit).reduce(0, (a, b) -> a | b);
    review();
  }

  /** Works out again which changes are plain. */
  void review() {
    boolean unobserved = packable;
    boolean complete = true;
    boolean unwatched = true;
    boolean unneeded = true;
    for (Store store : stores) {
      unobserved &= store.observations.length == 0;
      unwatched &= !store.isWatched();
      unneeded &= !store.isRequired;
      for (Class<?> required : store.requires) {
        complete &= Arrays.stream(stores).anyMatch(s -> s.layout().type() == required);
      }
    }
    plainSpawn = unobserved && complete;
    plainSet = plainSpawn && unwatched;
    plainRemove = unobserved && unneeded;
  }

  boolean has(Store store) {
    return types.signature().contains(store.type().id());
  }

  Packer packer() {
    return requireNonNull(packer);
  }

  public boolean isPackable() {
    return packable;
  }

  public int id() {
    return id;
  }

  public int words() {
    return words;
  }
}
