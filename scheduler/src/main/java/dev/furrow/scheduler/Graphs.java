package dev.furrow.scheduler;

import dev.furrow.GraphFormat;
import dev.furrow.spi.view.Plan;
import java.util.List;

/**
 * Writes the schedule as a graph: a box for each group and stage, and a node for each system. A
 * bold arrow waits for all of a system, a plain one follows it chunk by chunk, and a dotted one is
 * a barrier.
 */
final class Graphs {
  /** The statements of one language, as formats. Labels are already escaped. */
  private record Language(
      String start,
      String box,
      String endBox,
      String node,
      String whole,
      String follows,
      String barrier,
      String end) {}

  private static final Language MERMAID =
      new Language(
          "flowchart TB",
          "subgraph %s[\"%s\"]",
          "end",
          "%s[\"%s<br>%s\"]",
          "%s ==>|\"%s\"| %s",
          "%s -->|\"%s\"| %s",
          "%s -.-> %s",
          "");

  private static final Language DOT =
      new Language(
          "digraph schedule {\n  node [shape=box];",
          "subgraph cluster_%s { label=\"%s\";",
          "}",
          "%s [label=\"%s\\n%s\"];",
          "%1$s -> %3$s [label=\"%2$s\", style=bold];",
          "%1$s -> %3$s [label=\"%2$s\"];",
          "%s -> %s [style=dotted];",
          "}\n");

  private final Language language;
  private final StringBuilder text = new StringBuilder();

  private Graphs(Language language) {
    this.language = language;
  }

  static String of(Plan plan, GraphFormat format) {
    Graphs graph = new Graphs(format == GraphFormat.DOT ? DOT : MERMAID);
    graph.write(0, graph.language.start);
    graph.writeBoxes(plan.stages());
    graph.writeEdges(plan);
    return graph.text + graph.language.end;
  }

  private void writeBoxes(List<Plan.Stage> stages) {
    for (int i = 0; i < stages.size(); i++) {
      Plan.Stage stage = stages.get(i);
      if (i == 0 || !stage.group().equals(stages.get(i - 1).group())) {
        write(1, language.box, "g" + stage.number(), escape(stage.group().name()));
      }
      write(2, language.box, "t" + stage.number(), "Stage " + stage.number());
      for (Plan.Node system : stage.systems()) {
        write(3, language.node, id(system.number()), escape(system.name()), system.kind());
      }
      write(2, language.endBox);
      if (i + 1 == stages.size() || !stage.group().equals(stages.get(i + 1).group())) {
        write(1, language.endBox);
      }
    }
  }

  private void writeEdges(Plan plan) {
    for (Plan.Wait edge : plan.waits()) {
      write(
          1,
          edge.whole() ? language.whole : language.follows,
          id(edge.earlier()),
          escape(edge.subject()),
          id(edge.later()));
    }
    List<Plan.Stage> stages = plan.stages();
    List<Integer> previousGroup = List.of();
    for (int i = 0; i < stages.size(); i++) {
      Plan.Stage stage = stages.get(i);
      if (i > 0 && !stage.group().equals(stages.get(i - 1).group())) {
        previousGroup = List.of(i);
      }
      for (int before :
          !stage.barrier()
              ? List.<Integer>of()
              : stage.after().isEmpty() ? previousGroup : stage.after()) {
        write(
            1,
            language.barrier,
            id(stages.get(before - 1).systems().getLast().number()),
            id(stage.systems().getFirst().number()));
      }
    }
  }

  private static String id(int system) {
    return "s" + system;
  }

  @SuppressWarnings("AnnotateFormatMethod") // The formats are not constants.
  private void write(int depth, String statement, Object... parts) {
    text.append("  ".repeat(depth)).append(statement.formatted(parts)).append('\n');
  }

  /** Both languages read numbered characters in a label, so a name can hold no syntax. */
  private String escape(String name) {
    StringBuilder escaped = new StringBuilder();
    name.codePoints()
        .forEach(c -> {
          if (Character.isLetterOrDigit(c) || " :.,-".indexOf(c) >= 0) {
            escaped.appendCodePoint(c);
          } else if (Character.isISOControl(c)) {
            escaped.append(' ');
          } else if (c == '\\' && language.equals(DOT)) {
            // Graphviz reads its own escapes after it has decoded the numbers.
            escaped.append("\\\\");
          } else {
            escaped.append(language.equals(DOT) ? "&#" : "#").append(c).append(';');
          }
        });
    return escaped.toString();
  }
}
