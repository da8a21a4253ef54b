package dev.furrow.query.kernel;

import dev.furrow.query.bytecode.RowFunction;
import dev.furrow.query.kernel.graph.Graph;
import dev.furrow.query.kernel.graph.Guarding;
import dev.furrow.query.kernel.graph.Hoisting;
import dev.furrow.query.kernel.graph.Lanes;
import dev.furrow.query.kernel.graph.Program;
import dev.furrow.query.kernel.lift.Lifter.Lifted;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** A lifted function, whose loops are made in each form on first need. Thread-safe. */
final class LiftedFunction {
  final Prelude[] preludes;
  final int uniforms;

  // As in Lifted.
  final boolean cutShort;
  final @Nullable String unbounded;

  /** The names of what it does lane by lane. */
  final List<String> laneByLane;

  private final RowFunction function;
  private final Graph graph;
  private final Program loop;
  private final AtomicReferenceArray<@Nullable LiftedLoops> forms = new AtomicReferenceArray<>(4);

  LiftedFunction(RowFunction function, Graph graph, Lifted lifted) {
    Hoisting hoisted = Hoisting.of(graph, lifted.program());
    this.cutShort = lifted.cutShort();
    this.unbounded = lifted.unbounded();
    this.function = function;
    this.graph = graph;
    this.loop = hoisted.loop();
    PreludeCompiler.Compiled prelude =
        PreludeCompiler.compile(function, hoisted.uniforms(), lifted.checks());
    this.preludes = prelude.parts().toArray(new Prelude[0]);
    this.uniforms = prelude.values();
    this.laneByLane =
        loop.nodes().stream().map(Lanes::nameOfScalar).filter(Objects::nonNull).distinct().toList();
  }

  /**
   * @param masked whether to write only the rows in the workspace's mask
   * @param tracked whether to mark the rows in which each written component changes
   */
  LiftedLoops loops(boolean masked, boolean tracked) {
    int form = (masked ? 1 : 0) + (tracked ? 2 : 0);
    LiftedLoops loops = forms.get(form);
    return loops != null ? loops : compile(form, masked, tracked);
  }

  /** Returns the loops that are neither masked nor tracked, if they have been made. */
  @Nullable LiftedLoops existing() {
    return forms.get(0);
  }

  private synchronized LiftedLoops compile(int form, boolean masked, boolean tracked) {
    LiftedLoops loops = forms.get(form);
    if (loops == null) {
      Program program = masked ? Guarding.masked(graph, loop) : loop;
      if (tracked) {
        List<Integer> written = function.results().stream().map(function.slots()::indexOf).toList();
        program = Guarding.tracked(graph, program, written);
      }
      loops = new LiftedLoops(function, program, uniforms);
      forms.set(form, loops);
    }
    return loops;
  }
}
