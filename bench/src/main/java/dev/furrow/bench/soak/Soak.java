package dev.furrow.bench.soak;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs the soak in a JVM of its own, since native memory is tracked only from a JVM's start. */
public final class Soak {
  private static final int SAMPLES = 60;
  private static final int WALL_TIME_PER_CPU_TIME = 3;
  private static final List<String> FLAGS =
      List.of(
          "--add-modules=jdk.incubator.vector",
          "--sun-misc-unsafe-memory-access=allow",
          "-Djava.awt.headless=true",
          "-XX:NativeMemoryTracking=summary",
          // A heap of fixed size, all resident, leaves only native memory to move the totals.
          "-Xms256m",
          "-Xmx256m",
          "-XX:+AlwaysPreTouch",
          // Otherwise a full collection leaves dead objects in place, and they count as live.
          "-XX:+UseG1GC",
          "-XX:MarkSweepDeadRatio=0",
          "-XX:SoftRefLRUPolicyMSPerMB=0");

  private Soak() {}

  /** Prints the samples as they come, and returns whether the work ran and all stayed flat. */
  public static boolean run(Duration length, PrintStream out)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(FLAGS);
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.addAll(List.of(Soak.class.getName(), length.toString()));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    try (var lines = process.inputReader()) {
      lines.lines().forEach(out::println);
      return process.waitFor() == 0;
    } finally {
      process.destroy();
    }
  }

  static void main(String[] args) throws Exception {
    // A command that is killed takes the soak with it.
    var _ = ProcessHandle.current().parent().map(p -> p.onExit().thenRun(() -> System.exit(1)));
    Path folder = Files.createTempDirectory("furrow-soak");
    Runtime.getRuntime().addShutdownHook(new Thread(() -> delete(folder)));
    List<Drift> drifts = Drift.of(soak(Duration.parse(args[0]), folder));
    IO.println();
    drifts.forEach(IO::println);
    System.exit(drifts.stream().allMatch(Drift::isFlat) ? 0 : 1);
  }

  private static List<Map<Gauge, Long>> soak(Duration length, Path folder) throws Exception {
    List<Map<Gauge, Long>> samples = new ArrayList<>();
    Errands errands = new Errands(folder);
    try (Residence residence = new Residence(folder)) {
      IO.println("seconds  rounds" + Gauge.header());
      long start = System.nanoTime();
      long startCpu = cpuNanos();
      int rounds = 0;
      while (samples.size() < SAMPLES) {
        residence.live(rounds);
        errands.run(rounds);
        rounds++;
        long elapsed = System.nanoTime() - start;
        long next = length.toNanos() / SAMPLES * (samples.size() + 1);
        if (elapsed >= next) {
          samples.add(Gauge.readAll());
          long seconds = Duration.ofNanos(elapsed).toSeconds();
          IO.println("%7d %7d%s".formatted(seconds, rounds, Gauge.row(samples.getLast())));
        } else {
          long paced = (cpuNanos() - startCpu) * WALL_TIME_PER_CPU_TIME;
          Thread.sleep(Duration.ofNanos(Math.min(paced, next) - elapsed));
        }
      }
      IO.println(residence.summary());
    }
    return samples;
  }

  private static long cpuNanos() {
    return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO).toNanos();
  }

  private static void delete(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        Files.deleteIfExists(file);
      }
      Files.delete(folder);
    } catch (IOException e) {
      System.err.println("Cannot delete " + folder + ": " + e + ". Delete it yourself.");
    }
  }
}
