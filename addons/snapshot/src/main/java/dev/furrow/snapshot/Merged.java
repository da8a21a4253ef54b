package dev.furrow.snapshot;

import static java.util.Objects.requireNonNull;

import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.Transient;

/** The entities that a {@linkplain Snapshots#merge merge} has added to a world. Immutable. */
@Transient
public final class Merged {
  private final Numbering saved;
  private final Entities entities;

  Merged(Numbering saved, Entities entities) {
    this.saved = saved;
    this.entities = entities;
  }

  /** Returns the new entities, in the file's order. */
  public Entities entities() {
    return entities;
  }

  /**
   * Returns the new entity for a handle of the world that was saved, or {@link Entity#NONE} if the
   * file did not have that entity.
   */
  public Entity get(Entity saved) {
    int position =
        this.saved.of(
            requireNonNull(saved, "The entity is null. For no entity, pass Entity.NONE.").bits());
    return position < 0 ? Entity.NONE : entities.get(position);
  }

  @Override
  public String toString() {
    return "Merged[" + entities + "]";
  }
}
