package dev.furrow.examples;

import com.sun.management.OperatingSystemMXBean;
import dev.furrow.World;
import dev.furrow.lab.Progress;
import dev.furrow.lab.Recording;
import dev.furrow.lab.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One run of an example. It applies the user's settings and keeps the figures, so that the example
 * is left with its model alone. For one thread.
 */
public final class Run {
  private final Settings settings;
  private final Progress progress;
  private final Archive archive;
  private final @Nullable Inspection inspection;
  private final Map<String, Object> results = new LinkedHashMap<>();
  private @Nullable Integer population;
  private @Nullable Size size;
  private int ticks;
  private int rehearsed;
  private int shown;
  private long nanos;
  private @Nullable Picture picture;
  private Function<World, ? extends Record> figures = world -> new Population(world.count());

  private record Population(long entities) {}

  Run(Example example, Settings settings, Progress progress, @Nullable Inspection inspection) {
    this.inspection = inspection;
    this.settings = settings;
    this.progress = progress;
    this.archive = new Archive(example, settings);
  }

  /** Creates a world with the user's threads, SIMD and seed. The caller closes it. */
  public World newWorld() {
    return worldBuilder().build();
  }

  /** Returns those settings, for an app that makes its own worlds. */
  public World.Builder worldBuilder() {
    return World.builder().threads(settings.threads()).simd(settings.simd()).seed(archive.seed);
  }

  /** Returns the size of the file to load, or else the one that the user asked for, or small. */
  public Size size() {
    Size asked = archive.origin == null ? settings.size() : archive.origin.size;
    size = Objects.requireNonNullElse(asked, Size.SMALL);
    return size;
  }

  /** Returns the file of bodies that the user gave, if any. */
  public Optional<Path> bodies() {
    return Optional.ofNullable(settings.tables().bodies());
  }

  /**
   * Says what {@link #tick} records, if the user asks for that. Default: the number of entities.
   */
  public void figures(Function<World, ? extends Record> figures) {
    this.figures = figures;
  }

  /** Returns the scene file that the user gave, if any. */
  public Optional<Path> scene() {
    return Optional.ofNullable(settings.scene());
  }

  /**
   * Returns the population that the user asked for, or else the default. If a file will replace it,
   * this is one: enough for the world to meet the types.
   *
   * @param bytesEach roughly what an entity costs. A world would refuse too many by itself, but
   *     only after filling most of the machine's memory.
   * @throws TooLargeException if that many would not fit
   */
  public int entities(int byDefault, int bytesEach) {
    return archive.loads() ? 1 : firstEntities(byDefault, bytesEach);
  }

  /**
   * Does the same, but for a file to load gives the population that it began with. This is for an
   * example whose set-up depends on that number.
   */
  public int firstEntities(int byDefault, int bytesEach) {
    Integer asked = archive.origin == null ? settings.entities() : archive.origin.entities;
    int count = Objects.requireNonNullElse(asked, byDefault);
    population = count;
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
   * There, time runs out long before memory does. There is none if a file will replace it.
   *
   * @throws TooLargeException if it is above the most
   */
  public OptionalInt pairedEntities(int most) {
    Integer count = settings.entities();
    population = count;
    if (count == null || archive.loads()) {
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

  /**
   * Ticks the world as often as the user asked, or else the default, and shows progress. Any file
   * to load replaces the world's state first, so keep no handle and no figure from before. In the
   * inspector, the default is to go on until that is ended.
   */
  public void tick(World world, int byDefault, double dt) {
    tick(world, _ -> byDefault, dt);
  }

  /** Does the same with a default that depends on the world, as it is once loaded. */
  public void tick(World world, ToIntFunction<World> byDefault, double dt) {
    archive.beforeTicks(world, population, size);
    int total = Objects.requireNonNullElse(settings.ticks(), byDefault.applyAsInt(world));
    try (var _ = record(world)) {
      if (inspection == null) {
        tickCounted(world, total, dt);
      } else {
        tickInspected(world, inspection, total, dt);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    archive.save(world);
  }

  /** Returns whether {@link #tick} goes on until the user ends it. */
  public boolean isEndless() {
    return inspection != null && settings.ticks() == null;
  }

  private @Nullable Recording record(World world) throws IOException {
    Tables tables = settings.tables();
    return tables.records().isEmpty()
        ? null
        : Table.of(world, figures)
            .every(tables.every())
            .record(tables.records().toArray(Path[]::new));
  }

  private void tickInspected(World world, Inspection inspection, int total, double dt) {
    try {
      inspection.begin(world);
      if (settings.ticks() != null) {
        tickCounted(world, total, dt);
      }
      while (isEndless() && ticks < Integer.MAX_VALUE && inspection.awaitTick(dt)) {
        tickOnce(world, dt);
      }
    } catch (CancellationException _) {
      // It was ended during a pause.
    } finally {
      inspection.finish();
    }
  }

  private void tickCounted(World world, int total, double dt) {
    for (int done = 0; done < total; done++) {
      tickOnce(world, dt);
      show(rehearsed > 0 ? (rehearsed + done + 1L) / 2 : done + 1, total);
    }
  }

  private void tickOnce(World world, double dt) {
    if (ticks > 0) {
      archive.betweenTicks(world, ticks);
    }
    if (inspection == null) {
      long start = System.nanoTime();
      world.tick(dt);
      nanos += System.nanoTime() - start;
    } else {
      nanos += inspection.tick(world, dt);
    }
    ticks++;
  }

  /**
   * Ticks a world that is thrown away, as often as {@link #tick} will tick the next. The report
   * leaves it out, and it takes the first half of the progress.
   */
  public void rehearse(World world, int byDefault, double dt) {
    archive.beforeTicks(world, population, size);
    int total = Objects.requireNonNullElse(settings.ticks(), byDefault);
    while (rehearsed < total) {
      world.tick(dt);
      show(++rehearsed / 2, total);
    }
  }

  private void show(long done, int total) {
    if (done > shown) {
      shown = (int) done;
      progress.update(shown, total);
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
        archive.firstTick,
        nanos / 1e9,
        world.checksum(),
        Collections.unmodifiableMap(results),
        picture);
  }
}
