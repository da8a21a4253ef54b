package dev.furrow.scheduler;

import static dev.furrow.spi.Internals.INTERNALS;

import dev.furrow.SystemSpec;
import dev.furrow.query.Binder;
import dev.furrow.query.Body;
import dev.furrow.query.ChunksBody;
import dev.furrow.query.Condition;
import dev.furrow.query.RowsBody;
import dev.furrow.query.kernel.KernelRun;
import dev.furrow.spi.SystemDefinition;
import dev.furrow.spi.SystemDefinition.Option;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A system in one world. */
final class BoundSystem extends Member {
  /** On what grounds a system may run beside others. */
  enum Trust {
    /** Its bytecode shows no side effect. */
    PROVEN,
    /** It has side effects, and the user said {@code parallel()}. */
    VOUCHED,
    /** It runs alone, on the calling thread. */
    NONE
  }

  final SystemDefinition definition;
  final Body body;
  final Trust trust;
  final Cost cost = new Cost();

  /** Whether its conditions could see what an earlier system does, and so wait for all of them. */
  final boolean asksAlone;

  /** Whether its commands must be preceded by all those that are pending. */
  final boolean syncs;

  /** What destroys its object, if it has one. */
  @Nullable Runnable destroy;

  /** Whether it is a start-up system that has had its run. */
  boolean spent;

  /** Binds a system, or throws if it is ill-formed or is not what it requires. */
  BoundSystem(SystemDefinition definition, Binder binder) {
    super(Binder.nameOf(definition), definition.placement(), binder);
    this.definition = definition;
    this.body = binder.bind(definition);
    this.syncs = isSyncPoint() || body.isSequential();
    boolean vouched = definition.options().contains(Option.PARALLEL) && !syncs;
    this.trust = body.sideEffect() == null ? Trust.PROVEN : vouched ? Trust.VOUCHED : Trust.NONE;
    boolean pure = trust == Trust.PROVEN;
    for (Condition condition : conditions) {
      pure &= condition.isPure();
    }
    this.asksAlone = !conditions.isEmpty() && !pure;
    if (trust == Trust.NONE && definition.options().contains(Option.REQUIRE_PARALLEL)) {
      throw unmet("requireParallel(), but is serial: " + body.sideEffect());
    }
    if (definition.options().contains(Option.REQUIRE_VECTOR)) {
      KernelRun loops = body.loops();
      String obstacle =
          body.sideEffect() != null
              ? body.sideEffect()
              : loops != null ? loops.kernel().vectorObstacle() : whyNoLoops();
      obstacle = obstacle != null || loops == null ? obstacle : loops.kernel().unbounded();
      if (obstacle != null) {
        throw unmet("requireVector(), but does not compile to SIMD: " + obstacle);
      }
    }
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Lambdas on one line have one name.
  boolean answersTo(Object reference) {
    if (reference instanceof SystemSpec spec) {
      SystemDefinition named = INTERNALS.definitionOf(spec);
      return Binder.isAnonymous(named)
          ? named.function() == definition.function()
          : Binder.nameOf(named).equals(name);
    }
    return name.equals(reference);
  }

  @Override
  long lastNanos() {
    return cost.lastNanos();
  }

  boolean isSyncPoint() {
    return definition.kind() == SystemDefinition.Kind.SYNC;
  }

  /** Returns whether it can run on a chunk just before or after other systems do. */
  boolean goesChunkByChunk() {
    return body instanceof ChunksBody || (body instanceof RowsBody rows && rows.descent() == null);
  }

  /** Returns the resources that it or its conditions take. */
  List<Class<?>> resources() {
    List<Class<?>> resources = new ArrayList<>(body.access().resources());
    conditions.forEach(condition -> resources.addAll(condition.resources()));
    return resources;
  }

  String whyNoLoops() {
    return body instanceof RowsBody
        ? "it visits parents first"
        : "only each(), visit(), measure() and pairs() do";
  }

  private IllegalArgumentException unmet(String problem) {
    return new IllegalArgumentException(name + " asks to " + problem + ". See docs/kernels.md.");
  }
}
