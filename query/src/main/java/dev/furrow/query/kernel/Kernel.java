package dev.furrow.query.kernel;

import dev.furrow.query.bytecode.Bytecode;
import dev.furrow.query.bytecode.Obstacle;
import dev.furrow.query.bytecode.RowFunction;
import dev.furrow.query.kernel.CalledLoop.Walk;
import dev.furrow.query.kernel.graph.Graph;
import dev.furrow.query.kernel.lift.Lifter;
import dev.furrow.query.purity.Purity;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** All that the compiler made of one function, for captured values of given classes. */
public final class Kernel {
  /** Each doubles the number of loops. */
  private static final int MOST_OPTIONALS_LIFTED = 4;

  /** The positions of the optional parameters. */
  final List<Integer> optionals;

  /** The function for each set of absent optionals, by their bits; none unless all of them lift. */
  final List<LiftedFunction> lifted;

  private final RowFunction function;
  private final @Nullable String sideEffect;
  private final @Nullable String vectorObstacle;
  private final AtomicReferenceArray<@Nullable CalledLoop> called =
      new AtomicReferenceArray<>(2 * Walk.values().length);

  /**
   * @param captured the exact class of each captured value, with {@code Void} for a null
   */
  public Kernel(RowFunction function, List<Class<?>> captured) {
    Bytecode bytecode = new Bytecode();
    this.function = function;
    this.optionals = function.optionals();
    this.sideEffect = Purity.sideEffect(function.user(), captured, function.reads(), bytecode);
    String obstacle = sideEffect;
    List<LiftedFunction> cases = List.of();
    if (obstacle == null) {
      try {
        cases = lift(captured, bytecode);
      } catch (Obstacle e) {
        obstacle = e.reason();
      }
    }

    this.lifted = cases;
    this.vectorObstacle = obstacle;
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
    return vectorObstacle;
  }

  /** Returns the names of what its vector loop does lane by lane. */
  public List<String> laneByLane() {
    return lifted.stream().flatMap(each -> each.laneByLane.stream()).distinct().toList();
  }

  /** Most lifted functions never need these loops, so each is made on first use. */
  @SuppressWarnings("EnumOrdinal")
  CalledLoop called(Walk walk, boolean tracked) {
    int form = walk.ordinal() * 2 + (tracked ? 1 : 0);
    CalledLoop loop = called.get(form);
    return loop != null ? loop : compileCalled(form, walk, tracked);
  }

  private synchronized CalledLoop compileCalled(int form, Walk walk, boolean tracked) {
    CalledLoop loop = called.get(form);
    if (loop == null) {
      loop = CalledLoopCompiler.compile(function, walk, tracked);
      called.set(form, loop);
    }
    return loop;
  }

  private List<LiftedFunction> lift(List<Class<?>> captured, Bytecode bytecode) {
    if (optionals.size() > MOST_OPTIONALS_LIFTED) {
      throw new Obstacle("it has more than " + MOST_OPTIONALS_LIFTED + " optional components");
    }
    List<LiftedFunction> cases = new ArrayList<>();
    for (int bits = 0; bits < 1 << optionals.size(); bits++) {
      Set<Integer> absent = new HashSet<>();
      for (int i = 0; i < optionals.size(); i++) {
        if ((bits & 1 << i) != 0) {
          absent.add(optionals.get(i));
        }
      }
      Graph graph = new Graph();
      cases.add(
          new LiftedFunction(
              function, graph, Lifter.lift(function, captured, absent, graph, bytecode)));
    }
    return List.copyOf(cases);
  }
}
