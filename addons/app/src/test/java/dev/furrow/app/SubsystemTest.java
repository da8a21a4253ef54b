package dev.furrow.app;

import static dev.furrow.Systems.once;
import static dev.furrow.app.Props.idle;
import static dev.furrow.app.Props.manual;
import static dev.furrow.app.Props.systemNames;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.app.Props.First;
import dev.furrow.app.Props.Service;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SubsystemTest {
  static final class Counter {
    int heard;
  }

  private final List<String> log = new ArrayList<>();
  private final Service c = new Service("c", log);
  private final Service b = new Service("b", log, c);
  private final Service d = new Service("d", log);
  private final Service a = new Service("a", log, b, d);
  private final App app = manual().subsystem(() -> a).build();

  @AfterEach
  void stop() {
    app.close();
  }

  @Test
  void twoPassesGoDepthFirstAndTheEndInReverse() {
    app.start();
    app.stop();

    assertThat(String.join(", ", log))
        .isEqualTo(
            "pre a, pre b, pre c, pre d, init a, init b, init c, init d, end d, end c, end b, end a");
  }

  @Test
  void childrenAreFoundByType() {
    final class Special extends Subsystem implements Cloneable {}
    Special special = c.addChild(new Special());

    assertThat(d.find(Cloneable.class)).containsSame(special);
    assertThat(a.child(Service.class)).containsSame(b);
    assertThat(a.child(Special.class)).isEmpty();
    assertThat(a.removeChild(c)).isFalse();
    assertThatThrownBy(() -> c.addChild(a)).hasMessageContaining("its own ancestor");
    assertThatThrownBy(() -> d.addChild(c)).hasMessageContaining("c is in a tree already");
    assertThatThrownBy(() -> d.addChild(new First(_ -> {}))).hasMessageContaining("is a feature");
  }

  @Test
  void subtreeThatMovesInARunningAppEndsAndBeginsAgainWithItsSystems() {
    c.schedule(idle("of c"));
    start();

    a.removeChild(b);
    assertThat(app.world().systems()).isEmpty();
    d.addChild(b);
    c.post("x");

    assertThat(systemNames(app.world())).containsExactly("of c");
    assertThat(String.join(", ", log))
        .isEqualTo(
            "end c, end b, pre b, pre c, init b, init c, a hears x from c, d hears x from c, b hears x from c, c hears x from c");
  }

  @Test
  void lateChildThatFailsIsRolledBack() {
    start();
    Service broken =
        new Service("f", log) {
          @Override
          protected void initialize() throws IOException {
            throw new IOException("no");
          }
        };

    assertThatThrownBy(() -> d.addChild(new Service("e", log, broken))).hasRootCauseMessage("no");

    assertThat(String.join(", ", log)).isEqualTo("pre e, pre f, init e, end f, end e");
    assertThat(d.children()).isEmpty();
  }

  @Test
  void childrenAddedDuringAStartGetBothPassesOnce() {
    d.addChild(
        new Service("e", log) {
          @Override
          protected void preInitialize() {
            b.addChild(new Service("early", log));
          }

          @Override
          protected void initialize() {
            addChild(new Service("late", log));
          }
        });

    app.start();

    assertThat(String.join(", ", log))
        .isEqualTo(
            "pre a, pre b, pre c, pre d, pre early, init a, init b, init c, init early, init d, pre late, init late");
  }

  @Test
  void messagePostedDuringADeliveryWaitsForIt() {
    start();
    a.listen(Integer.class, (_, _) -> b.post("second"));
    d.listen(Number.class, (number, sender) -> log.add(number + " from " + sender));

    c.post(1);

    assertThat(log).startsWith("1 from c", "a hears second from b").hasSize(5);
  }

  @Test
  void treeThatChangesDuringADeliverySkipsTheRemovedAndTheAdded() {
    start();
    a.listen(
        String.class,
        (_, _) -> {
          if (a.removeChild(b)) {
            a.addChild(new Service("e", log));
          }
        });

    d.post("x");

    assertThat(log)
        .containsExactly(
            "a hears x from d", "end c", "end b", "pre e", "init e", "d hears x from d");
  }

  @Test
  void listenerThatThrowsDoesNotKeepTheMessageFromOthers() {
    start();
    a.listen(
        String.class,
        (_, _) -> {
          throw new IllegalStateException("deaf");
        });

    assertThatThrownBy(() -> a.post("x")).hasMessage("deaf");
    assertThat(log).hasSize(4);
  }

  @Test
  void endlessChainIsStoppedByName() {
    a.listen(Integer.class, (number, _) -> a.post(number));

    assertThatThrownBy(() -> a.post(1)).hasMessageContaining("Integer from a is in the chain");
  }

  @Test
  void subsystemThatHasSystemsIsNotRemovedInATick() {
    c.schedule(once(() -> a.removeChild(b)));
    start();

    assertThatThrownBy(app.world()::tick).rootCause().hasMessageContaining("c has systems");
    assertThat(a.children()).contains(b);
  }

  @Test
  void veryDeepTreeStartsHearsAndStops() {
    Subsystem last = d;
    for (int i = 0; i < 50_000; i++) {
      last = last.addChild(new Service("n", log));
    }
    app.start();
    last.post("x");
    app.stop();

    assertThat(log).hasSize(4 * 50_004);
  }

  @Test
  void reusedMessageAllocatesNothing() {
    start();
    for (int i = 0; i < 1_000; i++) {
      d.addChild(new Service("n", log)).listen(Counter.class, (counter, _) -> counter.heard++);
    }
    Counter counter = new Counter();
    var threads = ManagementFactory.getPlatformMXBean(com.sun.management.ThreadMXBean.class);
    c.post(counter);
    long before = threads.getCurrentThreadAllocatedBytes();

    for (int i = 0; i < 2_000; i++) {
      c.post(counter);
    }

    // Less than a byte a post leaves room for the JIT's own.
    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(2_000);
    assertThat(counter.heard).isEqualTo(2_001_000);
  }

  private void start() {
    app.start();
    log.clear();
  }

  @Test
  void subsystemThatMovesDuringADeliveryDoesNotHearIt() {
    start();
    a.listen(
        String.class,
        (_, _) -> {
          a.removeChild(d);
          c.addChild(d);
        });

    a.post("x");

    assertThat(log).doesNotContain("d hears x from a");
  }

  @Test
  void lateChildThatStopsTheAppIsStillDeinitialised() {
    start();
    d.addChild(
        new Service("e", log) {
          @Override
          protected void initialize() {
            app().stop();
          }
        });

    app.stop();

    assertThat(log).contains("end e");
  }
}
