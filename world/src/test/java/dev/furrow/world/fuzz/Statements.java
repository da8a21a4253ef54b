package dev.furrow.world.fuzz;

import static java.util.stream.Collectors.joining;

import dev.furrow.world.fuzz.Scope.Array;
import dev.furrow.world.fuzz.Scope.Counter;
import dev.furrow.world.fuzz.Scope.Value;
import java.util.List;
import java.util.stream.Stream;

/** Writes statements. Every jump is under an {@code if}, so javac finds no unreachable code. */
final class Statements {
  private static final List<String> EXCEPTIONS =
      List.of("IllegalStateException", "ArithmeticException", "UnsupportedOperationException");

  private final Unit unit;
  private final Dice dice;
  private final Expressions expressions;

  Statements(Unit unit, Expressions expressions) {
    this.unit = unit;
    this.dice = unit.dice;
    this.expressions = expressions;
  }

  /** Writes about {@code size} operations, and adds what they declare to the scope. */
  String sequence(int size, Scope scope) {
    List<Value> older = List.copyOf(scope.assignable);
    int olderArrays = scope.arrays.size();
    StringBuilder text = new StringBuilder();
    for (int left = size; left > 0; ) {
      int share = dice.between(1, Math.min(left, dice.percent(25) ? 60 : 10));
      text.append(statement(share - 1, scope)).append('\n');
      left -= share;
    }
    for (Value value : scope.assignable.subList(older.size(), scope.assignable.size())) {
      text.append(fold(value, dice.pick(older), scope));
    }
    for (Array array : scope.arrays.subList(olderArrays, scope.arrays.size())) {
      Value element = new Value(expressions.element(array, scope), array.kind());
      text.append(fold(element, dice.pick(older), scope));
    }
    return text.toString();
  }

  /** Uses a value before it goes out of scope, or the compiler would drop the code that made it. */
  private String fold(Value value, Value target, Scope scope) {
    String operator = target.kind().isNumber() ? " += " : target.kind().isEnum() ? " = " : " ^= ";
    String operand = expressions.convert(value.text(), value.kind(), target.kind(), scope);
    return target.text() + operator + operand + ";\n";
  }

  String block(int size, Scope scope) {
    return "{\n" + sequence(Math.max(1, size), scope.inner()) + "}";
  }

  /** Writes a command or an event, under a condition. */
  String effect(int size, Scope scope) {
    String value = expressions.of(unit.kinds.getFirst(), size / 2, scope);
    boolean commands = scope.has(Feature.COMMANDS);
    return when(size / 2, scope)
        + dice.menu()
            .addIf(commands, 1, () -> "commands.destroy(e);")
            .addIf(commands, 2, () -> "commands.set(e, new Mark(" + value + "));")
            .addIf(scope.has(Feature.EVENTS), 3, () -> "events.send(new Note(e, " + value + "));")
            .choose();
  }

  private String statement(int size, Scope scope) {
    boolean nests = size >= 2;
    boolean effects = scope.has(Feature.COMMANDS) || scope.has(Feature.EVENTS);
    return dice.menu()
        .add(size > 15 ? 1 : 8, () -> assignment(size, scope))
        .add(size > 15 ? 0 : 2, () -> variable(size, scope))
        .addIf(nests && scope.has(Feature.BRANCHES), 5, () -> ifChain(size, scope))
        .addIf(nests && scope.has(Feature.LOOPS), 4, () -> loop(size, scope))
        .addIf(
            nests && scope.has(Feature.SWITCHES),
            3,
            () -> expressions.switches.statement(this, size, scope))
        .addIf(scope.has(Feature.ARRAYS), 2, () -> array(size, scope))
        .addIf(!scope.counters.isEmpty(), 3, () -> when(size, scope) + jump(scope))
        .addIf(scope.has(Feature.RETURNS), 1, () -> seldom(size, scope) + scope.exit.apply(scope))
        .addIf(
            scope.has(Feature.THROWS) && dice.percent(40),
            1,
            () -> seldom(size, scope) + "throw new " + dice.pick(EXCEPTIONS) + "();")
        .addIf(effects, 1, () -> effect(size, scope))
        .choose();
  }

