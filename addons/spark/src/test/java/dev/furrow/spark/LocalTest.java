package dev.furrow.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Rng;
import dev.furrow.lab.Progress;
import dev.furrow.lab.Sweep;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sweeps on a context of the program's own. */
class LocalTest {
  record Setting(int size) {}

  record Result(double draw) {}

  private static final AtomicInteger RUNS = new AtomicInteger();
  private static final Sweep SWEEP =
      Sweep.of(LocalTest::run, new Setting(1), Result.class)
          .between("size", 0, 4)
          .progress(Progress.NONE);
  private static JavaSparkContext context;

  @TempDir Path folder;

  @BeforeAll
  static void start() {
    context =
        new JavaSparkContext(
            new SparkConf()
                .setMaster("local[2]")
                .setAppName("test")
                .set("spark.driver.host", "127.0.0.1")
                .set("spark.driver.bindAddress", "127.0.0.1")
                .set("spark.log.level", "OFF")
                .set("spark.ui.enabled", "false"));
  }

  @AfterAll
  static void stop() {
    context.close();
  }

  private static Result run(Setting setting, long seed) {
    RUNS.incrementAndGet();
    if (setting.size == 0) {
      throw new IllegalArgumentException("too small");
    }
    return new Result(Rng.of(seed).nextDouble());
  }

  @Test
  void tasksOfSeveralRunsGiveTheSameBytesAsThreads() throws IOException {
    Sweep many = SWEEP.replicates(500);

    assertThat(many.on(SparkWorkers.of(context)).run(folder.resolve("spark.arrow")))
        .isEqualTo(many.run(folder.resolve("threads.arrow")));
    assertThat(folder.resolve("spark.arrow"))
        .hasSameBinaryContentAs(folder.resolve("threads.arrow"));
  }

  @Test
  void interruptedSweepGoesOnWithOtherWorkers() throws IOException {
    Sweep some = SWEEP.replicates(200);
    Path cut = folder.resolve("cut.csv");
    Thread caller = Thread.currentThread();
    Progress interrupter =
        (done, _) -> {
          if (done == 10) {
            caller.interrupt();
          }
        };

    assertThatThrownBy(() -> some.on(SparkWorkers.of(context)).progress(interrupter).run(cut))
        .isInstanceOf(InterruptedIOException.class);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(some.run(cut).resumed()).isGreaterThanOrEqualTo(10);
    some.run(folder.resolve("whole.csv"));
    assertThat(cut).hasSameBinaryContentAs(folder.resolve("whole.csv"));
  }

  @Test
  void sweepThatFailsInTheDriverLeavesNoJobRunning() throws IOException {
    Progress broken =
        (done, _) -> {
          if (done > 0) {
            throw new IllegalStateException("broken");
          }
        };
    Sweep onSpark = SWEEP.on(SparkWorkers.of(context));
    RUNS.set(0);

    assertThatThrownBy(() -> onSpark.replicates(400).progress(broken).run(folder.resolve("a.csv")))
        .hasMessage("broken");
    onSpark.run(folder.resolve("b.csv")); // Jobs take their turns, so this follows any other.
    assertThat(RUNS).hasValueLessThan(1_000);
  }

  @Test
  void modelThatCannotBeSentIsRefusedWithTheRemedy() {
    Object captured = new Object();
    Sweep sweep =
        Sweep.of((_, _) -> new Result(captured.hashCode()), new Setting(1), Result.class)
            .progress(Progress.NONE)
            .on(SparkWorkers.of(context));

    assertThatThrownBy(() -> sweep.run(folder.resolve("t.csv")))
        .hasMessageContainingAll("holds a java.lang.Object", "static method");
    assertThat(folder).isEmptyDirectory();
  }
}
