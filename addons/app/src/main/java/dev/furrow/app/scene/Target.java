package dev.furrow.app.scene;

import dev.furrow.Entity;

/** The entity that a name was found to stand for. */
sealed interface Target {
  /** Handles for checking values before any entity exists. Different targets get different ones. */
  Handles STAND_INS =
      new Handles() {
        @Override
        public Entity inner(int index) {
          return new Entity((-1L << 32) | index);
        }

        @Override
        public Entity outer(String name) {
          return new Entity((-2L << 32) | (name.hashCode() & Integer.MAX_VALUE));
        }
      };

  Entity handle(Handles handles);

  /** An entity of this file. */
  record Inner(int index) implements Target {
    @Override
    public Entity handle(Handles handles) {
      return handles.inner(index);
    }
  }

  /** An entity of a scene that was loaded before. */
  record Outer(String name) implements Target {
    @Override
    public Entity handle(Handles handles) {
      return handles.outer(name);
    }
  }
}