  private String when(int size, Scope scope) {
    return "if (" + expressions.condition(size, scope) + ") ";
  }

  /** Lets most entities by, so that the code after it is still tested. */
  private String seldom(int size, Scope scope) {
    Kind kind = unit.anyNumber();
    return "if (%s > 7 && %s) "
        .formatted(expressions.varying(kind, scope), expressions.condition(size, scope));
  }

  private String variable(int size, Scope scope) {
    Kind kind = unit.anyKind();
    String name = unit.name("v");
    String value = expressions.of(kind, size, scope);
    scope.addVariable(name, kind);
    return kind.source() + " " + name + " = " + value + ";";
  }

  private String array(int size, Scope scope) {
    Array array = new Array(unit.name("array"), unit.anyKind(), dice.between(1, 4));
    String type = array.kind().source();
    String value =
        !array.kind().isEnum() && dice.percent(30)
            ? "new " + type + "[" + array.length() + "]"
            : Stream.generate(() -> expressions.of(array.kind(), size / array.length(), scope))
                .limit(array.length())
                .collect(joining(", ", "{", "}"));
    scope.arrays.add(array);
    return type + "[] " + array.name() + " = " + value + ";";
  }

  /** Most are compound, so that earlier statements still bear on the result. */
  private String assignment(int size, Scope scope) {
    Value target = target(scope);
    String place = target.text();
    Kind kind = target.kind();
    Kind operand = dice.percent(75) ? kind : unit.anyNumber();
    Forms forms = expressions.forms;
    boolean number = kind.isNumber();
    boolean bits = kind.isWhole() && scope.has(Feature.BITS);
    return place
        + dice.menu()
            .add(2, () -> " = " + expressions.of(kind, size, scope))
            .addIf(
                number, 8, () -> one(" += ", " -= ", " *= ") + expressions.of(operand, size, scope))
            .addIf(number && size == 0, 2, () -> one("++", "--"))
            .addIf(
                number && scope.has(Feature.DIVISION),
                1,
                () -> " /= " + forms.divisor(operand, size, scope))
            .addIf(
                number && scope.has(Feature.REMAINDER),
                1,
                () -> " %= " + forms.divisor(operand, size, scope))
            .addIf(
                bits || kind == Kind.BOOLEAN,
                4,
                () -> one(" ^= ", " ^= ", " |= ", " &= ") + expressions.of(kind, size, scope))
            .addIf(bits, 1, () -> one(" <<= ", " >>= ", " >>>= ") + forms.shiftCount(size, scope))
            .choose()
        + ";";
  }

  private Value target(Scope scope) {
    if (scope.arrays.isEmpty() || dice.percent(60)) {
      return dice.pick(scope.assignable);
    }
    Array array = dice.pick(scope.arrays);
    return new Value(expressions.element(array, scope), array.kind());
  }

  private String ifChain(int size, Scope scope) {
    int arms = dice.between(1, 3);
    int share = size / (arms + 1);
    String chain =
        Stream.generate(() -> when(share / 3, scope) + block(share - share / 3, scope))
            .limit(arms)
            .collect(joining(" else "));
    return dice.percent(60) ? chain + " else " + block(share, scope) : chain;
  }

  private String loop(int size, Scope scope) {
    int bound = dice.between(1, 5);
    String i = unit.name("i");
    Scope inner = scope.inner();
    inner.counters.add(new Counter(i, bound));
    inner.add(i, Kind.INT);
    String head =
        one("int # = 0; # < N; #++", "int # = N - 1; # >= 0; #--", "int # = 0; # < N; # += 2")
            .replace("N", String.valueOf(bound))
            .replace("#", i);
    return "loop_"
        + i
        + ": for ("
        + head
        + ") "
        + block(Math.min(size - 1, 2 * size / bound), inner);
  }

  private String jump(Scope scope) {
    String label = dice.percent(30) ? " loop_" + dice.pick(scope.counters).name() : "";
    return one("break", "continue") + label + ";";
  }

  private String one(String... options) {
    return dice.pick(List.of(options));
  }
}
