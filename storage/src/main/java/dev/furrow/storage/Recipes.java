package dev.furrow.storage;

import static dev.furrow.spi.Internals.INTERNALS;
import static java.util.Objects.requireNonNull;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Prefab;
import dev.furrow.SpawnedAs;
import dev.furrow.spi.PrefabDefinition.Step;
import dev.furrow.storage.Parts.Part;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns prefabs into one world's parts, and remembers the latest. Any thread may call it. */
public final class Recipes {
  private static final int RECENT = 256;

  private record Recipe(Prefab prefab, Parts parts) {}

  private final Catalog catalog;

  /** Threads may race on it, since a recipe is immutable. */
  private final @Nullable Recipe[] recent = new Recipe[RECENT];

  Recipes(Catalog catalog) {
    this.catalog = catalog;
  }

  /** Returns a prefab's own components, or throws with the reason that they cannot be stored. */
  public Parts partsOf(Prefab prefab) {
    requireNonNull(prefab, "The prefab is null. Make one with Prefab.of().");
    int at = System.identityHashCode(prefab) & (RECENT - 1);
    Recipe recipe = recent[at];
    if (recipe == null || !recipe.prefab.equals(prefab)) {
      recipe = new Recipe(prefab, follow(prefab));
      recent[at] = recipe;
    }
    return recipe.parts;
  }

  private Parts follow(Prefab prefab) {
    Parts parts = Parts.NONE;
    for (Step step : INTERNALS.definitionOf(prefab).steps()) {
      parts =
          switch (step) {
            case Step.Values(var values) ->
                parts.plus(Parts.of(catalog, values.toArray(new Bundle[0])));
            case Step.Made(var type, var maker) -> parts.plus(made(catalog.store(type), maker));
            case Step.Omitted(var type) -> parts.without(catalog.store(type));
          };
    }
    parts.refuseSharing("In prefab " + prefab + ", give it with withNew()");
    return parts.plus(Parts.of(catalog, new SpawnedAs(prefab)));
  }

  private static Parts made(Store store, Supplier<? extends Component> maker) {
    if (store.links != null) {
      throw store.noValue();
    }
    return new Parts(new Part(store, maker));
  }
}
