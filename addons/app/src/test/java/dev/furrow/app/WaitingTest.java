package dev.furrow.app;

import static dev.furrow.app.Props.failure;
import static dev.furrow.app.Props.idle;
import static dev.furrow.app.Props.manual;
import static dev.furrow.app.Props.scripted;
import static dev.furrow.app.Props.started;
import static dev.furrow.app.Props.systemNames;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Group;
import dev.furrow.app.Props.First;
import dev.furrow.app.Props.Rain;
import dev.furrow.app.Props.Script;
import dev.furrow.app.Props.Scripted;
import dev.furrow.app.Props.Service;
import dev.furrow.app.Props.Size;
import dev.furrow.app.Props.Third;
import dev.furrow.app.Props.Wind;
import dev.furrow.app.StartException.Outcome;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WaitingTest {
  private static final Duration BRIEF = Duration.ofMillis(20);

  private final List<String> log = new ArrayList<>();

  @Test
  void featureAwaitsWhatALaterOnePublishesAndEndsBeforeIt() {
    App.Builder builder =
        manual()
            .subsystem(() ->
                new Service("reader", log) {
                  @Override
                  protected void initialize() throws Exception {
                    log.add("got " + await(Rain.class));
                  }
                })
            .subsystem(() ->
                new Service("writer", log) {
                  @Override
                  protected void initialize() {
                    world().setResource(new Rain(4));
                    log.add("published");
                  }
                });

    started(builder).close();

    assertThat(log)
        .containsExactly(
            "pre reader",
            "pre writer",
            "published",
            "got Rain[millimetres=4]",
            "end reader",
            "end writer");
  }

  @Test
  void waitsOverlapYetNoTwoFeaturesRunAtOnce() {
    CountDownLatch allWaiting = new CountDownLatch(20);
    AtomicInteger inside = new AtomicInteger();
    AtomicInteger most = new AtomicInteger();
    App.Builder builder = manual();
    for (int i = 0; i < 20; i++) {
      builder.subsystem(() ->
          new Service("s", log) {
            @Override
            protected void initialize() throws Exception {
              for (int round = 0; round < 3; round++) {
                most.accumulateAndGet(inside.incrementAndGet(), Math::max);
                Thread.sleep(1);
                world().spawn(new Size(round));
                inside.decrementAndGet();
                await(
                    lifetime()
                        .compute(
                            "meet",
                            () -> {
                              allWaiting.countDown();
                              allWaiting.await();
                              return null;
                            }));
              }
            }
          });
    }
    try (App app = started(builder)) {
      assertThat(app.world().count()).isEqualTo(60);
      assertThat(most).hasValue(1);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void systemOrderDoesNotDependOnWhichFinishedFirst(boolean firstWaits) {
    Group one = Group.named("one");
    Group two = Group.named("two");
    Function<String, Script<Scripted>> script =
        name ->
            self -> {
              boolean first = name.equals("a");
              if (first == firstWaits) {
                self.await(Rain.class);
              }
              self.schedule(idle(name + " deferred"));
              self.world().schedule(idle(name + " direct"));
              self.world().schedule(idle(name + " grouped").in(first ? one : two));
              self.world().schedule(idle(name + " shared").in(first ? two : one));
              self.parent()
                  .orElseThrow()
                  .addChild(new Service(name, log))
                  .schedule(idle(name + " child"));
              self.world().setResource(new Rain(1));
            };
    try (App app = started(scripted(script.apply("a"), script.apply("b")))) {
      app.world().schedule(idle("afterwards"));

      assertThat(systemNames(app.world()))
          .containsExactly(
              "a direct",
              "a deferred",
              "a child",
              "b direct",
              "b deferred",
              "b child",
              "afterwards",
              "a grouped",
              "b shared",
              "a shared",
              "b grouped");
    }
  }

  @Test
  void sequentialStartDoesNotReachALaterPublisher() {
    StartException failure =
        failure(
            scripted(self -> self.await(Rain.class), self -> log.add("ran"))
                .sequential()
                .timeout(BRIEF));

    assertThat(failure)
        .hasMessageContaining("First waited 0.02 s for the resource Rain. The start is sequential");
    assertThat(log).isEmpty();
  }

  @Test
  void backgroundTaskPublishesToASequentialStartAndLaterToATick() {
    Script<Scripted> first =
        self -> {
          Lifetime lifetime = self.lifetime();
          lifetime.fork("loader", () -> lifetime.publish(new Rain(9)));
          log.add("got " + self.await(Rain.class).millimetres());
        };
    try (App app = started(scripted(first, _ -> log.add("second")).sequential())) {
      app.root().lifetime().publish(new Wind(2));
      app.world().tick();

      assertThat(log).containsExactly("got 9", "second");
      assertThat(app.world().resource(Wind.class)).isEqualTo(new Wind(2));
    }
  }

  @Test
  void featuresThatWaitOnEachOtherAreReportedTogether() {
    StartException failure =
        failure(
            scripted(self -> self.await(Rain.class), self -> self.await(Wind.class))
                .timeout(BRIEF));

    assertThat(failure.outcome()).isEqualTo(Outcome.TIMED_OUT);
    assertThat(failure.feature()).contains("First");
    assertThat(failure.getSuppressed()).isEmpty();
    assertThat(failure)
        .hasMessageStartingWith(
            "The start timed out at INITIALIZE, in First: First waited 0.02 s for the resource Rain. Also waiting: Second for the resource Wind.");
  }

  @Test
  void slowFeatureDoesNotTimeOutOneWhosePublisherHasNotHadItsTurn() {
    App.Builder builder =
        scripted(self -> self.await(Rain.class), _ -> Thread.sleep(30))
            .feature(Third.class, () -> new Third(self -> self.world().setResource(new Rain(1))))
            .timeout(Duration.ofMillis(1));
    try (App app = started(builder)) {
      assertThat(app.isRunning()).isTrue();
    }
  }

  @Test
  void timeoutCanBeCaughtForAnOptionalResource() {
    Script<Scripted> optional =
        self ->
            assertThatThrownBy(() -> self.await(Rain.class, Duration.ZERO))
                .isInstanceOf(TimeoutException.class);
    try (App app = started(scripted(optional))) {
      assertThat(app.isRunning()).isTrue();
    }
  }

  @Test
  void stopFromAnotherThreadCancelsAWaitingStart() throws Exception {
    CountDownLatch waiting = new CountDownLatch(1);
    App app =
        scripted(self -> self.await(Rain.class), _ -> waiting.countDown())
            .subsystem(() -> new Service("s", log))
            .build();
    CompletableFuture<Void> start =
        CompletableFuture.runAsync(app::start, Thread::startVirtualThread);
    waiting.await();

    app.stop();

    assertThat(log).endsWith("end s");
    assertThat(app.failure().orElseThrow().outcome()).isEqualTo(Outcome.CANCELLED);
    assertThatThrownBy(start::join).hasCauseInstanceOf(StartException.class);
  }

  @Test
  void interruptCancelsAndIsKept() {
    Thread starter = Thread.currentThread();

    StartException failure =
        failure(
            scripted(
                self -> self.await(Rain.class),
                self -> {
                  starter.interrupt();
                  self.await(Wind.class);
                }));

    assertThat(Thread.interrupted()).isTrue();
    assertThat(failure).hasMessageStartingWith("The start was cancelled at INITIALIZE");
  }

  @Test
  void failureOfOneUnwindsThoseThatWait() {
    Script<Scripted> waiter =
        self -> {
          try {
            self.await(new CompletableFuture<>());
          } finally {
            log.add("unwound");
          }
        };

    StartException failure =
        failure(
            scripted(
                waiter,
                self ->
                    self.await(
                        CompletableFuture.failedFuture(new IOException("gone"))
                            .thenRun(() -> {}))));

    assertThat(failure)
        .hasMessage("The start failed at INITIALIZE, in Second: gone")
        .hasCauseInstanceOf(IOException.class);
    assertThat(log).containsExactly("unwound");
  }

  @Test
  void waitingOutsideInitializeIsRefused() {
    try (App app = started(scripted(_ -> {}))) {
      assertThatThrownBy(() -> app.root().child(First.class).orElseThrow().await(Rain.class))
          .hasMessageContaining("First cannot wait for the resource Rain here");
    }
  }
}
