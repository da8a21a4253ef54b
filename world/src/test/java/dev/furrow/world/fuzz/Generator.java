package dev.furrow.world.fuzz;

import static java.util.stream.Collectors.joining;

import dev.furrow.world.fuzz.Shape.Member;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes the class that {@link Subject} describes, from a seed. */
final class Generator {
  private static final List<Integer> SIZES = List.of(2, 4, 8, 8, 16, 16, 30, 30, 60, 120, 350);
  private static final String COMPONENT = " implements Component";

  private static final int MOST_PARAMETERS = 8;

  private final long seed;
  private final Unit unit;
  private final Dice dice;
  private final Declarations declarations;
  private final Expressions expressions;
  private final Statements statements;
  private final Scope scope;

  /** The declaration of each parameter, by its name. */
  private final Map<String, String> parameters = new LinkedHashMap<>();

  private final List<Member> captured = new ArrayList<>();

  /** The components returned, each named as the parameter that it would be. */
  private final List<Member> results = new ArrayList<>();

  /** The variable that holds a field of the result, by the path to that field. */
  private final Map<String, String> variables = new HashMap<>();

  /** Whether the function returns a number to sum, in place of components. */
  private final boolean measures;

  /** The component that its {@code Lookup} reads, if it has one. */
  private Optional<Member> lookedUp = Optional.empty();

  private Generator(long seed) {
    this.seed = seed;
    this.unit = new Unit(seed);
    this.dice = unit.dice;
    this.declarations = new Declarations(unit);
    this.expressions = new Expressions(unit);
    this.statements = new Statements(unit, expressions);
    this.scope = new Scope(unit.features, at -> exit(at, 40));
    this.measures = !hasEffects() && dice.percent(10);
  }

  static Source generate(long seed) {
    return new Generator(seed).source();
  }

  private Source source() {
    declareComponents();
    declareOtherParameters();
    declareFunction();
    if (unit.kinds.contains(Kind.NEAR)) {
      unit.members.add(declarations.enumSource(Kind.NEAR).strip());
    }
    String head = "package " + Source.packageOf(seed) + ";\n";
    Map<String, String> files = new LinkedHashMap<>();
    files.put(
        "Fuzzed",
        Source.indent(
            head
                + "import dev.furrow.*;\npublic class Fuzzed {\n"
                + String.join("\n", unit.members)
                + "\n}"));
    if (unit.kinds.contains(Kind.FAR)) {
      files.put("Far", Source.indent(head + declarations.enumSource(Kind.FAR)));
    }
    return new Source(seed, files);
  }

  private boolean hasEffects() {
    return scope.has(Feature.COMMANDS) || scope.has(Feature.EVENTS);
  }

  private void declareComponents() {
    List<Member> components = new ArrayList<>();
    components.add(readable("a", declarations.record("A", COMPONENT, 2)));
    if (dice.percent(60)) {
      components.add(readable("b", declarations.record("B", COMPONENT, 2)));
    }
    if (scope.has(Feature.LOOKUP)) {
      declareLookup(dice.pick(components));
    }
    if (measures || (hasEffects() && dice.percent(20))) {
      return;
    }
    if (dice.percent(60)) {
      components.add(new Member("out", declarations.record("Out", COMPONENT, 1)));
    }
    results.addAll(dice.shuffled(components).subList(0, dice.between(1, components.size())));
    if (results.size() > 1) {
      unit.members.add("public record Result(" + declare(results) + ") implements Bundle {}");
    }
  }

  private void declareLookup(Member own) {
    lookedUp = Optional.of(own);
    unit.members.add("public record Aim(Entity target) implements Component {}");
    parameters.put("aim", "Aim aim");
    parameters.put("lookup", "Lookup<" + own.type().source() + "> lookup");
    scope.add("lookup.has(aim.target())", Kind.BOOLEAN);
    String read =
        dice.menu()
            .add(1, () -> "lookup.getOrDefault(aim.target(), " + own.name() + ")")
            .add(
                1,
                () -> "(lookup.has(aim.target()) ? lookup.get(aim.target()) : " + own.name() + ")")
            .addIf(scope.has(Feature.THROWS), 3, () -> "lookup.get(aim.target())")
            .choose();
    scope.add(read, own.type());
  }

