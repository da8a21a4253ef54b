package dev.furrow.world.fuzz;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;

/** Checks the functions of a range of seeds, in this JVM and at its vector width. */
final class Campaign {
  private static final int BATCH = 100;
  private static final int REASONS_SHOWN = 12;

  /** Each has its seed, the difference and the function's source. */
  final List<String> failures = new ArrayList<>();

  private final Map<String, Integer> reasons = new TreeMap<>();
  private int functions;
  private int vector;

  private Campaign() {}

  /** Is what {@link Fuzzer} starts. Takes the first seed and the count. */
  public static void main(String[] arguments) {
    Campaign campaign = run(Long.parseLong(arguments[0]), Integer.parseInt(arguments[1]));
    campaign.failures.forEach(IO::println);
    IO.println(campaign.summary());
    System.exit(campaign.failures.isEmpty() ? 0 : 1);
  }

  /** Waits for the JIT before it compares, unless warm-up is turned off. */
  static Campaign run(long first, int count) {
    boolean jit = !"false".equals(System.getProperty("dev.furrow.warmup"));
    Campaign campaign = new Campaign();
    for (int done = 0; done < count; done += BATCH) {
      List<Source> sources =
          LongStream.range(done, Math.min(count, done + BATCH))
              .mapToObj(i -> Generator.generate(first + i))
              .toList();
      Batch batch = new Batch(sources);
      sources.forEach(source -> campaign.check(batch, source, jit));
    }
    return campaign;
  }

  /** Returns the share of functions that {@code explain()} called vector. */
  double vectorShare() {
    return (double) vector / functions;
  }

  /** Gives the counts, and the commonest reasons for which functions were not vector. */
  String summary() {
    StringBuilder text = new StringBuilder();
    text.append("functions=%d vector=%d failures=%d".formatted(functions, vector, failures.size()));
    reasons.entrySet().stream()
        .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
        .limit(REASONS_SHOWN)
        .forEach(reason -> text.append("\n%6d %s".formatted(reason.getValue(), reason.getKey())));
    return text.toString();
  }

  private void check(Batch batch, Source source, boolean jit) {
    functions++;
    try {
      Trial trial = new Comparison(batch.subject(source), source.seed()).check(jit);
      if (trial.isVector()) {
        vector++;
      } else {
        reasons.merge(withoutPlaces(trial.way()), 1, Integer::sum);
      }
    } catch (ReflectiveOperationException | RuntimeException | AssertionError | LinkageError e) {
      failures.add(
          "Seed %d failed. To rerun it: Fuzzer %d 1%s\n%s\n%s"
              .formatted(source.seed(), source.seed(), jit ? " --jit" : "", describe(e), source));
    }
  }

  private static String withoutPlaces(String way) {
    return way.replaceAll("( \\(\\w+\\.java:|\\. Reads ).*| [\\w.]*\\bm\\d", "");
  }

  private static String describe(Throwable failure) {
    if (failure instanceof AssertionError && failure.getCause() == null) {
      return failure.toString();
    }
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    return trace.toString();
  }
}
