package dev.furrow.bench.model;

/**
 * A world with no systems, changed from outside through handles. It starts empty. Each call leaves
 * nothing deferred, and all but those on chosen entities go in the order of creation.
 */
public interface Store extends Side {
  /** Creates the entities one at a time, and keeps their handles. */
  void create();

  /** Creates the entities the fastest way that the library has, and keeps their handles. */
  default void createBulk() {
    create();
  }

  /** Destroys the entities one at a time. */
  void destroy();

  /** Adds {@code Heat} to the entities one at a time. */
  void addHeat();

  /** Removes {@code Heat} from the entities one at a time. */
  void removeHeat();

  /** Sets aside the handles at these indexes, in this order, for the calls below. */
  void choose(int[] indexes);

  /** Adds {@code Heat} to the chosen entities, as one batch where the library has batches. */
  void addHeatToChosen();

  /** Removes {@code Heat} from the chosen entities, in the same way. */
  void removeHeatFromChosen();

  /** Gets each chosen entity's position, and returns the sum of all their coordinates. */
  float readChosen();
}
