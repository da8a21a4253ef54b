package dev.furrow.storage;

import org.jspecify.annotations.Nullable;

/**
 * Something that goes with rows, beside their blocks: references, bits, lists. A table with none
 * pays one test for each change. An unused row is always clean.
 */
abstract class RowState {
  /** The type whose rows it follows, or null if it follows every entity. */
  final @Nullable Store owner;

  RowState(@Nullable Store owner) {
    this.owner = owner;
  }

  /** Tells a chunk's states that rows have come from a table, or with none, been spawned. */
  static void arrive(@Nullable Table source, TableChunk chunk, int from, int to) {
    for (RowState state : chunk.table.states) {
      if (source == null || !state.isIn(source)) {
        state.gain(chunk, from, to);
      }
    }
  }

  /** Tells a table's states that an entity has left a row, before the values there change. */
  static void vacate(Table table, long handle, int location, int movedTo, int filler) {
    for (RowState state : table.states) {
      if (state.owner == null ? movedTo >= 0 : state.owner.blockAt(movedTo) != null) {
        state.carry(location, movedTo);
      } else {
        state.drop(location, handle);
      }
      if (filler != location) {
        state.carry(filler, location);
      }
    }
  }

  /** Tells a chunk's states that all its entities are going to a table, or with none, dying. */
  static void dropAll(TableChunk chunk, @Nullable Table target) {
    for (RowState state : chunk.table.states) {
      if (target == null || !state.isIn(target)) {
        for (int row = 0; row < chunk.count; row++) {
          state.drop(chunk.location(row), chunk.handle(row));
        }
      }
    }
  }

  final boolean isIn(Table table) {
    return owner == null || table.has(owner);
  }

  /** The entities in some clean rows have just gained the owner. */
  void gain(TableChunk chunk, int from, int to) {}

  /** An entity moves to a clean row, and must leave its old one clean. */
  void carry(int from, int to) {}

  /** An entity loses the owner, and must leave its row clean. */
  abstract void drop(int location, long handle);

  boolean isClean(int location) {
    return true;
  }
}
