package dev.furrow.query.kernel.graph;

/** How much the JIT compiles well in one loop, in operations. */
public enum Budget {
  /** Arithmetic is cheap to compile, and each access to memory is not. */
  SCALAR(480, 400, 8, 1),
  /** Much more, and the JIT boxes vectors. */
  VECTOR(128, 80, 2, Rounding.OPERATIONS),
  /** For a loop that it boxed even so. */
  FINE(0, 40, 2, Rounding.OPERATIONS),
  FINEST(0, 16, 2, Rounding.OPERATIONS);

  /** For each part of a program that has to be cut. */
  final int stage;

  private final int whole;
  private final int access;
  private final int rounding;

  Budget(int whole, int stage, int access, int rounding) {
    this.whole = whole;
    this.stage = stage;
    this.access = access;
    this.rounding = rounding;
  }

  int storesAStage() {
    return Math.min(24, stage / 4);
  }

  boolean holdsWhole(Program program) {
    return program.nodes().stream().mapToInt(this::of).sum() + program.stores().size() * access
        <= whole;
  }

  int of(Node node) {
    return switch (node.op()) {
      case FLOOR, RINT -> rounding;
      case COLUMN, GATHER, CALL, CALL_IF -> access;
      default -> 1;
    };
  }

  /** Returns what it takes to fetch or keep a value. A mask must be converted too. */
  int transfer(Node node) {
    return !node.varies() ? 1 : node.type() == Type.MASK ? access + 1 : access;
  }
}
