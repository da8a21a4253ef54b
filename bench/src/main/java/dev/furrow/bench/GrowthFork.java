package dev.furrow.bench;

import dev.furrow.bench.jmh.Library;
import dev.furrow.bench.jmh.Operation;
import dev.furrow.bench.model.Digest;
import dev.furrow.bench.model.Rules;
import dev.furrow.bench.model.Scene;
import dev.furrow.bench.model.Simulation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Times each tick of a world that grows from nothing, in a new JVM, for the slowest of them. */
final class GrowthFork {
  private static final String MARK = "growth ";

  private GrowthFork() {}

  static Row row(String workload, Effort effort) throws IOException {
    int size = effort.equals(Effort.QUICK) ? Workload.LARGE / 4 : Workload.LARGE;
    List<Double> millis = new ArrayList<>();
    Set<String> digests = new HashSet<>();
    for (Library side : Workload.MAIN_SIDES) {
      List<String> lines =
          ChildJvm.marked(
              Operation.jvmFlags(), GrowthFork.class, List.of(side.name(), "" + size), MARK);
      millis.add(Double.valueOf(lines.getFirst()));
      digests.add(lines.getLast());
    }
    if (digests.size() > 1) {
      throw new IOException("The sides of " + workload + " differ: " + digests);
    }
    return Row.of(workload, size, "ms/tick", Workload.MAIN_SIDES, millis, null, new Target.Lead(2));
  }

  static void main(String[] args) {
    Library side = Library.valueOf(args[0]);
    try (Simulation rehearsal = side.simulation(Scene.GROWTH, 0)) {
      IntStream.range(0, 500).forEach(_ -> rehearsal.tick());
      rehearsal.warmUp();
    }
    long[] nanos = new long[Integer.parseInt(args[1]) / Rules.BIRTHS];
    try (Simulation world = side.simulation(Scene.GROWTH, 0)) {
      for (int tick = 0; tick < nanos.length; tick++) {
        long start = System.nanoTime();
        world.tick();
        nanos[tick] = System.nanoTime() - start;
      }
      Arrays.sort(nanos);
      System.out.println(MARK + (double) nanos[nanos.length * 999 / 1000] / 1e6);
      System.out.println(MARK + Digest.of(world));
    }
  }
}
