package dev.furrow.world.fuzz;

import static dev.furrow.world.fuzz.Kind.BOOLEAN;
import static dev.furrow.world.fuzz.Kind.INT;

import dev.furrow.world.fuzz.Scope.Array;
import dev.furrow.world.fuzz.Scope.Counter;
import dev.furrow.world.fuzz.Scope.Value;
import dev.furrow.world.fuzz.Scope.Whole;
import java.util.List;

/** Writes expressions that have exactly the type asked for, and can stand beside any operator. */
final class Expressions {
  final Forms forms;
  final Switches switches;

  private final Unit unit;
  private final Dice dice;
  private final Declarations declarations;
  private final Helpers helpers;

  Expressions(Unit unit) {
    this.unit = unit;
    this.dice = unit.dice;
    this.declarations = new Declarations(unit);
    this.forms = new Forms(unit, this);
    this.switches = new Switches(unit, this);
    this.helpers = new Helpers(unit, this);
  }

  /** Writes an expression of about {@code size} operations. */
  String of(Kind kind, int size, Scope scope) {
    if (size <= 0) {
      return leaf(kind, scope);
    }
    int rest = size - 1;
    Dice.Menu menu = dice.menu();
    for (Operation operation : Operation.ALL) {
      if (scope.has(operation.feature()) && operation.results().contains(kind)) {
        List<String> usable = operation.formsWithin(unit.kinds);
        menu.addIf(
            !usable.isEmpty(),
            operation.weight(),
            () -> forms.fill(dice.pick(usable), kind, rest, scope));
      }
    }
    Kind other = unit.anyKind();
    boolean comparable = kind == BOOLEAN && !scope.records.isEmpty();
    return menu.addIf(other != kind, 4, () -> convert(of(other, rest, scope), other, kind, scope))
        .addIf(scope.has(Feature.SWITCHES), 1, () -> switches.expression(kind, rest, scope))
        .addIf(scope.has(Feature.TABLES), 2, () -> tableRead(kind, rest, scope))
        .addIf(scope.has(Feature.HELPERS), 2, () -> helpers.call(kind, rest, scope))
        .addIf(scope.has(Feature.RECORD_EQUALS) && comparable, 6, () -> recordEquals(scope))
        .choose();
  }

  /** Writes a test that is seldom a constant. */
  String condition(int size, Scope scope) {
    return of(BOOLEAN, Math.max(1, size), scope);
  }

  /** Reads something in scope, and never a literal. */
  String varying(Kind kind, Scope scope) {
    List<Value> matching = scope.values.stream().filter(value -> value.kind() == kind).toList();
    Value value = dice.pick(matching.isEmpty() ? scope.values : matching);
    return convert(value.text(), value.kind(), kind, scope);
  }

  String element(Array array, Scope scope) {
    List<Counter> counters = scope.counters;
    if (counters.isEmpty() || dice.percent(25)) {
      return array.name() + "[" + dice.below(array.length()) + "]";
    }
    Counter counter = dice.pick(counters);
    String wrap = counter.bound() > array.length() ? " % " + array.length() : "";
    return array.name() + "[" + counter.name() + wrap + "]";
  }

  private String leaf(Kind kind, Scope scope) {
    List<Array> arrays = scope.arrays.stream().filter(array -> array.kind() == kind).toList();
    return dice.menu()
        .add(16, () -> varying(kind, scope))
        .addIf(kind != BOOLEAN, 4, () -> unit.literal(kind))
        .add(1, () -> declarations.constant(kind))
        .addIf(!arrays.isEmpty(), 8, () -> element(dice.pick(arrays), scope))
        .choose();
  }

  String convert(String value, Kind from, Kind to, Scope scope) {
    if (from == to) {
      return value;
    }
    if (from == BOOLEAN) {
      return "(%s ? %s : %s)".formatted(value, unit.literal(to), unit.literal(to));
    }
    if (to == BOOLEAN) {
      return "(" + value + (from.isEnum() ? " != " : " > ") + unit.literal(from) + ")";
    }
    if (from.isEnum()) {
      Kind weight = unit.kinds.getFirst();
      return dice.percent(60)
          ? convert(value + ".ordinal()", INT, to, scope)
          : convert(value + ".scale(" + unit.literal(weight) + ")", weight, to, scope);
    }
    if (to.isEnum()) {
      return scope.has(Feature.TABLES)
          ? to.source() + ".values()[" + index(INT.cast(value), unit.enumSize(to), scope) + "]"
          : convert(convert(value, from, BOOLEAN, scope), BOOLEAN, to, scope);
    }
    return to.cast(value);
  }

  private String tableRead(Kind kind, int size, Scope scope) {
    int length = dice.pick(List.of(1, 2, 3, 4, 7, 8, 16, 17, 40));
    return declarations.table(kind, length)
        + "["
        + index(of(INT, size, scope), length, scope)
        + "]";
  }

  private String index(String value, int length, Scope scope) {
    boolean mayThrow = scope.has(Feature.THROWS);
    return dice.menu()
        .add(3, () -> value + " & " + (Integer.highestOneBit(length) - 1))
        .add(2, () -> "(" + value + " & 0xFFFF) % " + length)
        .add(2, () -> "Math.clamp(" + value + ", 0, " + (length - 1) + ")")
        .addIf(mayThrow, 2, () -> value + " % " + length)
        .addIf(mayThrow, 2, () -> "(" + value + " & 0xFF) % " + (length + 1))
        .choose();
  }

  /** Most fields are copied, or the two would hardly ever be equal. */
  private String recordEquals(Scope scope) {
    Whole whole = dice.pick(scope.records);
    String other =
        whole
            .shape()
            .construct(whole.text(), (path, kind) -> dice.percent(60) ? path : of(kind, 1, scope));
    return whole.text() + ".equals(" + other + ")";
  }
}
