package dev.furrow.app;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.furrow.World;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Initialises subsystems one at a time, and lets their waits overlap. One thread has the turn. It
 * goes from subsystem to subsystem until one waits; that one keeps the thread, and the turn passes
 * to a new thread, or to one whose wait is over. So a start with no waits makes no thread.
 *
 * <p>Only the thread that has the turn touches the fields, and semaphores hand them over.
 */
final class Turns {
  private static final Duration FOREVER = Duration.ofDays(100 * 365);

  /** One subsystem's wait. */
  private static final class Wait {
    final Semaphore turn = new Semaphore(0);
    final Node node;
    final String subject;
    final BooleanSupplier isOver;
    final Duration timeout;
    final long deadline;
    @Nullable TimeoutException expiry;

    Wait(Node node, String subject, BooleanSupplier isOver, Duration timeout) {
      this.node = node;
      this.subject = subject;
      this.isOver = isOver;
      this.timeout = timeout;
      this.deadline = System.nanoTime() + timeout.toNanos();
    }
  }

  private final Run run;
  private final Deque<Node> left = new ArrayDeque<>();

  /** In the order begun. */
  private final List<Wait> waits = new ArrayList<>();

  private final List<Thread> threads = new ArrayList<>();
  private final Semaphore news = new Semaphore(0);
  private final Semaphore finished = new Semaphore(0);
  private volatile @Nullable Thread holder;

  Turns(Run run) {
    this.run = run;
  }

  static Duration checked(Duration timeout) {
    if (requireNonNull(timeout, "The timeout is null. Pass a Duration.").isNegative()) {
      throw new IllegalArgumentException("A timeout cannot be " + timeout + ". Pass zero or more.");
    }
    return timeout.compareTo(FOREVER) < 0 ? timeout : FOREVER;
  }

  /** Says that a wait may be over. Any thread may call it. */
  void wake() {
    news.release();
  }

  /** Returns once every subsystem has ended its {@code initialize}, or will never begin it. */
  void takeAll(List<Node> nodes) {
    left.addAll(nodes);
    work();
    acquire(finished);
    for (int i = 0; i < threads.size(); ) {
      try {
        threads.get(i).join();
        i++;
      } catch (InterruptedException _) {
        run.interrupt();
      }
    }
  }

  <T> T await(Node node, Class<T> type, Duration timeout) throws TimeoutException {
    World world = node.realm().world();
    await(
        new Wait(
            node,
            "the resource " + type.getSimpleName(),
            () -> world.hasResource(type),
            checked(timeout)));
    return world.resource(type);
  }

  <T extends @Nullable Object> T await(Node node, CompletionStage<T> stage) throws Exception {
    CompletableFuture<T> result = new CompletableFuture<>();
    var _ =
        stage.whenComplete((value, failure) -> {
          var _ = failure == null ? result.complete(value) : result.completeExceptionally(failure);
          wake();
        });
    await(new Wait(node, "a future", result::isDone, FOREVER));
    try {
      return result.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof Exception cause
          ? cause
          : Failures.unchecked(requireNonNull(e.getCause()));
    }
  }

  private void await(Wait wait) throws TimeoutException {
    run.throwIfCancelled();
    if (wait.isOver.getAsBoolean()) {
      return;
    }
    if (holder != Thread.currentThread() || run.isInSystem() || wait.node.isInDelivery()) {
      throw new IllegalStateException(
          "%s cannot wait for %s here. Wait in initialize(), while the app starts."
              .formatted(wait.node.owner.name(), wait.subject));
    }
    Tree tree = wait.node.realm().tree;
    int rank = tree.rank();
    waits.add(wait);
    pass();
    acquire(wait.turn);
    holder = Thread.currentThread();
    tree.setRank(rank);
    run.throwIfCancelled();
    if (wait.expiry != null) {
      throw wait.expiry;
    }
  }

  private void work() {
    holder = Thread.currentThread();
    while (mayBegin()) {
      Node node = left.removeFirst();
      run.attempt(node.owner.name(), () -> initialize(node));
    }
    pass();
  }

  private static void initialize(Node node) throws Exception {
    if (node.state == Node.State.PREPARED) {
      node.realm().tree.setRank(node.rank);
      node.realm().tree.initialize(node);
    }
  }

  private boolean mayBegin() {
    return !left.isEmpty() && !run.isCancelled() && (waits.isEmpty() || !run.plan.sequential());
  }

  /** Gives the turn away. */
  private void pass() {
    holder = null;
    if (mayBegin()) {
      Thread next = Thread.ofVirtual().name("furrow-start").unstarted(() -> run.within(this::work));
      threads.add(next);
      next.start();
    } else if (waits.isEmpty()) {
      finished.release();
    } else {
      waits.remove(nextToResume()).turn.release();
    }
  }

  /** A wait times out only here, when nothing else can run and so end it. */
  private int nextToResume() {
    while (true) {
      var _ = news.drainPermits();
      run.realms.forEach(realm -> realm.lifetime.deliver());
      int soonest = 0;
      for (int i = 0; i < waits.size(); i++) {
        if (run.isCancelled() || isOver(waits.get(i))) {
          return i;
        }
        soonest = waits.get(i).deadline - waits.get(soonest).deadline < 0 ? i : soonest;
      }
      Wait due = waits.get(soonest);
      long nanos = due.deadline - System.nanoTime();
      if (nanos <= 0) {
        due.expiry = new TimeoutException(describeTimeout(due));
        return soonest;
      }
      try {
        var _ = news.tryAcquire(nanos, TimeUnit.NANOSECONDS);
      } catch (InterruptedException _) {
        run.interrupt();
      }
    }
  }

  private static boolean isOver(Wait wait) {
    try {
      return wait.isOver.getAsBoolean();
    } catch (RuntimeException _) {
      // The world was closed under it. The one that waits will find that out.
      return true;
    }
  }

  private String describeTimeout(Wait due) {
    String others =
        waits.stream()
            .filter(wait -> !wait.equals(due))
            .map(wait -> wait.node.owner.name() + " for " + wait.subject)
            .collect(joining(", "));
    String remedy =
        !others.isEmpty()
            ? "Also waiting: "
                + others
                + ". If they wait on each other, let one publish before it waits."
            : run.plan.sequential()
                ? "The start is sequential, so list the feature that publishes it earlier."
                : "Enable a feature that publishes it.";
    return "%s waited %s s for %s. %s"
        .formatted(due.node.owner.name(), seconds(due.timeout), due.subject, remedy);
  }

  static String seconds(Duration time) {
    return BigDecimal.valueOf(time.toMillis(), 3).stripTrailingZeros().toPlainString();
  }

  private void acquire(Semaphore turn) {
    try {
      turn.acquire();
    } catch (InterruptedException _) {
      run.interrupt();
      turn.acquireUninterruptibly();
    }
  }
}
