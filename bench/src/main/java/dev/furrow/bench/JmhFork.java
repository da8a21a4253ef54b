package dev.furrow.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.furrow.bench.jmh.AllocationProfiler;
import dev.furrow.bench.jmh.Library;
import dev.furrow.bench.jmh.Operation;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormat;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Times one library on one operation, in one JMH fork. */
final class JmhFork {
  private JmhFork() {}

  /** Returns each measured iteration. JMH's own output is shown only if it fails. */
  static List<Timing> run(Operation operation, Library library, int size, Effort effort)
      throws IOException {
    TimeValue iteration = TimeValue.milliseconds(effort.iterationMillis());
    ChainedOptionsBuilder options =
        new OptionsBuilder()
            .include(Pattern.quote(operation.getClass().getName() + ".run"))
            .param("library", library.name())
            .param("size", Integer.toString(size))
            .operationsPerInvocation(operation.entities(size))
            .warmupIterations(effort.warmUps())
            .warmupTime(iteration)
            .measurementIterations(effort.iterations())
            .measurementTime(iteration)
            .addProfiler(AllocationProfiler.class)
            .shouldFailOnError(true)
            .jvmArgs(library.jvmFlags().toArray(String[]::new));
    operation.parameters().forEach(options::param);
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    OutputFormat format =
        OutputFormatFactory.createFormatInstance(
            new PrintStream(log, true, UTF_8), VerboseMode.NORMAL);
    try {
      return new Runner(options.build(), format)
          .runSingle().getAggregatedResult().getIterationResults().stream()
              .map(JmhFork::timing)
              .toList();
    } catch (RunnerException e) {
      throw new IOException(
          "JMH could not time %s on %s: %s%n%s"
              .formatted(operation.label(), library.label(), e.getMessage(), log.toString(UTF_8)),
          e);
    }
  }

  private static Timing timing(IterationResult iteration) {
    var bytes = iteration.getSecondaryResults().get(AllocationProfiler.LABEL);
    return new Timing(
        iteration.getPrimaryResult().getScore(), Objects.requireNonNull(bytes).getScore());
  }
}
