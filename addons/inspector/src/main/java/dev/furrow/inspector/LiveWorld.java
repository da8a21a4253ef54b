package dev.furrow.inspector;

import dev.furrow.Runner;
import dev.furrow.Subscription;
import dev.furrow.spi.view.Viewing;
import dev.furrow.spi.view.WorldView;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A world that a program is running. With no browser there, a tick only reads two flags here. */
final class LiveWorld implements Subject, Viewing.Follower {
  private static final long RECENT = Duration.ofSeconds(1).toNanos();
  private static final long BROWSER_GONE = Duration.ofSeconds(10).toNanos();

  private record Ended(long tick, long entities, long nanoTime) {}

  private final Viewing viewing;
  private final boolean usesEveryCore;
  private final Pauses pauses;
  private final Reads reads;
  private final Rewinds rewinds;
  private final Timeline timeline = new Timeline();
  private final Map<Topic, Allowance> allowances = new ConcurrentHashMap<>();

  private volatile boolean attended;
  private volatile long lastRequest;
  private volatile Ended last = new Ended(0, 0, System.nanoTime() - RECENT);
  private volatile Subscription following = () -> {};
  private volatile Runnable atClose = () -> {};

  LiveWorld(Viewing viewing) {
    this.usesEveryCore = viewing.hands() >= Runtime.getRuntime().availableProcessors();
    this.viewing = viewing;
    this.pauses = new Pauses(viewing::runner);
    this.reads = new Reads(viewing);
    this.rewinds = new Rewinds(viewing::past);
  }

  void follow(Runnable atClose) {
    this.atClose = atClose;
    following = viewing.follow(this);
  }

  @Override
  public Status status() {
    attend();
    boolean isTicking = isTicking();
    boolean isFree =
        !isTicking
            && viewing.tryRead(view -> last = new Ended(view.tick(), view.count(), last.nanoTime));
    State state =
        pauses.isPaused()
            ? State.PAUSED
            : isTicking ? State.RUNNING : isFree ? State.IDLE : State.BUSY;
    Ended known = last;
    return new Status(state, known.tick, known.entities, rewinds.ticks());
  }

  @Override
  public <T> T read(Topic topic, @Nullable Long at, Function<WorldView, T> question)
      throws InterruptedException {
    attend();
    return allowances
        .computeIfAbsent(topic, _ -> new Allowance(topic, usesEveryCore))
        .spend(
            this::isTicking,
            () -> at == null ? reads.ask(question) : rewinds.ask(topic, at, question));
  }

  @Override
  public long pastBytes() {
    return rewinds.bytes();
  }

  @Override
  public Timeline.Series timeline() {
    attend();
    return timeline.series();
  }

  @Override
  public void pause() {
    pauses.pause();
  }

  @Override
  public void control(Pauses.Order order) throws InterruptedException {
    attend();
    pauses.obey(order);
  }

  @Override
  public boolean beforeTick() {
    boolean listens = pauses.awaitTurn() || attended;
    if (listens) {
      reads.tickCalled();
    }
    return listens;
  }

  @Override
  public void afterTick(long tick, long nanos, long entities) {
    long now = System.nanoTime();
    last = new Ended(tick, entities, now);
    timeline.add(now, tick, nanos, entities);
    reads.tickEnded(now);
    pauses.tickEnded();
    if (now - lastRequest > BROWSER_GONE) {
      attended = false;
    }
  }

  @Override
  public void ranBy(Runner runner) {
    pauses.handTo(runner);
  }

  @Override
  public void closed() {
    atClose.run();
  }

  @Override
  public void close() {
    following.cancel();
    pauses.close();
    rewinds.close();
  }

  private void attend() {
    lastRequest = System.nanoTime();
    attended = true;
  }

  private boolean isTicking() {
    return !pauses.isPaused() && System.nanoTime() - last.nanoTime < RECENT;
  }
}
