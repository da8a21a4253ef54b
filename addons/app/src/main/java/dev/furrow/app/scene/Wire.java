package dev.furrow.app.scene;

import dev.furrow.Edit;
import dev.furrow.Entity;

/** Work that needs other entities' handles: a link, or a component that names an entity. */
public interface Wire {
  /** Does the work for the entity that has this wire. Every entity of the scene must exist. */
  void connect(Entity self, Handles handles, Edit edit);
}
