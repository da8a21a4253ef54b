package dev.furrow.lab;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.ServiceLoader;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Many runs of a {@link Model}, into one table: a grid or a random sample of parameters, times
 * replicates. It is immutable: each option returns a changed copy.
 *
 * <p>A run's seed follows from the sweep's seed, the names and values of the run's parameters, and
 * its replicate. So the table has the same bytes on any {@link Workers}, and a wider sweep has a
 * narrower one's rows among its own.
 */
public final class Sweep {
  /**
   * What a sweep did.
   *
   * @param runs the rows of its table
   * @param resumed those that had finished before this call
   * @param firstError the cause in the first row that failed, if any did
   */
  public record Summary(int runs, int resumed, int failed, @Nullable String firstError) {}

  private final BiFunction<Plan, int[], Workers.Job> job;
  private final Plan plan;
  private final @Nullable Workers workers;
  private final @Nullable Progress progress;

  private Sweep(
      BiFunction<Plan, int[], Workers.Job> job,
      Plan plan,
      @Nullable Workers workers,
      @Nullable Progress progress) {
    this.job = job;
    this.plan = plan;
    this.workers = workers;
    this.progress = progress;
  }

  /**
   * Starts a sweep of one run.
   *
   * @param defaults the values of the parameters that are not varied. Its fields are primitives,
   *     their boxes, enums, strings and such records.
   */
  public static <P extends Record, R extends Record> Sweep of(
      Model<P, R> model, P defaults, Class<R> results) {
    requireNonNull(model, "The model is null. Pass a function of the parameters and a seed.");
    requireNonNull(defaults, "The parameters are null. Pass a record with their default values.");
    @SuppressWarnings("unchecked") // Records are final.
    Class<P> type = (Class<P>) defaults.getClass();
    List<@Nullable Object> values = Shape.ofRecord(type).readable().valuesOf(defaults);
    Plan plan = new Plan(type, Shape.ofRecord(results).type, values, List.of(), 0, 1, 0);
    return new Sweep(
        (planned, draws) -> new Trials<>(model, type, planned, draws), plan, null, null);
  }

  /**
   * Gives a parameter these values. In a grid, the first that is varied changes most slowly.
   *
   * @param values of the parameter's type, or their text, as from a command line
   */
  public Sweep vary(String parameter, Object... values) {
    return plus(parameter, Arrays.asList(values), false);
  }

  /**
   * Gives a parameter any value in a range, with both its ends. A grid takes each whole number in
   * it, and a {@link #sample} draws from it evenly.
   */
  public Sweep between(String parameter, Object from, Object to) {
    return plus(parameter, Arrays.asList(from, to), true);
  }

  /** Runs so many different points, drawn at random, and not the whole grid. */
  public Sweep sample(int points) {
    return with(plan.axes(), positive(points, "points"), plan.replicates(), plan.seed());
  }

  /** Runs each point so many times, each with a seed of its own. Default: 1. */
  public Sweep replicates(int count) {
    return with(plan.axes(), plan.sample(), positive(count, "replicates"), plan.seed());
  }

  /** Sets the seed that all others, and the sample, follow from. Default: 0. */
  public Sweep seed(long seed) {
    return with(plan.axes(), plan.sample(), plan.replicates(), seed);
  }

  /**
   * Sets where the runs happen. Default: the cluster that the program was submitted to, if its
   * add-on is there, and else a thread for each processor.
   */
  public Sweep on(Workers workers) {
    return new Sweep(
        job,
        plan,
        requireNonNull(workers, "The workers are null. Pass Workers.threads(n)."),
        progress);
  }

  /**
   * Sets what hears of finished runs. It is closed at their end. Default: a bar on standard error.
   */
  public Sweep progress(Progress progress) {
    return new Sweep(
        job, plan, workers, requireNonNull(progress, "The progress is null. Pass Progress.NONE."));
  }

  /**
   * Does the runs, and then writes each file, in the {@linkplain Table format that its name says}.
   * Until then, finished runs are kept beside the first file, under its name and {@code .resume}.
   * If that is there already, its runs are not done again.
   *
   * @throws IllegalArgumentException before any run, if there are too many
   * @throws TableException before any run, if a file's name is wrong, or the runs that are kept are
   *     another sweep's
   * @throws InterruptedIOException if the thread is interrupted, once the runs in progress are kept
   */
  public Summary run(Path... files) throws IOException {
    int runs = plan.runs();
    List<Format> formats = Format.ofAll(List.of(files));
    int[] draws = plan.draws();
    SweepTable table = new SweepTable(plan, draws);
    if (formats.contains(Format.PLOT)) {
      var _ = table.chart();
    }
    if (Files.exists(files[0]) && !Files.isRegularFile(files[0])) {
      throw new IllegalArgumentException(
          files[0] + " is not a plain file, so no runs can be kept beside it. Name one.");
    }
    for (Path file : files) {
      if (Format.areSame(file, Ledger.pathBeside(files[0]))) {
        throw new TableException(file + " is where finished runs are kept. Name another file.");
      }
    }
    try (Ledger ledger = Ledger.beside(files[0], plan.describe(), runs)) {
      int resumed = ledger.finished();
      if (resumed < runs) {
        finish(job.apply(plan, draws), ledger, runs);
      }
      for (Path file : files) {
        table.write(file, ledger);
      }
      ledger.discard();
      return table.summary(resumed);
    }
  }

  private void finish(Workers.Job job, Ledger ledger, int runs) throws IOException {
    Workers chosen = workers != null ? workers : defaultWorkers();
    Progress shown = progress != null ? progress : Progress.on(System.err, "sweep", "run");
    try (shown) {
      shown.update(ledger.finished(), runs);
      chosen.run(
          job,
          ledger.unfinished(),
          outcome -> {
            try {
              ledger.add(outcome, done -> shown.update(done, runs));
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          });
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException(
          "The sweep was interrupted after %d of %d runs. Run it again to go on."
              .formatted(ledger.finished(), runs));
    }
    if (ledger.finished() < runs) {
      throw new IllegalStateException(
          "The workers ended after %d of %d runs. Run the sweep again to go on."
              .formatted(ledger.finished(), runs));
    }
  }

  private static Workers defaultWorkers() {
    return ServiceLoader.load(Workers.Finder.class).stream()
        .flatMap(finder -> finder.get().find().stream())
        .findFirst()
        .orElseGet(() -> Workers.threads(Runtime.getRuntime().availableProcessors()));
  }

  private Sweep plus(String parameter, List<@Nullable Object> given, boolean isRange) {
    requireNonNull(parameter, "The parameter is null. Pass the name of a field.");
    Axis axis = Axis.of(Shape.of(plan.parameters()), parameter, given, isRange);
    if (plan.axes().stream().anyMatch(other -> other.field() == axis.field())) {
      throw new IllegalArgumentException(
          parameter + " is varied twice. Give all its values at once.");
    }
    return with(
        Stream.concat(plan.axes().stream(), Stream.of(axis)).toList(),
        plan.sample(),
        plan.replicates(),
        plan.seed());
  }

  private Sweep with(List<Axis> axes, int sample, int replicates, long seed) {
    Plan changed =
        new Plan(
            plan.parameters(), plan.results(), plan.defaults(), axes, sample, replicates, seed);
    return new Sweep(job, changed, workers, progress);
  }

  private static int positive(int count, String things) {
    if (count < 1) {
      throw new IllegalArgumentException(
          "A sweep cannot have %d %s. Pass 1 or more.".formatted(count, things));
    }
    return count;
  }
}
