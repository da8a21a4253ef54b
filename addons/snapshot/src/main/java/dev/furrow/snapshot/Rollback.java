package dev.furrow.snapshot;

import dev.furrow.Subscription;
import dev.furrow.Transient;
import dev.furrow.World;
import dev.furrow.spi.view.FrozenView;
import dev.furrow.spi.view.Past;
import dev.furrow.spi.view.Viewing;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * A ring of a world's last snapshots, by tick. A capture or a restore copies only the chunks that
 * differ, and once warm allocates nothing, but what codecs do. Close it to give its memory back at
 * once.
 */
@Transient
public final class Rollback implements AutoCloseable {
  private final Keeper keeper;
  private final int capacity;

  /** Oldest first. */
  private final List<Frame> kept = new ArrayList<>();

  private final Deque<Frame> spare = new ArrayDeque<>();

  /** The world holds it only weakly. */
  private final Past past = new RingPast();

  private final Subscription offer;
  private long captures;

  private Rollback(Keeper keeper, int capacity) {
    this.keeper = keeper;
    this.capacity = capacity;
    this.offer = Viewing.of(keeper.world).offer(past);
  }

  /** Returns an empty ring that keeps this many snapshots of a world. */
  public static Rollback of(World world, int capacity) {
    if (capacity < 1) {
      throw new IllegalArgumentException(
          "A ring cannot keep " + capacity + " snapshots. Pass 1 or more.");
    }
    return new Rollback(new Keeper(world), capacity);
  }

  /**
   * Captures the world between ticks, and returns how many it has completed. That replaces the
   * snapshots of this tick and later ones, or else in a full ring, the oldest.
   *
   * @throws SnapshotException as {@link Snapshot#of} does
   */
  public long capture() {
    synchronized (keeper) {
      keeper.checkOpen();
      Frame frame = spare.isEmpty() ? new Frame() : spare.pop();
      keeper.capture(frame);
      while (!kept.isEmpty() && kept.getLast().tick >= frame.tick) {
        drop(kept.removeLast());
      }
      if (kept.size() == capacity) {
        drop(kept.removeFirst());
      }
      kept.add(frame);
      captures++;
      return frame.tick;
    }
  }

  /**
   * Does the same as {@link Snapshot#restore}. Later snapshots stay until the next capture.
   *
   * @throws NoSuchElementException if the ring does not have that tick
   */
  public void restore(long tick) {
    synchronized (keeper) {
      keeper.restore(frameOf(tick), true);
    }
  }

  /**
   * Returns a tick's snapshot, to read or save, for as long as the ring has it. It throws as {@link
   * #restore} does.
   */
  public Snapshot at(long tick) {
    synchronized (keeper) {
      return new Snapshot(keeper, frameOf(tick), true);
    }
  }

  /** Returns whether the ring has a tick. */
  public boolean has(long tick) {
    synchronized (keeper) {
      return find(tick) != null;
    }
  }

  /** Returns the ticks that it has, oldest first. */
  public List<Long> ticks() {
    synchronized (keeper) {
      return kept.stream().map(frame -> frame.tick).toList();
    }
  }

  /** Returns the bytes of off-heap memory that it holds. */
  public long memoryUsed() {
    synchronized (keeper) {
      return keeper.shelf.bytes();
    }
  }

  @Override
  public void close() {
    synchronized (keeper) {
      offer.cancel();
      kept.clear();
      spare.clear();
      keeper.close();
    }
  }

  private void drop(Frame frame) {
    frame.empty(keeper.shelf);
    spare.push(frame);
  }

  private @Nullable Frame find(long tick) {
    for (int i = kept.size() - 1; i >= 0; i--) {
      if (kept.get(i).tick == tick) {
        return kept.get(i);
      }
    }
    return null;
  }

  private Frame frameOf(long tick) {
    keeper.checkOpen();
    Frame frame = find(tick);
    if (frame == null) {
      throw new NoSuchElementException(
          "The ring does not have tick %d; it has %s. Call capture() after each tick, or keep more."
              .formatted(
                  tick,
                  kept.isEmpty()
                      ? "none"
                      : "from " + kept.getFirst().tick + " to " + kept.getLast().tick));
    }
    return frame;
  }

  private final class RingPast implements Past {
    @Override
    public List<Long> ticks() {
      return Rollback.this.ticks();
    }

    @Override
    public long version() {
      synchronized (keeper) {
        return captures;
      }
    }

    @Override
    public long memoryUsed() {
      return Rollback.this.memoryUsed();
    }

    @Override
    public FrozenView open(long tick) {
      try {
        return SavedView.of(desk ->
            desk.copy(out -> {
              synchronized (keeper) {
                at(tick).write(out, ItemWriter.Purpose.COMPARE);
              }
            }));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
