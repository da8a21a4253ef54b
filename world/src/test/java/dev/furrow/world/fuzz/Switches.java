package dev.furrow.world.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes switch expressions and statements, on ints and on enums. */
final class Switches {
  /** Keys that are far enough apart for a {@code lookupswitch}. */
  private static final List<Integer> SPARSE =
      List.of(Integer.MIN_VALUE, -128, -1, 0, 1, 5, 255, 65_535, Integer.MAX_VALUE);

  /** The labels cover every value, with {@code default} or by naming each constant. */
  private record Head(String selector, List<String> labels) {}

  private final Unit unit;
  private final Dice dice;
  private final Expressions expressions;

  Switches(Unit unit, Expressions expressions) {
    this.unit = unit;
    this.dice = unit.dice;
    this.expressions = expressions;
  }

  String expression(Kind kind, int size, Scope scope) {
    Head head = head(size / 4, scope);
    int[] sizes = dice.split(size - size / 4, head.labels().size());
    StringBuilder text = new StringBuilder("(switch (" + head.selector() + ") {\n");
    for (int i = 0; i < sizes.length; i++) {
      String value = expressions.of(kind, sizes[i], scope);
      String block = "{ var # = $; yield #; }".replace("#", unit.name("y")).replace("$", value);
      text.append(head.labels().get(i) + " -> " + (dice.percent(15) ? block : value + ";") + "\n");
    }
    return text + "})";
  }

  String statement(Statements statements, int size, Scope scope) {
    Head head = head(size / 4, scope);
    List<String> labels = dice.shuffled(head.labels());
    int[] sizes = dice.split(size - size / 4, labels.size() - dice.below(2));
    boolean arrows = dice.percent(35);
    StringBuilder text = new StringBuilder("switch (" + head.selector() + ") {\n");
    for (int i = 0; i < sizes.length; i++) {
      text.append(labels.get(i))
          .append(arrows ? " -> " : ": ")
          .append(statements.block(sizes[i], scope))
          .append(arrows || dice.percent(35) ? "\n" : " break;\n");
    }
    return text + "}";
  }

  private Head head(int size, Scope scope) {
    List<Kind> enums = unit.kinds.stream().filter(Kind::isEnum).toList();
    if (!enums.isEmpty() && dice.percent(70)) {
      Kind kind = dice.pick(enums);
      List<String> constants =
          IntStream.range(0, unit.enumSize(kind)).mapToObj(i -> "C" + i).toList();
      boolean exhaustive = constants.size() < 8 && dice.percent(50);
      return new Head(expressions.of(kind, size, scope), labels(constants, exhaustive));
    }
    String value = expressions.of(Kind.INT, size, scope);
    Stream<Integer> keys = dice.percent(30) ? SPARSE.stream() : IntStream.range(-1, 6).boxed();
    return new Head(
        value + dice.pick(List.of("", " & 7", " % 5")),
        labels(keys.map(String::valueOf).toList(), false));
  }

  private List<String> labels(List<String> keys, boolean exhaustive) {
    int count = exhaustive ? keys.size() : dice.between(1, Math.min(6, keys.size()));
    List<String> labels = new ArrayList<>();
    for (String key : dice.shuffled(keys).subList(0, count)) {
      boolean shared = labels.size() > 1 && dice.percent(30);
      labels.add(shared ? labels.removeLast() + ", " + key : "case " + key);
    }
    if (!exhaustive) {
      labels.add("default");
    }
    return labels;
  }
}
