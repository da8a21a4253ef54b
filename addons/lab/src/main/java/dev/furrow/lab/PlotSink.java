package dev.furrow.lab;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Sums a table up as curves, and draws them at its end. */
final class PlotSink implements Sink {
  private final OutputStream out;
  private final List<Field> fields;
  private final Chart chart;
  private final boolean isNamedX;

  /** The places along x of values that are not numbers. */
  private final Map<String, Integer> places = new LinkedHashMap<>();

  /** By the name of a line, a curve for each panel. The line with no name has all the rows. */
  private final Map<String, List<Curve>> lines = new LinkedHashMap<>();

  PlotSink(OutputStream out, List<Field> fields, Chart chart) {
    this.out = out;
    this.fields = fields;
    this.chart = chart;
    this.isNamedX = !fields.get(chart.x()).kind().isNumber();
    var _ = curvesOf("");
  }

  @Override
  public void write(Batch batch) {
    Cells xs = batch.columns[chart.x()];
    for (int row = 0; row < batch.size; row++) {
      double x =
          isNamedX
              ? places.computeIfAbsent(String.valueOf(xs.text(row)), _ -> places.size())
              : xs.number(row);
      add("", x, batch, row);
      if (!chart.lines().isEmpty() && !hasTooManyLines()) {
        List<String> parts = new ArrayList<>();
        for (int column : chart.lines()) {
          parts.add(fields.get(column).name() + " = " + batch.columns[column].text(row));
        }
        add(String.join(", ", parts), x, batch, row);
      }
    }
  }

  @Override
  public void finish() throws IOException {
    boolean isPooled = lines.size() == 1 || hasTooManyLines();
    List<Panel> panels = new ArrayList<>();
    for (int column : chart.panels()) {
      Map<String, Curve> curves = new LinkedHashMap<>();
      lines.forEach((name, each) -> {
        if (name.isEmpty() == isPooled) {
          curves.put(name, each.get(panels.size()));
        }
      });
      panels.add(
          new Panel(
              fields.get(chart.x()),
              List.copyOf(places.keySet()),
              fields.get(column).name(),
              curves,
              chart.isScatter()));
    }
    Panel.draw(panels, out);
    out.flush();
  }

  private boolean hasTooManyLines() {
    return lines.size() > Chart.MOST_LINES + 1;
  }

  private void add(String line, double x, Batch batch, int row) {
    List<Curve> curves = curvesOf(line);
    for (int i = 0; i < curves.size(); i++) {
      curves.get(i).add(x, batch.columns[chart.panels().get(i)].number(row));
    }
  }

  private List<Curve> curvesOf(String line) {
    return lines.computeIfAbsent(
        line, _ -> Stream.generate(Curve::new).limit(chart.panels().size()).toList());
  }
}
