package dev.furrow.world;

import dev.furrow.Runner;
import dev.furrow.Subscription;
import dev.furrow.scheduler.Scheduler;
import dev.furrow.spi.view.Past;
import dev.furrow.spi.view.Viewing;
import dev.furrow.spi.view.WorldView;
import dev.furrow.storage.Gate;
import dev.furrow.storage.Storage;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who is looking at one world. Any thread may call it, unless a method says otherwise. */
final class WorldViewing implements Viewing {
  private final Storage storage;
  private final Scheduler scheduler;
  private volatile List<Follower> followers = List.of();
  private volatile List<WeakReference<Past>> pasts = List.of();
  private volatile @Nullable Runner runner;
  private boolean closed;

  /** Only for the gate's visitor. */
  private @Nullable LiveView view;

  WorldViewing(Storage storage, Scheduler scheduler) {
    this.storage = storage;
    this.scheduler = scheduler;
  }

  /** Ticks the world, for the thread that drives it. */
  void tick(double seconds) {
    List<Follower> all = followers;
    // A tick that is to be refused must not wait.
    int told = all.isEmpty() || !storage.gate().isIdle() ? 0 : all.size();
    tick(seconds, all, told);
  }

  @Override
  public boolean tryRead(Consumer<WorldView> reader) {
    return storage
        .gate()
        .visit(() -> {
          view = view != null ? view : new LiveView(storage, scheduler);
          reader.accept(view);
        });
  }

  @Override
  public int hands() {
    return scheduler.hands();
  }

  @Override
  public synchronized Subscription follow(Follower follower) {
    if (closed) {
      throw Gate.closed();
    }
    followers = Stream.concat(followers.stream(), Stream.of(follower)).toList();
    return () -> {
      synchronized (this) {
        followers = followers.stream().filter(other -> !other.equals(follower)).toList();
      }
    };
  }

  @Override
  public void ranBy(Runner runner) {
    this.runner = runner;
    followers.forEach(follower -> follower.ranBy(runner));
  }

  @Override
  public @Nullable Runner runner() {
    return runner;
  }

  @Override
  public synchronized Subscription offer(Past past) {
    WeakReference<Past> offer = new WeakReference<>(past);
    pasts =
        Stream.concat(Stream.of(offer), pasts.stream().filter(each -> !each.refersTo(null)))
            .toList();
    return offer::clear;
  }

  @Override
  public @Nullable Past past() {
    return pasts.stream().map(WeakReference::get).filter(Objects::nonNull).findFirst().orElse(null);
  }

  void close() {
    synchronized (this) {
      closed = true;
    }
    followers.forEach(Follower::closed);
  }

  /** Tells the first few followers, one inside another. */
  private void tick(double seconds, List<Follower> all, int told) {
    if (told == 0) {
      scheduler.tick(seconds);
      return;
    }
    Follower follower = all.get(told - 1);
    boolean listens = follower.beforeTick();
    long start = listens ? System.nanoTime() : 0;
    tick(seconds, all, told - 1);
    if (listens) {
      follower.afterTick(scheduler.completedTicks(), System.nanoTime() - start, storage.count());
    }
  }
}
