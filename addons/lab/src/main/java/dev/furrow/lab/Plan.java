package dev.furrow.lab;

import static java.util.stream.Collectors.joining;

import dev.furrow.Rng;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which runs a sweep has, in the order of its table: point by point, and each point's replicates.
 *
 * @param defaults the value of each parameter that no axis varies
 * @param sample how many points to draw, or 0 for the whole grid
 */
record Plan(
    Class<?> parameters,
    Class<?> results,
    List<@Nullable Object> defaults,
    List<Axis> axes,
    int sample,
    int replicates,
    long seed)
    implements Serializable {
  static final int MOST_RUNS = 10_000_000;

  /** Seeds keep to 15 digits, which spreadsheets and R read exactly. */
  private static final int SEED_BITS = 48;

  private static final int MOST_REPEATS = 100;

  /** Returns the number of runs, or throws if the plan cannot be carried out. */
  int runs() {
    double grid = axes.stream().mapToDouble(Axis::size).reduce(1, (a, b) -> a * b);
    for (Axis axis : axes) {
      if (sample == 0 && axis.isFraction()) {
        throw new IllegalArgumentException(
            "A grid cannot hold every value of %s in a range. List some, or ask for a sample."
                .formatted(fields().get(axis.field()).name()));
      }
    }
    if (sample > grid) {
      throw tooFewPoints((long) grid);
    }
    double runs = (sample == 0 ? grid : sample) * replicates;
    if (runs > MOST_RUNS) {
      throw new IllegalArgumentException(
          String.format(
              Locale.ROOT,
              "A sweep cannot have %,.0f runs. Keep to %,d, or split it.",
              runs,
              MOST_RUNS));
    }
    return (int) runs;
  }

  /**
   * Returns the numbers of the draws that make up the sample. A point that came before is passed
   * over, since its runs would have the same seeds.
   */
  int[] draws() {
    int[] draws = new int[sample];
    Set<Long> seen = new HashSet<>();
    for (int draw = 0; seen.size() < sample; draw++) {
      if (draw > (long) MOST_REPEATS * sample + MOST_REPEATS) {
        throw tooFewPoints(seen.size());
      } else if (seen.add(keyOf(row(drawn(draw))).nextLong())) {
        draws[seen.size() - 1] = draw;
      }
    }
    return draws;
  }

  /** Returns a point's parameters, as one row. */
  Batch point(int point, int[] draws) {
    if (sample > 0) {
      return row(drawn(draws[point]));
    }
    List<@Nullable Object> values = new ArrayList<>(defaults);
    int rest = point;
    for (Axis axis : axes.reversed()) {
      values.set(axis.field(), axis.get(rest % (int) axis.size()));
      rest /= (int) axis.size();
    }
    return row(values);
  }

  long seedOf(Batch point, int replicate) {
    return keyOf(point).fork(replicate).nextLong() >>> (Long.SIZE - SEED_BITS);
  }

  List<Field> fields() {
    return Shape.of(parameters).fields;
  }

  /** Says all that decides the runs, but for the model's code. */
  String describe() {
    List<String> parts = new ArrayList<>();
    Set<Integer> varied = new HashSet<>();
    for (Axis axis : axes) {
      varied.add(axis.field());
      parts.add(describe(axis.field(), axis.values(), axis.isRange() ? ".." : ","));
    }
    for (int field = 0; field < defaults.size(); field++) {
      if (!varied.contains(field)) {
        parts.add(describe(field, defaults.subList(field, field + 1), ""));
      }
    }
    return "%s(%s), %s, %d replicates, seed %d, giving %s(%s)"
        .formatted(
            parameters.getSimpleName(),
            String.join(" ", parts),
            sample == 0 ? "a grid" : "a sample of " + sample,
            replicates,
            seed,
            results.getSimpleName(),
            Shape.of(results).fields.stream().map(Plan::declaration).collect(joining(", ")));
  }

  private String describe(int field, List<@Nullable Object> values, String between) {
    return fields().get(field).name()
        + "="
        + values.stream()
            .map(value ->
                value instanceof String text
                    ? '"' + text + '"'
                    : value instanceof Enum<?> constant ? constant.name() : String.valueOf(value))
            .collect(joining(between));
  }

  private static String declaration(Field field) {
    return field.type().getSimpleName() + " " + field.name();
  }

  /** Goes by names and values, so the order of fields and of axes does not matter. */
  private Rng keyOf(Batch point) {
    long sum = 0;
    for (Cells column : point.columns) {
      sum +=
          Rng.of(seed)
              .fork(column.field.name())
              .fork(String.valueOf(column.text(0)))
              .fork(column.absent.length())
              .nextLong();
    }
    return Rng.of(seed).fork(sum);
  }

  private List<@Nullable Object> drawn(int draw) {
    List<@Nullable Object> values = new ArrayList<>(defaults);
    for (Axis axis : axes) {
      values.set(
          axis.field(), axis.draw(Rng.of(seed).fork(draw).fork(fields().get(axis.field()).name())));
    }
    return values;
  }

  private Batch row(List<@Nullable Object> values) {
    Batch row = new Batch(fields(), 1);
    row.add(values);
    return row;
  }

  private IllegalArgumentException tooFewPoints(long points) {
    return new IllegalArgumentException(
        "A sample of %d needs as many different points, and there are %d. Vary more, or run the grid."
            .formatted(sample, points));
  }
}
