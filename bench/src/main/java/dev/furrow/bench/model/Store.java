package dev.furrow.bench.model;

/** A population whose entities are also changed and read, through their handles. */
public interface Store extends Heatable {
  /** Sets aside the handles at these indexes, in this order, for the calls below. */
  void choose(int[] indexes);

  /** Adds {@code Heat} to the chosen entities, as one batch where the library has batches. */
  void addHeatToChosen();

  /** Removes {@code Heat} from the chosen entities, in the same way. */
  void removeHeatFromChosen();

  /** Gets each chosen entity's position, and returns the sum of all their coordinates. */
  float readChosen();

  /** Does the same, as one batch where the library has batches. */
  default float gatherChosen() {
    return readChosen();
  }
}
