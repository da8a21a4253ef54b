package dev.furrow.scheduler;

import dev.furrow.query.Binder;
import dev.furrow.query.Body;
import dev.furrow.query.PerChunkBody;
import dev.furrow.query.RowsBody;
import dev.furrow.spi.SystemDefinition;
import dev.furrow.spi.SystemDefinition.Option;
import dev.furrow.storage.Descent;
import org.jspecify.annotations.Nullable;

/** A system in one world. */
record BoundSystem(String name, Body body, Trust trust) {

  /** On what grounds a system may run beside others. */
  enum Trust {
    /** Its bytecode shows no side effect. */
    PROVEN,
    /** It has side effects, and the user said {@code parallel()}. */
    VOUCHED,
    /** It runs alone, on the calling thread. */
    NONE
  }

  /** Binds a system, or throws if it is ill-formed or is not what it requires. */
  static BoundSystem of(SystemDefinition definition, Binder binder) {
    String name = Binder.nameOf(definition);
    Body body = binder.bind(definition);
    boolean vouched = definition.options().contains(Option.PARALLEL);
    Trust trust = body.sideEffect() == null ? Trust.PROVEN : vouched ? Trust.VOUCHED : Trust.NONE;
    if (trust == Trust.NONE && definition.options().contains(Option.REQUIRE_PARALLEL)) {
      throw unmet(name, "requireParallel(), but is serial: " + body.sideEffect());
    }
    if (definition.options().contains(Option.REQUIRE_VECTOR)) {
      String obstacle =
          body instanceof RowsBody rows ? rows.vectorObstacle() : "only each() and visit() do";
      if (obstacle != null) {
        throw unmet(name, "requireVector(), but does not compile to SIMD: " + obstacle);
      }
    }

    return new BoundSystem(name, body, trust);
  }

  /** Returns whether the two could give another result if they ran in the other order. */
  boolean conflictsWith(BoundSystem other) {
    return body instanceof PerChunkBody mine
        && other.body instanceof PerChunkBody theirs
        && mine.access().conflictsWith(theirs.access())
        && mine.matches().mayOverlap(theirs.matches());
  }

  /** Returns whether every thread must finish an earlier system before any starts this one. */
  boolean waitsFor(BoundSystem earlier) {
    return trust == Trust.NONE
        || trust != earlier.trust
        || descent() != null
        || earlier.descent() != null
        || body.access().mayReceiveFrom(earlier.body.access())
        || (trust == Trust.VOUCHED && body.access().sharesMutableResource(earlier.body.access()));
  }

  /** Returns the order that it keeps, if it visits parents first. */
  @Nullable Descent descent() {
    return body instanceof RowsBody rows ? rows.descent() : null;
  }

  private static IllegalArgumentException unmet(String name, String problem) {
    return new IllegalArgumentException(name + " asks to " + problem + ". See docs/kernels.md.");
  }
}
