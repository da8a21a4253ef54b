package dev.furrow.spark;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.measure;

import dev.furrow.Component;
import dev.furrow.Rng;
import dev.furrow.World;
import dev.furrow.lab.Sweep;
import dev.furrow.spi.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A program that knows nothing of Spark. Its arguments are a folder for signals, and its files. */
public final class Study {
  static final int RUNS = 60;

  record Height(float metres) implements Component {}

  record Setting(int walkers, float step) {}

  record Result(double spread, long checksum) {}

  private Study() {}

  public static void main(String[] args) throws IOException {
    String signals = args[0];
    Sweep.of(
            (Setting setting, long seed) -> run(setting, seed, Path.of(signals)),
            new Setting(1, 1),
            Result.class)
        .vary("walkers", 100, 3_000, -1)
        .vary("step", 0.5, 2)
        .replicates(RUNS / 6)
        .run(Stream.of(args).skip(1).map(Path::of).toArray(Path[]::new));
  }

  private static Result run(Setting setting, long seed, Path signals) throws Exception {
    long process = ProcessHandle.current().pid();
    if (setting.walkers == 3_000 && Files.deleteIfExists(signals.resolve("hang"))) {
      Files.createFile(signals.resolve("hung-" + process));
      Thread.sleep(Duration.ofMinutes(5));
    }
    try (World world = World.builder().seed(seed).build()) {
      Files.createFile(
          signals.resolve("ran-%d-%d-%s".formatted(process, seed, Host.of(world).usesVectors())));
      world.spawn(setting.walkers, _ -> new Height(0));
      world.setResource(setting);
      world.schedule(each(Study::walk));
      IntStream.range(0, 10).forEach(_ -> world.tick());
      return new Result(world.run(measure(Height::metres).max()), world.checksum());
    }
  }

  private static Height walk(Height h, Setting setting, Rng rng) {
    return new Height(h.metres() + (rng.nextBoolean() ? setting.step : -setting.step));
  }
}
