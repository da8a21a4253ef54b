package dev.furrow.bench;

import dev.furrow.bench.furrow.FirstTick;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Times a small program from the launch of its JVM to the end of its first tick. */
final class Startup {
  /** Only what a user would pass: the benchmarks' heap flags would slow the launch. */
  private static final List<String> FLAGS = List.of("--add-modules=jdk.incubator.vector");

  private Startup() {}

  static double seconds(Class<?> program) throws IOException {
    List<Long> ends = new ArrayList<>();
    long start = System.nanoTime();
    ChildJvm.run(
        FLAGS,
        program,
        List.of(),
        line -> {
          if (line.equals(FirstTick.DONE)) {
            ends.add(System.nanoTime());
          }
        });
    return (ends.getFirst() - start) / 1e9;
  }
}
