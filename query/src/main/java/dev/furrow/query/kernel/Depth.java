package dev.furrow.query.kernel;

import java.util.List;

/**
 * Chooses how far one system's loops and recursions are unrolled, by how many rows escape. Every
 * depth gives the same results, so threads may lose each other's counts.
 */
final class Depth {
  static final List<Integer> TURNS = List.of(2, 6, 16, 40);

  private static final int ROWS_TO_JUDGE = 4_096;
  private static final double FEW = 0.125;

  private final Kernel kernel;
  private long rows;
  private long escaped;
  private int level;
  private boolean settled;

  /** The share of rows that escaped at the first level. */
  private double firstShare;

  Depth(Kernel kernel) {
    this.kernel = kernel;
    this.settled = true;
    for (LiftedFunction each : kernel.lifted) {
      settled &= !each.cutShort;
    }
  }

  void count(int rows, int escaped) {
    if (!settled) {
      this.rows += rows;
      this.escaped += escaped;
    }
  }

  /** Returns the position in {@link #TURNS} to use next. */
  int next() {
    if (!settled && rows >= ROWS_TO_JUDGE) {
      double share = (double) escaped / (double) rows;
      rows = 0;
      escaped = 0;
      firstShare = level == 0 ? share : firstShare;
      if (share > FEW && level + 1 < TURNS.size() && !kernel.lifted(level + 1).isEmpty()) {
        level++;
      } else if (share > FEW) {
        // If going deeper did not help, they escape for another reason.
        level = share > firstShare / 2 ? 0 : level;
        settled = true;
      }
    }
    return level;
  }
}
