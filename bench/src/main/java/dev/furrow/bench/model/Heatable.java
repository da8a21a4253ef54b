package dev.furrow.bench.model;

/** A population whose entities gain and lose a third component, {@code Heat}. */
public interface Heatable extends Population {
  /** Adds {@code Heat} to the entities one at a time, in the order of their creation. */
  void addHeat();

  /** Removes {@code Heat} from the entities one at a time, in the order of their creation. */
  void removeHeat();

  /** Adds {@code Heat} to the entities the fastest way that the library has. */
  default void addHeatBulk() {
    addHeat();
  }

  /** Removes {@code Heat} from the entities in the same way. */
  default void removeHeatBulk() {
    removeHeat();
  }

  /** Hides each entity's {@code Heat} from queries, by removing it where there is no other way. */
  default void disableHeat() {
    removeHeat();
  }

  /** Undoes {@link #disableHeat}. */
  default void enableHeat() {
    addHeat();
  }
}
