package dev.furrow.app;

import static dev.furrow.app.Props.failure;
import static dev.furrow.app.Props.idle;
import static dev.furrow.app.Props.manual;
import static dev.furrow.app.Props.scripted;
import static dev.furrow.app.Props.started;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.furrow.Edit;
import dev.furrow.Entity;
import dev.furrow.Runner;
import dev.furrow.SystemObject;
import dev.furrow.SystemSpec;
import dev.furrow.World;
import dev.furrow.app.Props.Rain;
import dev.furrow.app.Props.Script;
import dev.furrow.app.Props.Scripted;
import dev.furrow.app.Props.Service;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

class LifetimeTest {
  private final List<String> log = new CopyOnWriteArrayList<>();

  @Test
  void teardownHasItsOrderAndNoFailureSkipsTheRest() {
    Script<Scripted> script =
        self -> {
          self.lifetime().own(() -> fail("close 1"));
          self.lifetime()
              .fork(
                  "worker",
                  () -> {
                    try {
                      Thread.sleep(Long.MAX_VALUE);
                    } finally {
                      log.add("task");
                    }
                  });
          self.schedule(
              new SystemObject() {
                @Override
                public SystemSpec system() {
                  return idle("s");
                }

                @Override
                public void destroy(World world) {
                  fail("system sees " + world.count());
                }
              });
          self.authoring()
              .add(
                  Provider.of("p")
                      .convert(
                          new Converter() {
                            @Override
                            public void apply(Description entity) {}

                            @Override
                            public void destroy(Entity entity, Edit edit) {
                              fail("converter");
                            }
                          }));
        };
    App app =
        started(
            scripted(script)
                .subsystem(() ->
                    new Service("s", log) {
                      @Override
                      protected void deinitialize() {
                        fail("subsystem sees " + world().count());
                      }
                    }));
    World world = app.world();
    app.root().lifetime().own(() -> fail("close 2"));
    log.clear();

    RuntimeException failure = catchThrowableOfType(RuntimeException.class, app::stop);

    assertThat(log).containsSubsequence("task", "close 1");
    assertThat(log.stream().filter(line -> !line.equals("task")))
        .containsExactly("close 2", "close 1", "system sees 1", "converter", "subsystem sees 0");
    assertThat(failure).hasMessage("close 2");
    assertThat(failure.getSuppressed()).hasSize(4);
    assertThatThrownBy(world::count).hasMessageContaining("closed");
    app.stop();
  }

  @Test
  void endedLifetimeClosesWhatItIsGivenAndStartsNoTask() {
    App app = started(manual());
    Lifetime lifetime = app.root().lifetime();
    app.stop();

    assertThat(lifetime.isCancelled()).isTrue();
    assertThatThrownBy(() -> lifetime.own(() -> log.add("closed")))
        .isInstanceOf(CancellationException.class);
    assertThatThrownBy(() -> lifetime.fork("late", () -> log.add("ran")))
        .isInstanceOf(CancellationException.class);
    assertThat(log).containsExactly("closed");
  }

  @Test
  void taskThatFailsEndsAStartAtOnce() {
    StartException failure =
        failure(
            scripted(self -> {
              self.lifetime().fork("loader", () -> fail("no disk"));
              self.await(Rain.class, Duration.ofDays(1));
            }));

    assertThat(failure.outcome()).isEqualTo(StartException.Outcome.FAILED);
    assertThat(failure).hasMessageContaining("The task loader failed: no disk");
  }

  @Test
  void taskThatFailsLaterStopsTheRunnerAndIsThrownByStop() throws InterruptedException {
    App app = started(App.builder());
    Runner runner = app.runner();

    app.root().lifetime().fork("saver", () -> fail("full"));
    runner.join();

    assertThat(app.isRunning()).isFalse();
    assertThatThrownBy(app::stop).hasMessage("The task saver failed: full");
  }

  @Test
  void taskThatIgnoresItsInterruptIsNamed() {
    Semaphore release = new Semaphore(0);
    App app = started(manual().timeout(Duration.ofMillis(5)));
    app.root().lifetime().fork("deaf", release::acquireUninterruptibly);

    assertThatThrownBy(app::stop).hasMessageContaining("The task deaf is still running");
    release.release();
  }

  @Test
  void worldThatTheUserClosedStillLetsTheAppStopAndStart() {
    try (App app = manual().subsystem(() -> new Service("s", log)).build()) {
      Provider kept = Provider.of("p").persistent();
      app.authoring().add(kept);
      app.start();
      app.world().close();

      app.start();

      assertThat(log).containsExactly("pre s", "init s", "end s", "pre s", "init s");
      assertThat(app.world().isAlive(kept.entity())).isTrue();
    }
  }

  private void fail(String step) {
    log.add(step);
    throw new IllegalStateException(step);
  }
}
