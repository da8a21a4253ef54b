package dev.furrow.lab;

import static java.util.Objects.requireNonNull;

import dev.furrow.Runner;
import dev.furrow.Subscription;
import dev.furrow.World;
import dev.furrow.spi.Host;
import dev.furrow.spi.view.Viewing;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A {@link Table} that is being recorded. It is no part of its world's state, so a tick that runs
 * again after a rollback is recorded again. If a row cannot be made or written, the tick has
 * completed, and its call throws.
 */
public final class Recording implements AutoCloseable {
  private static final Field TICK = Field.of("tick", long.class);
  private static final long NANOS_A_FLUSH = 1_000_000_000;

  /** The plain files of this process's open recordings. */
  private static final Set<Path> OPEN = ConcurrentHashMap.newKeySet();

  private final Rows rows;
  private final int every;
  private final boolean flushes;
  private final List<OutputStream> streams = new ArrayList<>();
  private final List<Path> claimed = new ArrayList<>();
  private final Output output;
  private final Subscription ticks;

  /** Without its last bytes, an Arrow file cannot be opened at all. */
  private final Thread atExit = new Thread(this::finish, "furrow-recording");

  private long flushed = System.nanoTime();
  private boolean isFinished;

  Recording(World world, Rows rows, int every, List<Path> files) throws IOException {
    this.rows = rows;
    this.every = every;
    Viewing viewing = Viewing.of(world);
    List<Format> formats = Format.ofAll(files);
    // Arrow's batches are cut by size alone, so that its bytes do not depend on time.
    this.flushes = !formats.contains(Format.ARROW);
    List<Field> fields = new ArrayList<>(List.of(TICK));
    fields.addAll(Field.apartFrom(new HashSet<>(Set.of(TICK.name())), "figures", rows.fields()));
    Chart chart =
        formats.contains(Format.PLOT) ? Chart.of(fields, 0, List.of(), 1, fields.size()) : null;
    try {
      for (Path file : files) {
        claim(file);
      }
      List<Sink> sinks = new ArrayList<>();
      for (int i = 0; i < files.size(); i++) {
        streams.add(Files.newOutputStream(files.get(i)));
        sinks.add(formats.get(i).open(streams.getLast(), fields, () -> requireNonNull(chart)));
      }
      // Drawing may fail for want of fonts, which must not cost a table its end.
      sinks.sort(Comparator.comparing(sink -> sink instanceof PlotSink));
      output = new Output(fields, sinks);
      rows.addTo(output, Host.of(world).tickNumber());
      ticks = viewing.follow(new Follower());
    } catch (IOException | RuntimeException | Error e) {
      closeStreams();
      throw e;
    }
    whileRunning(() -> Runtime.getRuntime().addShutdownHook(atExit));
  }

  /**
   * Ends the files, and draws any plot. Closing again does nothing.
   *
   * @throws UncheckedIOException if a file cannot be written
   */
  @Override
  public void close() {
    ticks.cancel();
    whileRunning(() -> Runtime.getRuntime().removeShutdownHook(atExit));
    finish();
  }

  /** Throws if a recording is writing to a file. */
  static void requireFree(Path file) throws IOException {
    if (OPEN.contains(Format.placeOf(file))) {
      throw inUse(file);
    }
  }

  private void claim(Path file) throws IOException {
    if (!Files.exists(file) || Files.isRegularFile(file)) {
      Path place = Format.placeOf(file);
      if (!OPEN.add(place)) {
        throw inUse(file);
      }
      claimed.add(place);
    }
  }

  private static TableException inUse(Path file) {
    return new TableException(
        "A recording is writing " + file + ". Close that first, or name another file.");
  }

  private synchronized void add(long tick) throws IOException {
    if (!isFinished) {
      rows.addTo(output, tick);
      if (flushes && System.nanoTime() - flushed > NANOS_A_FLUSH) {
        output.drain();
        flushed = System.nanoTime();
      }
    }
  }

  private synchronized void finish() {
    if (!isFinished) {
      isFinished = true;
      try (Closeable _ = this::closeStreams) {
        output.finish();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private void closeStreams() throws IOException {
    try {
      for (OutputStream stream : streams) {
        stream.close();
      }
    } finally {
      claimed.forEach(OPEN::remove);
    }
  }

  private static void whileRunning(Runnable changeToHooks) {
    try {
      changeToHooks.run();
    } catch (IllegalStateException _) {
      // The JVM is ending, and its hooks are fixed.
    }
  }

  private final class Follower implements Viewing.Follower {
    @Override
    public boolean beforeTick() {
      return true;
    }

    @Override
    public void afterTick(long tick, long nanos, long entities) {
      try {
        if (tick % every == 0) {
          rows.prepare(); // Outside the lock, which the hook needs if the user's function exits.
          add(tick);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public void ranBy(Runner runner) {}

    @Override
    public void closed() {
      close();
    }
  }
}
