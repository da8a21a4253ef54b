package dev.furrow.spark;

import static java.util.Objects.requireNonNull;

import dev.furrow.lab.Workers;
import dev.furrow.spi.Engine;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.SimpleFutureAction;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.collection.Iterator;
import scala.concurrent.Await;
import scala.concurrent.duration.Duration;
import scala.jdk.javaapi.CollectionConverters;
import scala.runtime.BoxedUnit;

/**
 * Runs a sweep on Apache Spark. The driver keeps each task's outcomes as they come, and writes the
 * table. Spark gives the tasks of a lost executor to others.
 *
 * <p>A program that {@code spark-submit} starts needs no call of this class: its sweeps find the
 * cluster by themselves.
 */
public final class SparkWorkers implements Workers {
  /** Up to so many runs, each is a task. Past that, scheduling would cost more than it saves. */
  private static final int TASKS = 2_000;

  private static final int TASKS_A_CORE = 16;

  private final Supplier<JavaSparkContext> context;

  private SparkWorkers(Supplier<JavaSparkContext> context) {
    this.context = context;
  }

  /** Returns the executors of a context, which stays the caller's to close. */
  public static Workers of(JavaSparkContext context) {
    requireNonNull(context, "The context is null. Pass one that is running.");
    return new SparkWorkers(() -> context);
  }

  /** The context then serves later sweeps too, and Spark stops it as the JVM ends. */
  static Workers submitted() {
    return new SparkWorkers(() -> new JavaSparkContext(SparkContext.getOrCreate(new SparkConf())));
  }

  @Override
  public void run(Job job, int[] runs, Consumer<byte[]> outcomes) throws InterruptedException {
    requireSerializable(job);
    JavaSparkContext spark = context.get();
    int tasks =
        Math.clamp(runs.length, 1, Math.max(TASKS, TASKS_A_CORE * spark.defaultParallelism()));
    RDD<Integer> all = spark.parallelize(IntStream.of(runs).boxed().toList(), tasks).rdd();
    AtomicReference<@Nullable RuntimeException> refusal = new AtomicReference<>();
    SimpleFutureAction<BoxedUnit> action =
        spark
            .sc()
            .submitJob(
                all,
                new Task(job, spark.getConf().getInt("spark.task.cpus", 1)),
                CollectionConverters.asScala(
                        IntStream.range(0, tasks).<Object>mapToObj(task -> task).toList())
                    .toSeq(),
                (Object _, byte[][] finished) -> {
                  try {
                    Stream.of(finished).forEach(outcomes);
                  } catch (RuntimeException e) {
                    refusal.set(e);
                    throw e;
                  }
                  return BoxedUnit.UNIT;
                },
                () -> BoxedUnit.UNIT);
    try {
      var _ = Await.result(action, Duration.Inf());
    } catch (InterruptedException e) {
      action.cancel();
      throw e;
    } catch (Exception e) { // Scala declares none of its exceptions.
      action.cancel(); // Spark goes on with a job whose outcome was refused.
      throw Objects.requireNonNullElse(
          refusal.get(),
          new IllegalStateException("Spark gave up on the sweep. Run it again to go on.", e));
    }
  }

  /** Spark would only say that it gave up, and trying again would not help. */
  private static void requireSerializable(Job job) {
    try (var out = new ObjectOutputStream(OutputStream.nullOutputStream())) {
      out.writeObject(job);
    } catch (IOException e) {
      throw new IllegalArgumentException(
          "The model cannot be sent to Spark, as it holds a %s. Make it a static method, or capture only serializable values."
              .formatted(e.getMessage()),
          e);
    }
  }

  private record Task(Job job, int cores)
      implements Function1<Iterator<Integer>, byte[][]>, Serializable {
    @Override
    public byte[][] apply(Iterator<Integer> runs) {
      List<byte[]> outcomes = new ArrayList<>();
      ScopedValue.where(Engine.CORES, cores)
          .run(() ->
              CollectionConverters.asJava(runs)
                  .forEachRemaining(run -> outcomes.add(job.run(run))));
      return outcomes.toArray(byte[][]::new);
    }
  }
}
