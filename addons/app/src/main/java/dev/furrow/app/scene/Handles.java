package dev.furrow.app.scene;

import dev.furrow.Entity;

/** The entities that a scene's names stand for. */
public interface Handles {
  /** Returns the entity that was spawned for an index of the scene. */
  Entity inner(int index);

  /** Returns the one entity with this name in the scenes that were loaded before. */
  Entity outer(String name);
}
