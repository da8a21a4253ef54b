package dev.furrow.bench;

import dev.furrow.bench.jmh.Operation;
import dev.furrow.bench.model.TempFile;
import dev.furrow.examples.Size;
import dev.furrow.examples.agents.Sweeps;
import dev.furrow.lab.Progress;
import dev.furrow.lab.Sweep;
import dev.furrow.lab.Workers;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Times a sweep of small Schelling towns on one thread and on two, in turns in one new JVM. */
final class SweepFork {
  private static final String MARK = "side ";
  private static final int RUNS = 1_000;
  private static final int WARM_UP_ROUNDS = 6;

  private SweepFork() {}

  static Row row(String workload, Effort effort) throws IOException {
    List<String> rounds = List.of(effort.equals(Effort.QUICK) ? "5" : "15");
    List<Double> micros =
        ChildJvm.marked(Operation.jvmFlags(), SweepFork.class, rounds, MARK).stream()
            .map(Double::valueOf)
            .toList();
    Map<String, Double> rival = Map.of(Workload.ONE_THREAD, micros.getFirst());
    return new Row(
        workload, RUNS, "µs/run", micros.getLast(), rival, Map.of(), null, new Target.Lead(1.8));
  }

  static void main(String[] args) throws IOException {
    Sweep sweep =
        Sweeps.schelling(Size.SMALL)
            .vary("radius", 1, 2)
            .replicates(RUNS / 2)
            .progress(Progress.NONE);
    List<List<Double>> micros = List.of(new ArrayList<>(), new ArrayList<>());
    try (TempFile one = new TempFile(".csv");
        TempFile two = new TempFile(".csv")) {
      for (int round = -WARM_UP_ROUNDS; round < Integer.parseInt(args[0]); round++) {
        for (int threads = 1; threads <= 2; threads++) {
          long start = System.nanoTime();
          Sweep.Summary summary =
              sweep.on(Workers.threads(threads)).run((threads == 1 ? one : two).path);
          if (summary.failed() > 0) {
            throw new IllegalStateException(summary.toString());
          } else if (round >= 0) {
            micros.get(threads - 1).add((double) (System.nanoTime() - start) / 1e3 / RUNS);
          }
        }
      }
      if (Files.mismatch(one.path, two.path) != -1) {
        throw new IllegalStateException("The table depends on the threads.");
      }
    }
    micros.forEach(each -> System.out.println(MARK + Timing.median(each)));
  }
}
