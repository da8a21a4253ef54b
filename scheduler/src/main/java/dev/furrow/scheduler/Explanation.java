package dev.furrow.scheduler;

import dev.furrow.archetype.Layout;
import dev.furrow.query.Access;
import dev.furrow.query.ChunksBody;
import dev.furrow.query.OnceBody;
import dev.furrow.query.RowsBody;
import dev.furrow.scheduler.BoundSystem.Trust;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes the text of {@code World.explain()}: a heading for each stage, and a line a system. */
final class Explanation {
  private Explanation() {}

  static String of(List<Stage> stages) {
    if (stages.isEmpty()) {
      return "No systems are scheduled.\n";
    }
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < stages.size(); i++) {
      Stage stage = stages.get(i);
      text.append("Stage ").append(i + 1);
      text.append(
          stage.trust == Trust.NONE ? ", alone on the calling thread:\n" : ", in parallel:\n");
      for (BoundSystem system : stage.systems) {
        text.append("  ").append(system.name()).append(" is ").append(way(system)).append('.');
        Access access = system.body().access();
        text.append(
            list(" Reads ", access.reads().stream().map(Layout::type), access.resources(false)));
        text.append(
            list(" Writes ", access.writes().stream().map(Layout::type), access.resources(true)));
        text.append(list(" Receives ", Stream.empty(), access.received()));
        text.append(list(" Sends ", Stream.empty(), access.sent()));
        text.append('\n');
      }
    }
    return text.toString();
  }

  private static String way(BoundSystem system) {
    if (system.trust() == Trust.NONE) {
      return "serial: " + system.body().sideEffect();
    }
    String way =
        switch (system.body()) {
          case OnceBody _ -> "called once";
          case ChunksBody _ -> "called for each chunk";
          case RowsBody rows when rows.whyScalar() != null -> "scalar: " + rows.whyScalar();
          case RowsBody rows -> rows.isWarm() ? "vector" : "vector, after warming up";
        };
    return system.trust() == Trust.VOUCHED ? way + "; it is marked parallel()" : way;
  }

  private static String list(String verb, Stream<Class<?>> components, List<Class<?>> others) {
    String names =
        Stream.concat(components, others.stream())
            .map(type -> type == Object.class ? "events" : type.getSimpleName())
            .distinct()
            .collect(Collectors.joining(", "));
    return names.isEmpty() ? "" : verb + names + ".";
  }
}
