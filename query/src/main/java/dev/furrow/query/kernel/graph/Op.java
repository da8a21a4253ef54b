package dev.furrow.query.kernel.graph;

/** What a node computes. Each means exactly what the Java operator or Math method does. */
public enum Op {
  /** Its detail is the Number, or for a mask the Boolean. */
  CONSTANT,
  /** A row's value in the {@link ColumnRef} that is its detail. */
  COLUMN,
  /** Whether a row is one of those that the system visits. */
  CHOSEN,
  /**
   * An object that the function is given, by its position: a parameter, or with the bits flipped, a
   * captured value.
   */
  ARGUMENT,
  /** A value worked out before the loop, by its index. */
  UNIFORM,
  /** Calls the {@link Callee} that is its detail. */
  CALL,
  /** The same if its first input, a mask, is set; else it gives zero or null. */
  CALL_IF,
  /** Takes a block and a location, and reads the {@link Gather} that is its detail. */
  GATHER,
  ADD,
  SUB,
  MUL,
  DIV,
  REM,
  NEG,
  ABS,
  MIN,
  MAX,
  SQRT,
  FLOOR,
  RINT,
  FMA,
  AND,
  OR,
  XOR,
  /** In all three shifts, the distance has the type of the value. */
  SHL,
  SHR,
  USHR,
  CONVERT,
  /** The same bits, as another type of the same width. */
  BITS,
  EQ,
  LT,
  LE,
  NOT,
  /** Takes a mask, the value where it is set, and the value where it is not. */
  SELECT
}
