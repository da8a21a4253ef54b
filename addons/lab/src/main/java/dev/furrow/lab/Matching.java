package dev.furrow.lab;

import static java.util.stream.Collectors.joining;

import dev.furrow.Bundle;
import java.lang.reflect.RecordComponent;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Matches the cells of a header to a record's fields. A field answers to its path, and to any
 * shortening of it that no other field still without a column answers to.
 */
final class Matching {
  private static final Pattern IGNORED = Pattern.compile("[\\s\\p{Z}_.#-]+");
  private static final Pattern UNIT = Pattern.compile("(?:\\([^()]*\\)|\\[[^\\[\\]]*])\\s*$");

  /**
   * @param fields for each column, the position of its field, or -1
   * @param problem null if each field has one column
   * @param known how many of the columns some field answers to
   */
  @SuppressWarnings("ArrayRecordComponent") // Results are not compared.
  record Result(int[] fields, @Nullable String problem, int known) {}

  private final Shape shape;
  private final List<Pattern> patterns;
  private final Map<Integer, String> given = new TreeMap<>();

  /**
   * @param columns by the name of a field, the column that the user gave it
   */
  Matching(Shape shape, Map<String, String> columns) {
    this.shape = shape;
    this.patterns = shape.paths.stream().map(this::patternOf).toList();
    columns.forEach((field, column) -> given.put(positionOf(field), folded(column)));
  }

  /** Drops what people vary in a name: case, spaces and punctuation. */
  static String folded(String name) {
    String composed = Normalizer.normalize(name, Normalizer.Form.NFKC);
    return IGNORED.matcher(composed).replaceAll("").toLowerCase(Locale.ROOT);
  }

  /** Returns the position of the one field that answers to a name in a program or a command. */
  int positionOf(String name) {
    List<Integer> found = exactly(name);
    found = found.isEmpty() ? answering(folded(name)) : found;
    if (found.size() != 1) {
      throw new IllegalArgumentException(
          "%s has %s field %s. Choose from: %s."
              .formatted(
                  shape.type.getSimpleName(),
                  found.isEmpty() ? "no" : "more than one",
                  WrongCell.quoted(name),
                  namesOf(found.isEmpty() ? where(_ -> true) : found)));
    }
    return found.getFirst();
  }

  Result match(List<String> header) {
    List<List<Integer>> options = new ArrayList<>();
    for (String cell : header) {
      options.add(new ArrayList<>(optionsFor(cell.strip())));
    }
    int known = (int) options.stream().filter(each -> !each.isEmpty()).count();
    int[] fields = new int[header.size()];
    Arrays.fill(fields, -1);
    int[] columns = new int[patterns.size()];
    Arrays.fill(columns, -1);
    for (boolean moved = true; moved; ) {
      moved = false;
      for (int column = 0; column < fields.length; column++) {
        if (options.get(column).size() == 1) {
          int field = options.get(column).removeFirst();
          if (columns[field] >= 0) {
            return new Result(fields, twice(header, columns[field], column, field), known);
          }
          columns[field] = column;
          fields[column] = field;
          options.stream()
              .filter(each -> each.size() > 1)
              .forEach(each -> each.remove((Object) field));
          moved = true;
        }
      }
    }
    return new Result(fields, lacking(header, options, where(field -> columns[field] < 0)), known);
  }

  private List<Integer> optionsFor(String cell) {
    String whole = folded(cell);
    String bare = folded(UNIT.matcher(cell).replaceFirst(""));
    List<Integer> found =
        where(field -> whole.equals(given.get(field)) || bare.equals(given.get(field)));
    if (!found.isEmpty()) {
      return found;
    }
    found = exactly(cell);
    return (found.isEmpty() ? answering(bare) : found)
        .stream().filter(field -> !given.containsKey(field)).toList();
  }

  private String twice(List<String> header, int first, int second, int field) {
    return "Columns %d and %d, %s and %s, both name %s. Rename or remove one."
        .formatted(
            first + 1,
            second + 1,
            WrongCell.quoted(header.get(first)),
            WrongCell.quoted(header.get(second)),
            shape.fields.get(field).name());
  }

  private @Nullable String lacking(
      List<String> header, List<List<Integer>> options, List<Integer> missing) {
    for (int column = 0; column < header.size(); column++) {
      if (options.get(column).size() > 1) {
        return "Column %d, %s, could be any of %s. Name it in full."
            .formatted(
                column + 1, WrongCell.quoted(header.get(column)), namesOf(options.get(column)));
      }
    }
    return missing.isEmpty()
        ? null
        : "The header has no column for %s. Add or rename one.".formatted(namesOf(missing));
  }

  private List<Integer> exactly(String name) {
    return where(field -> shape.fields.get(field).name().equals(name));
  }

  private List<Integer> answering(String folded) {
    return where(field -> !folded.isEmpty() && patterns.get(field).matcher(folded).matches());
  }

  private List<Integer> where(IntPredicate test) {
    return IntStream.range(0, patterns.size()).filter(test).boxed().toList();
  }

  private String namesOf(List<Integer> fields) {
    return fields.stream()
        .map(field -> given.getOrDefault(field, shape.fields.get(field).name()))
        .collect(joining(", "));
  }

  /** Any step may be left out, but for the last one that is a choice among several. */
  private Pattern patternOf(List<RecordComponent> path) {
    StringBuilder pattern = new StringBuilder("(?:" + quoted(shape.type.getSimpleName()) + ")?");
    int lastChoice = -1;
    for (int i = 0; i < path.size(); i++) {
      lastChoice =
          path.get(i).getDeclaringRecord().getRecordComponents().length > 1 ? i : lastChoice;
    }
    for (int i = 0; i < path.size(); i++) {
      Class<?> type = path.get(i).getType();
      pattern.append("(?:").append(quoted(path.get(i).getName()));
      if (Bundle.class.isAssignableFrom(type)) {
        pattern.append('|').append(quoted(type.getSimpleName()));
      }
      pattern.append(i == lastChoice ? ")" : ")?");
    }
    // Mass(double amount) in a bundle also answers to "amount".
    for (int i = path.size() - 1; i > lastChoice && i >= 0; i--) {
      pattern.append('|').append(quoted(path.get(i).getName()));
    }
    return Pattern.compile(pattern.toString());
  }

  private static String quoted(String name) {
    return Pattern.quote(folded(name));
  }
}
