package dev.furrow;

/**
 * One field of one component, for every row of a {@link Chunk}. A row outside {@code 0 <= row <
 * chunk.size()} throws {@link IndexOutOfBoundsException}. Setting needs the component to be named
 * in {@link ChunkSpec#writes}, and does not call its constructor. A column expires with its chunk.
 */
public interface Column {
  /** A column of {@code float}. */
  interface OfFloat extends Column {
    /** Returns the value in a row. */
    float get(int row);

    /** Replaces the value in a row. */
    void set(int row, float value);
  }

  /** A column of {@code double}. */
  interface OfDouble extends Column {
    /** Returns the value in a row. */
    double get(int row);

    /** Replaces the value in a row. */
    void set(int row, double value);
  }

  /** A column of {@code int}. */
  interface OfInt extends Column {
    /** Returns the value in a row. */
    int get(int row);

    /** Replaces the value in a row. */
    void set(int row, int value);
  }

  /** A column of {@code long}. */
  interface OfLong extends Column {
    /** Returns the value in a row. */
    long get(int row);

    /** Replaces the value in a row. */
    void set(int row, long value);
  }

  /** A column of {@code short}. */
  interface OfShort extends Column {
    /** Returns the value in a row. */
    short get(int row);

    /** Replaces the value in a row. */
    void set(int row, short value);
  }

  /** A column of {@code char}. */
  interface OfChar extends Column {
    /** Returns the value in a row. */
    char get(int row);

    /** Replaces the value in a row. */
    void set(int row, char value);
  }

  /** A column of {@code byte}. */
  interface OfByte extends Column {
    /** Returns the value in a row. */
    byte get(int row);

    /** Replaces the value in a row. */
    void set(int row, byte value);
  }

  /** A column of {@code boolean}. */
  interface OfBoolean extends Column {
    /** Returns the value in a row. */
    boolean get(int row);

    /** Replaces the value in a row. */
    void set(int row, boolean value);
  }
}
