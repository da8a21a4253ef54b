package dev.furrow.storage;

import dev.furrow.Bundle;
import java.util.function.IntFunction;

/**
 * Takes the values out of one bundle class. {@link PackerCompiler} makes a subclass for each, which
 * all worlds share. {@code stores} has one store for each of the bundle's components. The caller
 * stamps what is written.
 */
abstract class Packer {
  /** Writes one word for each field, or refuses a null. */
  abstract void pack(Bundle bundle, long[] words, int at);

  /** Stores what {@link #pack} wrote in a row. */
  abstract void unpack(Store[] stores, int chunk, int row, long[] words, int at);

  /** Unpacks values that are {@code stride} words apart into a range of rows. */
  abstract void unpackRun(
      Store[] stores, int chunk, int from, int to, long[] words, int at, int stride);

  /**
   * Stores {@code source.apply(row + shift)} in each row of a range, and returns the row at which
   * it stopped. It stops early at a value of another class, which it hands to {@code spawn}.
   */
  abstract int fill(
      Store[] stores,
      int chunk,
      int from,
      int to,
      IntFunction<? extends Bundle> source,
      int shift,
      BulkSpawn spawn);
}
