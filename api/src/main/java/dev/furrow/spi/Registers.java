package dev.furrow.spi;

import dev.furrow.Component;

/**
 * Plain fields that hold one entity's values of some types, each type in a numbered slot. Code that
 * only gets and sets them is small enough for the JIT to inline anywhere, and allocates no record.
 * One thread may use an instance, and its class serves only the caller of {@link
 * Host#compileRegisters}.
 */
public interface Registers {
  /** The most types that there can be. */
  int MAX_SLOTS = Integer.SIZE;

  /** The most fields that those can have. */
  int MAX_FIELDS = 128;

  /** Returns a type's slot, or -1. For a class literal, the JIT makes that a constant. */
  int slotOf(Class<?> type);

  /** Builds the value in a slot. */
  Component get(int slot);

  /** Takes a value apart into its slot, or refuses a null that cannot be stored. */
  void set(int slot, Component value);

  /** Fills a slot from an entity. Returns false if that is dead or lacks the type. */
  boolean load(int slot, long handle);

  /**
   * Replaces an entity's value from a slot, inside a sequential system. Returns false, and does
   * nothing, unless it has the type and that {@link StoredType#isPlain}.
   */
  boolean store(int slot, long handle);

  /**
   * For each of a range of rows, which is not empty: fills new registers, calls their visitor, and
   * stores what it has set. Any thread that holds the chunk may call it. Returns the row that it
   * stopped at.
   */
  int visit(int chunk, int from, int to, Visitor.Source source) throws RowFailure;

  /**
   * Stores what a visitor has set so far. It must then stop the visit, and may {@link #load} and
   * {@link #store}.
   */
  void flush(long handle);

  /** Returns whether a visitor may set a slot. */
  boolean isWritable(int slot);

  /** Returns whether the chunk that these registers are visiting has a slot's type. */
  boolean isPresent(int slot);

  /** What is done for each row. */
  interface Visitor {
    /**
     * Takes the row, whose values are in the registers. Returns false to stop, and store nothing.
     */
    boolean visit(int row) throws Exception;

    /** Called if that has thrown. */
    void fail();

    /** Makes a visitor for each call, so that the JIT can keep both in the CPU's registers. */
    interface Source {
      /** Returns a new visitor. */
      Visitor visitorFor(Registers registers, int chunk);
    }
  }
}
