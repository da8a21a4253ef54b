package dev.furrow.logic;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes the logics' part of {@code World.explain()}: a line for each list that has entities. */
final class Explanation {
  private Explanation() {}

  static String of(Wiring wiring) {
    StringBuilder text = new StringBuilder();
    for (Pass pass : wiring.registry.passes()) {
      Map<String, Long> entities = new LinkedHashMap<>();
      Set<LogicType> parallel = new LinkedHashSet<>();
      for (Plan plan : pass.plans()) {
        if (plan.table.size() > 0) {
          entities.merge(lineOf(plan), (long) plan.table.size(), Long::sum);
          parallel.addAll(plan.isSelfContained() ? List.of(plan.types) : List.of());
        }
      }
      text.append(entities.isEmpty() ? "" : "Logics in " + pass.group + ":\n");
      entities.forEach((line, count) ->
          text.append("  %s %d %s.\n".formatted(line, count, count == 1 ? "entity" : "entities")));
      parallel.forEach(type -> text.append("  %s is %s.\n".formatted(type.label, type.explain())));
    }
    return text.toString();
  }

  private static String lineOf(Plan plan) {
    return Stream.of(plan.types).map(type -> type.label).collect(Collectors.joining(", ", "[", "]"))
        + (plan.isSelfContained()
            ? " runs in parallel."
            : " runs in turn: " + plan.whySerial() + ".");
  }
}
