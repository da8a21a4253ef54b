package dev.furrow.storage;

import dev.furrow.Bundle;

/**
 * Takes the values out of one packable bundle class. {@link PackerCompiler} makes a subclass for
 * each, which all worlds share. {@code stores} has one store for each of the bundle's components.
 *
 * <p>Users' direct calls inline down to the first three methods, which hand a record's fields to
 * code that stays out of line. If those calls grew too big for the JIT to inline in turn, it would
 * have to allocate their records and handles.
 */
abstract class Packer {
  /** Returns the new entity's handle. */
  abstract long spawn(Rows rows, BundleType type, Bundle bundle);

  /** Returns false if the entity is dead. */
  abstract boolean set(Rows rows, BundleType type, long handle, Bundle bundle);

  boolean remove(Rows rows, BundleType type, long handle) {
    return rows.remove(handle, type);
  }

  /** Writes one word for each field, or refuses a null. */
  abstract void pack(Bundle bundle, long[] words, int at);

  /** Builds the bundle that {@link #pack} took apart. */
  abstract Bundle rebuild(long[] words, int at);

  /** Stores what {@link #pack} wrote in a row. */
  abstract void unpack(Store[] stores, int location, long[] words, int at);

  /** Unpacks values that are {@code stride} words apart into a range of rows. */
  abstract void unpackRun(
      Store[] stores, int chunk, int from, int to, long[] words, int at, int stride);
}
