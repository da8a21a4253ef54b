package dev.furrow.app;

import dev.furrow.Prefab;

/**
 * Marks a class, or an enum, as a source of prefabs. An {@link App} makes one object of the class,
 * or takes each constant, and registers its prefab, which scene files can then name as a preset.
 */
public interface EntityType {
  /** Returns the prefab. It is asked once in each start. */
  Prefab prefab();
}
