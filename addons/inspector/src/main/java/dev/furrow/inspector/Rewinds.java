package dev.furrow.inspector;

import dev.furrow.spi.view.Past;
import dev.furrow.spi.view.WorldView;
import java.time.Duration;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads past ticks from copies, so that the world is never rewound. One copy is kept a while. */
final class Rewinds {
  private static final Duration KEPT = Duration.ofSeconds(10);

  private record Key(Past past, long version, long tick) {}

  private final Supplier<@Nullable Past> source;
  private @Nullable Key key;
  private @Nullable SavedWorld copy;
  private long lastUse;
  private boolean closed;

  Rewinds(Supplier<@Nullable Past> source) {
    this.source = source;
  }

  List<Long> ticks() {
    Past past = source.get();
    return past == null ? List.of() : past.ticks();
  }

  long bytes() {
    Past past = source.get();
    return past == null ? 0 : past.memoryUsed();
  }

  /** Making a copy keeps the ring, and so a running world, waiting. */
  synchronized <T> Allowance.Answer<T> ask(
      Topic topic, long tick, Function<WorldView, T> question) {
    long start = System.nanoTime();
    SavedWorld then = copyOf(tick);
    lastUse = System.nanoTime();
    return new Allowance.Answer<>(then.read(topic, null, question), lastUse - start);
  }

  synchronized void close() {
    closed = true;
    drop();
  }

  private SavedWorld copyOf(long tick) {
    Past past = source.get();
    if (closed) {
      throw Refusal.closed();
    } else if (past == null) {
      throw new Refusal(404, "The world keeps no past. Give it a Rollback, and capture each tick.");
    }
    Key wanted = new Key(past, past.version(), tick);
    if (copy == null || !wanted.equals(key)) {
      drop();
      try {
        copy = new SavedWorld(past.open(tick));
      } catch (NoSuchElementException _) {
        throw new Refusal(404, "The ring does not have tick " + tick + ". Choose one that it has.");
      }
      key = wanted;
      Thread.startVirtualThread(() -> dropOnceUnused(wanted));
    }
    return copy;
  }

  private synchronized void dropOnceUnused(Key own) {
    try {
      while (own.equals(key) && System.nanoTime() - lastUse < KEPT.toNanos()) {
        wait(KEPT.toMillis());
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    if (own.equals(key)) {
      drop();
    }
  }

  private void drop() {
    if (copy != null) {
      copy.close();
    }
    copy = null;
    key = null;
    notifyAll();
  }
}
