package dev.furrow.world.fuzz;

import static java.util.stream.Collectors.joining;

import dev.furrow.world.fuzz.Scope.Whole;
import dev.furrow.world.fuzz.Shape.Member;
import java.util.ArrayList;
import java.util.List;

/** Writes helper methods, and calls to them. */
final class Helpers {
  private record Helper(String name, Kind result, List<Member> parameters, int size) {}

  private final Unit unit;
  private final Dice dice;
  private final Expressions expressions;

  /** Only finished helpers are listed, so none can reach itself. */
  private final List<Helper> finished = new ArrayList<>();

  Helpers(Unit unit, Expressions expressions) {
    this.unit = unit;
    this.dice = unit.dice;
    this.expressions = expressions;
  }

  String call(Kind kind, int size, Scope scope) {
    List<Helper> fitting =
        finished.stream().filter(old -> old.result() == kind && old.size() <= size + 2).toList();
    Helper helper =
        fitting.isEmpty() || dice.percent(40) ? declare(kind, size, scope) : dice.pick(fitting);
    return helper.parameters().stream()
        .map(parameter -> argument(parameter.type(), size / 4, scope))
        .collect(joining(", ", helper.name() + "(", ")"));
  }

  private String argument(Type type, int size, Scope scope) {
    if (type instanceof Kind kind) {
      return expressions.of(kind, size, scope);
    }
    List<Whole> ready = scope.records.stream().filter(r -> r.shape().equals(type)).toList();
    String made = ((Shape) type).construct("", (_, kind) -> expressions.varying(kind, scope));
    return dice.menu()
        .add(1, () -> made)
        .addIf(!ready.isEmpty(), 2, () -> dice.pick(ready).text())
        .addIf(
            !ready.isEmpty(),
            1,
            () ->
                expressions.condition(size, scope) + " ? " + dice.pick(ready).text() + " : " + made)
        .choose();
  }

  private Helper declare(Kind result, int size, Scope caller) {
    Scope scope =
        new Scope(caller.features, at -> "return " + expressions.of(result, size / 4, at) + ";");
    scope.features.removeIf(Feature::needsParameter);
    List<Member> parameters = new ArrayList<>();
    parameters.add(new Member(unit.name("p"), result));
    scope.addVariable(parameters.getFirst().name(), result);
    for (int i = dice.between(1, 2); i > 0; i--) {
      boolean whole = !caller.records.isEmpty() && dice.percent(30);
      Type type = whole ? dice.pick(caller.records).shape() : unit.anyKind();
      parameters.add(new Member(unit.name("p"), type));
      scope.add(parameters.getLast().name(), type);
    }
    String body = new Statements(unit, expressions).sequence(size / 2, scope);
    Helper helper = new Helper(unit.name("helper"), result, parameters, size);
    unit.members.add(
        "static %s %s(%s) {\n%s%s\n}"
            .formatted(
                result.source(),
                helper.name(),
                parameters.stream().map(Member::declaration).collect(joining(", ")),
                body,
                scope.exit.apply(scope)));
    finished.add(helper);
    return helper;
  }
}
