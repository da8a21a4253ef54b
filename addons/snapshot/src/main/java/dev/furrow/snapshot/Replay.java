package dev.furrow.snapshot;

import static java.util.Objects.requireNonNull;

import dev.furrow.Tick;
import dev.furrow.Transient;
import dev.furrow.World;
import dev.furrow.spi.Host;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Runs a {@link Journal}'s ticks again, as {@linkplain Tick#isReplay replays}, and checks each
 * one's checksum. See docs/replay.md.
 *
 * <p>The world needs the systems, observers, add-ons and types of the one that was recorded. Read
 * it between steps, and change nothing. Once the replay is closed, it can tick on.
 */
@Transient
public final class Replay implements Closeable {
  private enum Status {
    OPEN,
    ENDED,
    TRUNCATED,
    FAILED
  }

  private final Host host;
  private final Player player;
  private final JournalReader reader;
  private final Closeable owned;
  private Status status = Status.OPEN;
  private boolean isClosed;

  private Replay(World world, InputStream in, Closeable owned) throws IOException {
    var _ = Shapes.of(world);
    this.host = Host.of(world);
    this.owned = owned;
    this.player = new Player(world);
    try {
      this.reader = new JournalReader(in, world);
    } catch (IOException | RuntimeException | Error e) {
      player.close();
      throw e;
    }
  }

  /**
   * Loads a journal's first state into a world, between ticks.
   *
   * @throws SnapshotException with the world untouched, if that state cannot be loaded, or the
   *     systems are not the same
   * @throws IllegalStateException if the world has a journal, a replay or a self-test already
   */
  public static Replay of(World world, Path file) throws IOException {
    InputStream in = Files.newInputStream(requireNonNull(file, "The file is null. Pass a path."));
    try {
      return new Replay(world, new BufferedInputStream(in), in);
    } catch (IOException | RuntimeException | Error e) {
      try (in) {
        throw e;
      }
    }
  }

  /** Does the same from a stream, which it leaves open. */
  public static Replay of(World world, InputStream in) throws IOException {
    return new Replay(world, requireNonNull(in, "The stream is null. Pass an open one."), () -> {});
  }

  /**
   * Runs the next tick, or returns {@code false} if there is none. If it throws, the replay is
   * over.
   *
   * @throws DivergenceException if the world is not as it was in the recording
   * @throws SnapshotException if the tick's record is corrupt, or names what the world lacks
   */
  public boolean step() throws IOException {
    if (isClosed || status == Status.FAILED) {
      throw new IllegalStateException(
          "This replay has " + (isClosed ? "been closed" : "failed") + ". Start another.");
    } else if (status != Status.OPEN) {
      return false;
    }
    host.freeze("A system cannot step a replay. Do that between ticks.").close();
    player.checkNoOutsideWork();
    long number = host.tickNumber();
    status = Status.FAILED;
    try {
      RecordedTick tick = reader.next();
      if (tick != null) {
        player.play(tick);
      }
      status = tick == null ? Status.TRUNCATED : tick.isEnd() ? Status.ENDED : Status.OPEN;
    } catch (SnapshotException e) {
      throw new SnapshotException("Cannot replay tick " + number + ". " + e.getMessage(), e);
    }
    return status == Status.OPEN;
  }

  /** Runs all the ticks that are left, and returns how many those were. */
  public long finish() throws IOException {
    long ticks = 0;
    while (step()) {
      ticks++;
    }
    return ticks;
  }

  /**
   * Returns whether the ticks have run out in a journal that was never closed, as when its process
   * was killed. The world is then as the last whole tick left it.
   */
  public boolean isTruncated() {
    return status == Status.TRUNCATED;
  }

  /** Gives the world its ticks back. Call it between ticks. */
  @Override
  public void close() throws IOException {
    if (!isClosed) {
      player.close();
      isClosed = true;
      owned.close();
    }
  }
}
