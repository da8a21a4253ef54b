package dev.furrow.query.kernel.lift;

import dev.furrow.query.bytecode.MethodBody;
import java.lang.classfile.instruction.BranchInstruction;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Decides when one call of a method has gone round a loop often enough. */
final class Unrolling {
  /** What {@link #jump} is given for a return. */
  static final int RETURN = Integer.MAX_VALUE;

  /** A loop with a constant bound that some rows leave early gets at least this many turns. */
  private static final int COUNTED_TURNS = 16;

  /** Why the rows that would go round again are left to the user's method. */
  enum Cut {
    NONE,
    /** Most rows should have left by now, although the loop has a constant bound. */
    COUNTED,
    UNCOUNTED
  }

  private static final class Loop {
    int end;
    int turns;
    boolean counted;
    boolean left;
  }

  private final int turns;

  /** By the offsets that they start at. */
  private final NavigableMap<Integer, Loop> loops = new TreeMap<>();

  Unrolling(MethodBody method, int turns) {
    this.turns = turns;
    method
        .instructions()
        .forEach((at, instruction) -> {
          if (instruction instanceof BranchInstruction branch
              && method.offsetOf(branch.target()) <= at) {
            loops.computeIfAbsent(method.offsetOf(branch.target()), _ -> new Loop()).end = at;
          }
        });
  }

  /** Notes a branch that goes the same way for all rows. */
  void constantBranch(int at, int target) {
    for (Loop loop : loops.headMap(at, true).values()) {
      loop.counted |= at == loop.end || (at < loop.end && target > loop.end);
    }
  }

  /** Notes that some rows go from one offset to another. */
  Cut jump(int from, int to) {
    for (Loop loop : loops.headMap(from, true).values()) {
      loop.left |= from <= loop.end && to > loop.end;
    }
    Loop loop = loops.get(to);
    if (loop != null && from < to) {
      loop.turns = 0;
      loop.counted = false;
      loop.left = false;
    } else if (loop != null && ++loop.turns > turns) {
      return !loop.counted
          ? Cut.UNCOUNTED
          : loop.left && loop.turns > COUNTED_TURNS ? Cut.COUNTED : Cut.NONE;
    }
    return Cut.NONE;
  }
}
