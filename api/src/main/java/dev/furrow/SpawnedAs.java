package dev.furrow;

import static java.util.Objects.requireNonNull;

/** The component that says which prefab an entity came from: its entity type. */
public record SpawnedAs(Prefab prefab) implements Component {
  /** Refuses a null. */
  public SpawnedAs {
    requireNonNull(prefab, "The prefab is null. Make one with Prefab.of().");
  }
}
