package dev.furrow.lab;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A sweep's table: the parameters, the replicate and the seed, the results, and the error. */
final class SweepTable {
  private static final List<Field> KEYS =
      List.of(Field.of("replicate", int.class), Field.of("seed", long.class));

  private final Plan plan;
  private final int[] draws;
  private final List<Field> fields = new ArrayList<>();
  private int failed;
  private @Nullable String firstError;

  SweepTable(Plan plan, int[] draws) {
    this.plan = plan;
    this.draws = draws;
    Set<String> taken = new HashSet<>(Set.of("replicate", "seed", Outcome.ERROR.name()));
    fields.addAll(Field.apartFrom(taken, "parameters", plan.fields()));
    fields.addAll(KEYS);
    fields.addAll(Field.apartFrom(taken, "result", Shape.of(plan.results()).fields));
    fields.add(Outcome.ERROR);
  }

  /** Plots against the first parameter that varies, with a line for each mix of the others. */
  Chart chart() {
    boolean isSample = plan.sample() > 0;
    List<Axis> varied = plan.axes().stream().filter(axis -> axis.size() > 1).toList();
    int replicate = plan.fields().size();
    Chart chart =
        Chart.of(
            fields,
            varied.isEmpty() ? replicate : varied.getFirst().field(),
            varied.stream()
                .skip(1)
                .filter(axis -> !isSample || axis.size() <= Chart.MOST_LINES)
                .map(Axis::field)
                .toList(),
            replicate + KEYS.size(),
            fields.size());
    // A line through a random sample would zigzag with the other parameters.
    return isSample ? chart.scattered() : chart;
  }

  void write(Path file, Ledger ledger) throws IOException {
    var _ = Output.write(file, fields, this::chart, output -> addTo(output, ledger));
  }

  Sweep.Summary summary(int resumed) {
    return new Sweep.Summary(plan.runs(), resumed, failed, firstError);
  }

  private void addTo(Output output, Ledger ledger) throws IOException {
    failed = 0;
    for (int run = 0, runs = plan.runs(); run < runs; ) {
      Batch point = plan.point(run / plan.replicates(), draws);
      for (int replicate = 0; replicate < plan.replicates(); replicate++) {
        Outcome outcome = Outcome.decode(ledger.outcome(run++), Shape.of(plan.results()));
        if (outcome.error() != null && failed++ == 0) {
          firstError = outcome.error();
        }
        List<@Nullable Object> row = new ArrayList<>();
        Stream.of(point.columns).forEach(column -> row.add(column.get(0)));
        row.add(replicate);
        row.add(plan.seedOf(point, replicate));
        Stream.of(outcome.cells().columns).forEach(column -> row.add(column.get(0)));
        output.add(row);
      }
    }
  }
}