  private void declareOtherParameters() {
    String number = unit.kinds.getFirst().source();
    if (hasEffects() || dice.percent(15)) {
      parameters.put("e", "Entity e");
      offer("e.bits()", Kind.LONG);
      offer("((int) e.bits())", Kind.INT);
    }
    if (scope.has(Feature.COMMANDS)) {
      parameters.put("commands", "Commands commands");
      unit.members.add("public record Mark(" + number + " value) implements Component {}");
    }
    if (scope.has(Feature.EVENTS)) {
      parameters.put("events", "EventWriter<Note> events");
      unit.members.add("public record Note(Entity entity, " + number + " value) {}");
    }
    if (scope.has(Feature.RNG)) {
      parameters.put("rng", "Rng rng");
    }
    if (parameters.size() < MOST_PARAMETERS && dice.percent(30)) {
      parameters.put("tick", "Tick tick");
      offer("tick.dt()", Kind.FLOAT);
      offer("tick.seconds()", Kind.DOUBLE);
      offer("tick.number()", Kind.LONG);
    }
    if (parameters.size() < MOST_PARAMETERS && dice.percent(25)) {
      readable("settings", declarations.record("Settings", "", 1));
    }
    while (captured.size() < 3 && dice.percent(30)) {
      captured.add(new Member(unit.name("captured"), unit.anyKind()));
      scope.add(captured.getLast().name(), captured.getLast().type());
    }
  }

  private Member readable(String name, Shape shape) {
    Member parameter = new Member(name, shape);
    parameters.put(name, parameter.declaration());
    scope.add(name, shape);
    return parameter;
  }

  private void offer(String text, Kind kind) {
    if (unit.kinds.contains(kind)) {
      scope.add(text, kind);
    }
  }

  private void declareFunction() {
    String body = body();
    List<String> names = dice.shuffled(List.copyOf(parameters.keySet()));
    String declared = names.stream().map(parameters::get).collect(joining(", "));
    StringBuilder values = new StringBuilder();
    for (Member value : captured) {
      names.add(value.name());
      values.append(value.declaration() + " = " + unit.literal((Kind) value.type()) + ";\n");
    }
    String call = "f(" + String.join(", ", names) + ")";
    boolean reference = captured.isEmpty() && dice.percent(60);
    String function = reference ? "Fuzzed::f" : "(" + declared + ") -> " + call;
    String form = measures ? "measure(#).sum()" : results.isEmpty() ? "visit(#)" : "each(#)";
    String typed =
        lookedUp
            .filter(_ -> !reference)
            .map(own -> ".typed(" + own.type().source() + ".class)")
            .orElse("");
    String type =
        switch (results.size()) {
          case 0 -> measures ? unit.kinds.getFirst().source() : "void";
          case 1 -> results.getFirst().type().source();
          default -> "Result";
        };
    String all = captured.isEmpty() ? declared : declared + ", " + declare(captured);
    unit.members.add("static %s f(%s) {\n%s\n}".formatted(type, all, body));
    unit.members.add(
        "public static Spec<?> system() {\n%sreturn Systems.%s%s;\n}"
            .formatted(values, form.replace("#", function), typed));
    unit.members.add(
        "public static %s call(%s) {\n%s%s%s;\n}"
            .formatted(type, declared, values, type.equals("void") ? "" : "return ", call));
  }

  /** Most fields of the result get a variable, so that what the statements do is seen. */
  private String body() {
    int size = dice.pick(SIZES);
    StringBuilder text = new StringBuilder();
    for (Member result : results) {
      Scope fields = new Scope(unit.features, scope.exit);
      fields.add(result.name(), result.type());
      for (Scope.Value field : fields.values) {
        if (variables.isEmpty() || dice.percent(Math.min(85, 15 * size))) {
          variables.put(field.text(), variable(field.kind(), text));
        }
      }
    }
    if (results.isEmpty()) {
      variable(unit.kinds.getFirst(), text);
    }
    text.append(statements.sequence(size, scope));
    if (hasEffects()) {
      text.append(statements.effect(3, scope)).append('\n');
    }
    return text + exit(scope, 0);
  }

  private String variable(Kind kind, StringBuilder text) {
    String name = unit.name("r");
    text.append(kind.source() + " " + name + " = " + expressions.of(kind, dice.below(3), scope));
    text.append(";\n");
    scope.addVariable(name, kind);
    return name;
  }

  /** Writes a return statement, in which a component may be the parameter itself. */
  private String exit(Scope at, int unchangedPercent) {
    if (measures) {
      // One NaN or huge term would hide all the others.
      return "return # > -1_000_000 && # < 1_000_000 ? # : 1;"
          .replace("#", at.assignable.getFirst().text());
    }
    String value =
        results.stream()
            .map(result -> component(result, at, unchangedPercent))
            .collect(joining(", "));
    return results.size() > 1 ? "return new Result(" + value + ");" : "return " + value + ";";
  }

  private String component(Member result, Scope at, int unchangedPercent) {
    boolean given = parameters.containsKey(result.name());
    if (given && dice.percent(unchangedPercent)) {
      return result.name();
    }
    return ((Shape) result.type())
        .construct(
            result.name(),
            (path, kind) -> {
              if (variables.containsKey(path)) {
                return variables.get(path);
              }
              return given && dice.percent(60) ? path : expressions.of(kind, dice.below(3), at);
            });
  }

  private static String declare(List<Member> members) {
    return members.stream().map(Member::declaration).collect(joining(", "));
  }
}
