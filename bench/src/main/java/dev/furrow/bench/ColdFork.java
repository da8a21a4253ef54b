package dev.furrow.bench;

import dev.furrow.bench.furrow.FurrowSpecimen;
import dev.furrow.bench.jmh.Library;
import dev.furrow.bench.systems.Specimen;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Times the first ticks of all the specimens together, in a new JVM, while the JIT is at work. */
final class ColdFork {
  private static final String MARK = "cold ";
  private static final int ENTITIES = 5_000;
  private static final int TICKS = 100;

  private ColdFork() {}

  static Row row(String workload, Effort effort) throws IOException {
    List<Library> sides = List.of(Library.FURROW, Library.FURROW_CALLED);
    List<List<Double>> millis = List.of(new ArrayList<>(), new ArrayList<>());
    Set<String> checksums = new HashSet<>();
    for (int round = 0; round < effort.rounds(); round++) {
      for (int i = 0; i < sides.size(); i++) {
        List<String> lines =
            ChildJvm.marked(sides.get(i).jvmFlags(), ColdFork.class, List.of(), MARK);
        millis.get(i).add(Double.valueOf(lines.getFirst()));
        checksums.add(lines.getLast());
      }
    }
    if (checksums.size() > 1) {
      throw new IOException("The sides of " + workload + " differ: " + checksums);
    }
    int size = ENTITIES * Specimen.all().size();
    return Row.of(
        workload,
        size,
        "ms/tick",
        sides,
        millis.stream().map(Timing::median).toList(),
        null,
        new Target.Lead(1));
  }

  static void main(String[] args) {
    List<FurrowSpecimen> all =
        Specimen.all().stream().map(each -> new FurrowSpecimen(each, ENTITIES)).toList();
    Timing timing =
        Timing.of(
            () -> IntStream.range(0, TICKS).forEach(_ -> all.forEach(FurrowSpecimen::run)), TICKS);
    System.out.println(MARK + timing.nanos() / 1e6);
    System.out.println(MARK + all.stream().map(FurrowSpecimen::result).toList().hashCode());
    all.forEach(FurrowSpecimen::close);
  }
}
