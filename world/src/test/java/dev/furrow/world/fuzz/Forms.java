package dev.furrow.world.fuzz;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Fills the holes in the forms that {@link Operation} lists. */
final class Forms {
  private static final Pattern HOLE = Pattern.compile("\\$(.)");

  /** Forms whose Java type is that of their operands, so that a cast would only be noise. */
  private static final Pattern KEEPS_TYPE = Pattern.compile("[-~]?(\\$[TWZqs]|[ -?^|])+");

  private final Unit unit;
  private final Dice dice;
  private final Expressions expressions;

  Forms(Unit unit, Expressions expressions) {
    this.unit = unit;
    this.dice = unit.dice;
    this.expressions = expressions;
  }

  String fill(String form, Kind result, int size, Scope scope) {
    int[] sizes = dice.split(size, Math.max(1, (int) HOLE.matcher(form).results().count()));
    Kind number = unit.anyNumber();
    Kind any = unit.anyKind();
    List<Kind> enums = unit.kinds.stream().filter(Kind::isEnum).toList();
    Kind enumeration = enums.isEmpty() ? Kind.NEAR : dice.pick(enums);
    StringBuilder text = new StringBuilder("(");
    Matcher holes = HOLE.matcher(form);
    for (int i = 0; holes.find(); i++) {
      String operand =
          switch (holes.group(1)) {
            case "N" ->
                expressions.of(dice.percent(85) ? number : unit.anyNumber(), sizes[i], scope);
            case "A" -> expressions.of(any, sizes[i], scope);
            case "E" -> expressions.of(enumeration, sizes[i], scope);
            default -> operand(holes.group(1), result, sizes[i], scope);
          };
      holes.appendReplacement(text, Matcher.quoteReplacement(operand));
    }
    String filled = holes.appendTail(text).append(')').toString();
    boolean exact =
        !result.isNumber() || (!result.isNarrow() && KEEPS_TYPE.matcher(form).matches());
    return exact ? filled : result.cast(filled);
  }

  private String operand(String hole, Kind result, int size, Scope scope) {
    return switch (hole) {
      case "T" -> expressions.of(result, size, scope);
      case "W" -> expressions.of(widensTo(result), size, scope);
      case "Z" -> expressions.of(Kind.BOOLEAN, size, scope);
      case "I" -> expressions.of(Kind.INT, size, scope);
      case "L" -> expressions.of(Kind.LONG, size, scope);
      case "F" -> expressions.of(Kind.FLOAT, size, scope);
      case "D" -> expressions.of(Kind.DOUBLE, size, scope);
      case "M" -> dice.percent(70) ? "Math" : "StrictMath";
      case "c" -> unit.literal(result);
      case "r" -> range(result);
      case "q" -> divisor(result, size, scope);
      case "s" -> shiftCount(size, scope);
      case "p" -> neverNan(result, size, scope);
      default -> throw new IllegalArgumentException("No hole is called $" + hole);
    };
  }

  private Kind widensTo(Kind result) {
    Kind other = unit.anyNumber();
    return other.compareTo(result) < 0 && dice.percent(40) ? other : result;
  }

  private String range(Kind kind) {
    List<Integer> ends = Stream.generate(() -> dice.between(-20, 100)).limit(2).sorted().toList();
    return ends.getFirst() + ", " + ends.getLast() + (kind == Kind.LONG ? "L" : "");
  }

  String divisor(Kind kind, int size, Scope scope) {
    if (!kind.isWhole()) {
      return expressions.of(kind, size, scope);
    }
    List<String> constants = List.of("1", "(-1)", "2", "3", "7", "(-8)", "10", "16", "1000");
    return dice.menu()
        .add(3, () -> kind.cast(dice.pick(constants)))
        .add(3, () -> "(" + expressions.of(kind, size, scope) + " | 1)")
        .addIf(scope.has(Feature.THROWS), 2, () -> expressions.varying(kind, scope))
        .choose();
  }

  String shiftCount(int size, Scope scope) {
    Kind kind = unit.anyNumber();
    return dice.percent(50)
        ? Values.source(dice.between(-2, 70))
        : expressions.of(kind.isWhole() ? kind : Kind.INT, size, scope);
  }

  /** The sign of a NaN may differ between loops, so it must not reach a result that is a number. */
  private String neverNan(Kind kind, int size, Scope scope) {
    String name = unit.name("signed");
    unit.members.add(
        "static %s %s(%s x) { return x != x ? 1 : x; }"
            .formatted(kind.source(), name, kind.source()));
    return name + "(" + expressions.of(kind, size, scope) + ")";
  }
}
