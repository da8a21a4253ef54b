package dev.furrow.scheduler;

import dev.furrow.query.Access;
import dev.furrow.query.ChunksBody;
import dev.furrow.query.OnceBody;
import dev.furrow.query.RowsBody;
import dev.furrow.query.kernel.KernelRun;
import dev.furrow.scheduler.BoundSystem.Trust;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes the text of {@code World.explain()}: headings for groups and stages, and a line a system.
 */
final class Explanation {
  private Explanation() {}

  static String of(Outline outline) {
    if (outline.stages().isEmpty()) {
      return "No systems are scheduled.\n";
    }
    Map<BoundSystem, List<Outline.Edge>> waits =
        outline.edges().stream().collect(Collectors.groupingBy(Outline.Edge::later));
    StringBuilder text = new StringBuilder();
    BoundGroup group = null;
    for (Outline.Box stage : outline.stages()) {
      if (!stage.group().equals(group)) {
        group = stage.group();
        text.append(group.name)
            .append(
                group.clock == null ? "" : ", in steps of " + (float) group.clock.step() + " s");
        text.append(':').append(when(group)).append('\n');
      }
      text.append("  Stage ").append(stage.number());
      text.append(
          stage.systems().getFirst().trust == Trust.NONE
              ? ", alone on the calling thread"
              : ", in parallel");
      text.append(
          stage.after().isEmpty()
              ? ""
              : stage.after().stream()
                  .map(String::valueOf)
                  .collect(Collectors.joining(", ", ", after ", "")));
      text.append(":\n");
      for (BoundSystem system : stage.systems()) {
        text.append("    ")
            .append(line(system, waits.getOrDefault(system, List.of())))
            .append('\n');
      }
    }
    return text.toString();
  }

  /** Returns the one word for the way that a system runs. */
  static String kind(BoundSystem system) {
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

  /** Returns that word, and the reason or the details. */
  static String way(BoundSystem system) {
    return kind(system) + detail(system);
  }

  private static String line(BoundSystem system, List<Outline.Edge> waits) {
    Access access = system.body.access();
    StringBuilder line = new StringBuilder(system.name).append(" is ").append(way(system));
    line.append(system.trust == Trust.VOUCHED ? "; it is marked parallel()." : ".")
        .append(when(system));
    line.append(list(" Reads ", access.reads(), access.resources(false)));
    line.append(list(" Writes ", access.writes(), access.resources(true)));
    line.append(list(" Looks up ", access.lookups(), List.of()));
    line.append(list(" Adds to ", access.amounts(), List.of()));
    line.append(list(" Sets ", access.published(), List.of()));
    line.append(list(" Receives ", access.received(), List.of()));
    line.append(list(" Sends ", access.sent(), List.of()));
    for (Outline.Edge edge : waits) {
      line.append(edge.why().whole() ? " Waits for all of " : " Follows ")
          .append(edge.earlier().name);
      line.append(" (").append(edge.why().subject()).append(").");
    }
    return line.toString();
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

  private static String list(String verb, List<Class<?>> some, List<Class<?>> others) {
    String names =
        Stream.concat(some.stream(), others.stream())
            .map(Dependency::nameOf)
            .distinct()
            .collect(Collectors.joining(", "));
    return names.isEmpty() ? "" : verb + names + ".";
  }
}
