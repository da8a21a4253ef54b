package dev.furrow.scheduler;

import dev.furrow.query.Access;
import dev.furrow.query.ChunksBody;
import dev.furrow.query.OnceBody;
import dev.furrow.query.RowsBody;
import dev.furrow.query.kernel.KernelRun;
import dev.furrow.scheduler.BoundSystem.Trust;
import dev.furrow.spi.view.Plan;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.Stream;

/** Says in words how and when a system runs, and what it uses. */
final class Ways {
  private Ways() {}

  static Plan.Section of(BoundGroup group) {
    return new Plan.Section(group.name, group.clock == null ? 0 : group.clock.step(), when(group));
  }

  static Plan.Node of(BoundSystem system, int number) {
    return new Plan.Node(
        number,
        system.name,
        kind(system),
        way(system) + (system.trust == Trust.VOUCHED ? "; it is marked parallel()" : ""),
        when(system),
        uses(system.body.access()),
        system.lastNanos(),
        system.runs);
  }

  /** Returns the way that a system runs, and the reason or the details. */
  static String way(BoundSystem system) {
    return kind(system) + detail(system);
  }

  private static String kind(BoundSystem system) {
    KernelRun loops = system.body.loops();
    if (system.trust == Trust.NONE) {
      return system.isSyncPoint() ? "a sync point" : system.syncs ? "sequential" : "serial";
    } else if (system.body instanceof OnceBody) {
      return "called once";
    } else if (system.body instanceof ChunksBody) {
      return "called for each chunk";
    }
    return loops == null || loops.whyScalar() != null ? "scalar" : "vector";
  }

  private static String detail(BoundSystem system) {
    KernelRun loops = system.body.loops();
    if (system.trust == Trust.NONE) {
      return system.syncs ? "" : ": " + system.body.sideEffect();
    } else if (loops == null) {
      return system.body instanceof RowsBody ? ": " + system.whyNoLoops() : "";
    } else if (loops.whyScalar() != null) {
      return ": " + loops.whyScalar();
    }
    List<String> scalar = loops.kernel().laneByLane();
    return (scalar.isEmpty() ? "" : ", with " + String.join(", ", scalar) + " lane by lane")
        + (loops.isWarm() ? "" : ", after warming up")
        + (loops.kernel().unbounded() == null
            ? ""
            : "; " + loops.kernel().unbounded() + ", so rows that need many turns are called");
  }

  private static String when(Member member) {
    boolean waits =
        member instanceof BoundSystem system && system.asksAlone && system.trust != Trust.NONE;
    return (member.enabled ? "" : " It is disabled.")
        + (member.placement.period() == 1
            ? ""
            : " It runs every " + member.placement.period() + " ticks.")
        + (member.conditions.isEmpty()
            ? ""
            : waits ? " Its condition waits for all earlier systems." : " It has a condition.");
  }

  private static SequencedMap<String, List<String>> uses(Access access) {
    SequencedMap<String, List<String>> uses = new LinkedHashMap<>();
    uses.put("Reads", names(access.reads(), access.resources(false)));
    uses.put("Writes", names(access.writes(), access.resources(true)));
    uses.put("Looks up", names(access.lookups(), List.of()));
    uses.put("Adds to", names(access.amounts(), List.of()));
    uses.put("Sets", names(access.published(), List.of()));
    uses.put("Receives", names(access.received(), List.of()));
    uses.put("Sends", names(access.sent(), List.of()));
    uses.values().removeIf(List::isEmpty);
    return uses;
  }

  private static List<String> names(List<Class<?>> some, List<Class<?>> others) {
    return Stream.concat(some.stream(), others.stream())
        .map(Dependency::nameOf)
        .distinct()
        .toList();
  }
}
