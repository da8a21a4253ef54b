package dev.furrow.bench;

import dev.furrow.World;
import dev.furrow.bench.jmh.Operation;
import dev.furrow.examples.particles.Particles;
import dev.furrow.inspector.Inspector;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Times {@code particles} in a new JVM, with and without an inspector and its page. The sides take
 * turns on one world, since two JVMs differ by more than the cost that is looked for.
 */
final class InspectorFork {
  private static final String MARK = "side ";
  private static final int WARM_UP_ROUNDS = 2;
  private static final long NANOS_A_TURN = Duration.ofSeconds(1).toNanos();

  enum Side {
    /** The rival. */
    NO_INSPECTOR,
    NO_BROWSER,
    TABLE,
    PICTURE;

    String label() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  private InspectorFork() {}

  /** Returns a row for each side but the rival. */
  static List<Row> rows(String workload, int size, int threads, Effort effort) throws IOException {
    int rounds = effort.equals(Effort.QUICK) ? 3 : 40;
    List<String> args = Stream.of(size, threads, rounds).map(String::valueOf).toList();
    List<Double> nanos =
        ChildJvm.marked(Operation.jvmFlags(), InspectorFork.class, args, MARK).stream()
            .map(Double::valueOf)
            .toList();
    List<Side> sides = List.of(Side.values());
    return IntStream.range(1, sides.size())
        .mapToObj(i ->
            new Row(
                workload + "-" + sides.get(i).label() + (threads == 1 ? "" : "-2-threads"),
                size,
                "ns/entity",
                nanos.get(i),
                Map.of(Side.NO_INSPECTOR.label(), nanos.getFirst()),
                Map.of(),
                null,
                new Target.Lead(0.95)))
        .toList();
  }

  static void main(String[] args) throws InterruptedException {
    int size = Integer.parseInt(args[0]);
    int rounds = Integer.parseInt(args[2]);
    List<Side> sides = new ArrayList<>(List.of(Side.values()));
    List<double[]> all = new ArrayList<>();
    try (World world = World.builder().threads(Integer.parseInt(args[1])).build()) {
      Particles.setUp(world, size);
      for (int round = -WARM_UP_ROUNDS; round < rounds; round++) {
        Collections.rotate(sides, 1);
        all.add(new double[sides.size()]);
        for (Side side : sides) {
          all.getLast()[List.of(Side.values()).indexOf(side)] = time(world, side) / size;
        }
      }
    }
    // The machine drifts by more than the cost too, so each side is set against its own round.
    List<double[]> timed = all.subList(WARM_UP_ROUNDS, all.size());
    double rival = Timing.median(timed.stream().map(round -> round[0]).toList());
    for (int i = 0; i < sides.size(); i++) {
      int side = i;
      System.out.println(
          MARK
              + rival
                  * Timing.median(timed.stream().map(round -> round[side] / round[0]).toList()));
    }
  }

  private static double time(World world, Side side) throws InterruptedException {
    if (side == Side.NO_INSPECTOR) {
      return nanosATick(world);
    }
    try (Inspector inspector = Inspector.startQuietly(world);
        OpenPage page = new OpenPage(inspector.url())) {
      switch (side) {
        case TABLE -> page.showTable();
        case PICTURE -> page.showPicture(Particles.class.getName());
        default -> {}
      }
      return nanosATick(world);
    }
  }

  private static double nanosATick(World world) {
    long start = System.nanoTime();
    long ticks = 0;
    for (; System.nanoTime() - start < NANOS_A_TURN; ticks++) {
      world.tick(Particles.DT);
    }
    return (double) (System.nanoTime() - start) / (double) ticks;
  }
}
