package dev.furrow.bench.model;

/** A population whose entities are also changed and read, through their handles. */
public interface Store extends Population {
  /** Adds {@code Heat} to the entities one at a time, in the order of their creation. */
  void addHeat();

  /** Removes {@code Heat} from the entities one at a time, in the order of their creation. */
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
