package dev.furrow.query.kernel.graph;

import org.jspecify.annotations.Nullable;

/** How many rows a program's vectors hold, and so what it must do lane by lane. */
public record Lanes(int count, int vectorBits) {
  public static Lanes of(Program program, int vectorBits) {
    return new Lanes(vectorBits / (program.isWide() ? Long.SIZE : Integer.SIZE), vectorBits);
  }

  /** Returns whether the width of vectors decides what a program does lane by lane. */
  public static boolean dependOnWidth(Program program) {
    return program.nodes().stream().anyMatch(Lanes::convertsLongs);
  }

  /** Returns whether a node has no exact vector form here. */
  public boolean lacks(Node node) {
    return nameOfScalar(node) != null || (vectorBits < 512 && convertsLongs(node));
  }

  /** Returns what to call a node that has no vector form on any CPU, or null. */
  public static @Nullable String nameOfScalar(Node node) {
    return switch (node.op()) {
      case CALL, CALL_IF -> ((Callee) node.detail()).name();
      case GATHER -> "Lookup";
      case REM -> "%";
      case DIV -> node.type() == Type.LONG ? "long division" : null;
      case SELECT -> node.type() == Type.REFERENCE ? "a choice of objects" : null;
      default -> null;
    };
  }

  /** Before AVX-512, x86 has no such instruction, and the JIT would box the whole loop. */
  private static boolean convertsLongs(Node node) {
    return node.op() == Op.CONVERT
        && (node.type() == Type.LONG || node.input(0).type() == Type.LONG)
        && node.type().isIntegral() != node.input(0).type().isIntegral();
  }
}
