package dev.furrow.query.kernel;

import dev.furrow.query.bytecode.Bytecode;
import dev.furrow.query.bytecode.Obstacle;
import dev.furrow.query.bytecode.RowFunction;
import dev.furrow.query.kernel.graph.Graph;
import dev.furrow.query.kernel.lift.Lifter;
import dev.furrow.query.purity.Purity;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that the compiler made of one function, for captured values of given classes. */
public final class Kernel {
  private final RowFunction function;
  private final @Nullable String sideEffect;
  private final @Nullable String notLifted;
  final @Nullable LiftedLoops lifted;
  private volatile @Nullable CalledLoop called;

  /**
   * @param captured the exact class of each captured value, with {@code Void} for a null
   */
  public Kernel(RowFunction function, List<Class<?>> captured) {
    Bytecode bytecode = new Bytecode();
    this.function = function;
    this.sideEffect = Purity.sideEffect(function.user(), captured, function.reads(), bytecode);
    String obstacle = sideEffect;
    LiftedLoops loops = null;
    if (obstacle == null) {
      try {
        Graph graph = new Graph();
        loops = new LiftedLoops(function, graph, Lifter.lift(function, captured, graph, bytecode));
      } catch (Obstacle e) {
        obstacle = e.reason();
      }
    }
    this.lifted = loops;
    this.notLifted = obstacle;
  }

  public RowFunction function() {
    return function;
  }

  /** Returns why the function may not run in parallel, or null if it may. */
  public @Nullable String sideEffect() {
    return sideEffect;
  }

  /** Returns why the function has no vector loop on any JVM, or null if it has one. */
  public @Nullable String vectorObstacle() {
    return lifted == null ? notLifted : lifted.vectorObstacle;
  }

  /** Most lifted functions never need this loop, so it is made on first use. */
  CalledLoop called() {
    CalledLoop loop = called;
    return loop != null ? loop : compileCalled();
  }

  private synchronized CalledLoop compileCalled() {
    CalledLoop loop = called;
    if (loop == null) {
      loop = CalledLoopCompiler.compile(function);
      called = loop;
    }
    return loop;
  }
}
