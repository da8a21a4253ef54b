package dev.furrow.scheduler;

import dev.furrow.spi.view.Plan;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Writes the text of {@code World.explain()}: headings for groups and stages, and a line a system.
 */
final class Explanation {
  private Explanation() {}

  static String of(Plan plan) {
    if (plan.stages().isEmpty()) {
      return "No systems are scheduled.\n" + plan.notes();
    }
    List<Plan.Node> systems = plan.systems();
    Map<Integer, List<Plan.Wait>> waits =
        plan.waits().stream().collect(Collectors.groupingBy(Plan.Wait::later));
    StringBuilder text = new StringBuilder();
    Plan.Section group = null;
    for (Plan.Stage stage : plan.stages()) {
      if (!stage.group().equals(group)) {
        group = stage.group();
        text.append(group.name())
            .append(group.step() == 0 ? "" : ", in steps of " + (float) group.step() + " s");
        text.append(':').append(group.when()).append('\n');
      }
      text.append("  Stage ").append(stage.number());
      text.append(stage.parallel() ? ", in parallel" : ", alone on the calling thread");
      text.append(
          stage.after().isEmpty()
              ? ""
              : stage.after().stream()
                  .map(String::valueOf)
                  .collect(Collectors.joining(", ", ", after ", "")));
      text.append(":\n");
      for (Plan.Node system : stage.systems()) {
        text.append("    ")
            .append(line(system, waits.getOrDefault(system.number(), List.of()), systems))
            .append('\n');
      }
    }
    return text + plan.notes();
  }

  private static String line(Plan.Node system, List<Plan.Wait> waits, List<Plan.Node> all) {
    StringBuilder line =
        new StringBuilder(system.name() + " is " + system.way() + "." + system.when());
    system
        .access()
        .forEach((verb, names) -> line.append(" %s %s.".formatted(verb, String.join(", ", names))));
    for (Plan.Wait wait : waits) {
      line.append(wait.whole() ? " Waits for all of " : " Follows ")
          .append(all.get(wait.earlier() - 1).name());
      line.append(" (").append(wait.subject()).append(").");
    }
    return line.toString();
  }
}
