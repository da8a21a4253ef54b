package dev.furrow.examples;

import com.sun.management.OperatingSystemMXBean;
import dev.furrow.World;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One run of an example. It applies the user's settings and keeps the figures, so that the example
 * is left with its model alone. For one thread.
 */
public final class Run {
  private final Settings settings;
  private final Progress progress;
  private final Map<String, Object> results = new LinkedHashMap<>();
  private int ticks;
  private long nanos;
  private @Nullable Picture picture;

  Run(Settings settings, Progress progress) {
    this.settings = settings;
    this.progress = progress;
  }

  /** Creates a world with the user's threads, SIMD and seed. The caller closes it. */
  public World newWorld() {
    return worldBuilder().build();
  }

  /** Returns those settings, for an app that makes its own worlds. */
  public World.Builder worldBuilder() {
    return World.builder().threads(settings.threads()).simd(settings.simd()).seed(settings.seed());
  }

  /** Returns the scene file that the user gave, if any. */
  public Optional<Path> scene() {
    return Optional.ofNullable(settings.scene());
  }

  /**
   * Returns the population that the user asked for, or else the default.
   *
   * @param bytesEach roughly what an entity costs. A world would refuse too many by itself, but
   *     only after filling most of the machine's memory.
   * @throws TooLargeException if that many would not fit
   */
  public int entities(int byDefault, int bytesEach) {
    int count = Objects.requireNonNullElse(settings.entities(), byDefault);
    if (count > byDefault) {
      var machine = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
      long most = machine.getTotalMemorySize() / 4 * 3 / bytesEach;
      if (count > most) {
        throw new TooLargeException(count, "do not fit in memory", most);
      }
    }
    return count;
  }

  /**
   * Returns the population that the user asked for, if any, for an example that visits all pairs.
   * There, time runs out long before memory does.
   *
   * @throws TooLargeException if it is above the most
   */
  public OptionalInt pairedEntities(int most) {
    Integer count = settings.entities();
    if (count == null) {
      return OptionalInt.empty();
    }
    if (count > most) {
      long pairs = count * (count - 1L) / 2;
      String problem =
          String.format(Locale.ROOT, "make %,d pairs a tick, which would take too long", pairs);
      throw new TooLargeException(count, problem, most);
    }
    return OptionalInt.of(count);
  }

  /** Ticks the world as often as the user asked, or else the default, and shows progress. */
  public void tick(World world, int byDefault, double dt) {
    int total = Objects.requireNonNullElse(settings.ticks(), byDefault);
    for (int done = 0; done < total; done++) {
      long start = System.nanoTime();
      world.tick(dt);
      nanos += System.nanoTime() - start;
      ticks++;
      progress.ticked(done + 1, total);
    }
  }

  /** Adds one of the example's own figures to the {@linkplain Report#results() report}. */
  public void result(String name, Object value) {
    results.put(name, value);
  }

  /** Draws the world, if the user asked for a picture. */
  public void draw(World world, Function<World, Picture> painter) {
    if (settings.picture()) {
      picture = painter.apply(world);
    }
  }

  /** Sums up the run, with the world's population and checksum. */
  public Report report(World world) {
    return new Report(
        world.count(),
        ticks,
        nanos / 1e9,
        world.checksum(),
        Collections.unmodifiableMap(results),
        picture);
  }
}
