package dev.furrow.bench;

import dev.furrow.bench.jmh.Operation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Says what the figures were taken on. */
final class Machine {
  private Machine() {}

  static String describe() {
    return "%s %s, %s collector, on %s with %d processors, %s. Forks run with `%s`."
        .formatted(
            System.getProperty("java.vm.name"),
            Runtime.version(),
            Operation.COLLECTOR,
            cpu(),
            Runtime.getRuntime().availableProcessors(),
            System.getProperty("os.name"),
            String.join(" ", Operation.jvmFlags()));
  }

  /** Returns the processor's model where Linux gives it, and else its architecture. */
  static String cpu() {
    String architecture = System.getProperty("os.arch");
    try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
      return lines
          .filter(line -> line.startsWith("model name"))
          .map(line -> line.substring(line.indexOf(':') + 1).strip())
          .findFirst()
          .orElse(architecture);
    } catch (IOException _) {
      return architecture;
    }
  }
}
