package dev.furrow.world.fuzz;

import static java.util.stream.Collectors.joining;

import dev.furrow.world.fuzz.Shape.Member;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Declares the records, enums, constants and tables that a function uses. */
final class Declarations {
  private final Unit unit;
  private final Dice dice;

  Declarations(Unit unit) {
    this.unit = unit;
    this.dice = unit.dice;
  }

  /** Declares a record of random fields, with records nested up to the given depth. */
  Shape record(String name, String suffix, int depth) {
    List<Member> members = new ArrayList<>();
    for (int i = dice.between(1, 4); i > 0; i--) {
      boolean nested = depth > 0 && dice.percent(15);
      Type type = nested ? record(unit.name("Part"), "", depth - 1) : unit.anyKind();
      members.add(new Member("m" + members.size(), type));
    }
    boolean guarded = unit.features.contains(Feature.CONSTRUCTORS) && dice.percent(60);
    unit.members.add(
        "public record %s(%s)%s {%s}"
            .formatted(
                name,
                members.stream().map(Member::declaration).collect(joining(", ")),
                suffix,
                guarded ? constructor(name, members) : ""));
    return new Shape(name, members);
  }

  private String constructor(String name, List<Member> members) {
    StringBuilder body = new StringBuilder();
    for (Member member : members) {
      if (member.type() instanceof Kind kind && kind.isNumber() && dice.percent(60)) {
        body.append(guard(member.name(), kind)).append('\n');
      }
    }
    return "\npublic " + name + " {\n" + body + "}\n";
  }

  /** Each leaves its own results unchanged, since reading a component constructs it again. */
  private String guard(String field, Kind kind) {
    String limit = unit.literal(kind);
    String refuse = ") throw new IllegalArgumentException(\"Refused \" + " + field + ");";
    return dice.menu()
        .add(2, () -> "if (" + field + " == " + limit + refuse)
        .add(1, () -> "if (" + field + " > 100 && " + field + " < 200" + refuse)
        .addIf(!kind.isWhole(), 1, () -> "if (" + field + " != " + field + refuse)
        .add(2, () -> "if (%s > %s) %s = %s;".formatted(field, limit, field, limit))
        .add(1, () -> field + " = " + kind.cast("Math.max(" + field + ", " + limit + ")") + ";")
        .add(1, () -> field + " = " + kind.cast("Math.abs(" + field + ")") + ";")
        .addIf(kind.isWhole(), 1, () -> field + " &= " + limit + ";")
        .choose();
  }

  String enumSource(Kind kind) {
    Kind number = unit.kinds.getFirst();
    String constants =
        IntStream.range(0, unit.enumSize(kind))
            .mapToObj(i -> "C%d(%s, %d)".formatted(i, unit.literal(number), dice.between(-9, 9)))
            .collect(joining(", "));
    return """
    public enum $E {
    $CONSTANTS;
    final $T weight;
    private final int code;
    $E($T weight, int code) { this.weight = weight; this.code = code; }
    int code() { return code; }
    $T scale($T x) { return ($T) (x * weight + code); }
    boolean isEarly() { return this == C0 || this == C1; }
    $E next() { return values()[(ordinal() + 1) % values().length]; }
    }
    """
        .replace("$E", kind.source())
        .replace("$T", number.source())
        .replace("$CONSTANTS", constants);
  }

  /** The initialiser is a call, or javac would put the value in place of each read. */
  String constant(Kind kind) {
    String name = unit.name("K");
    unit.members.add(
        "static final %s %s = java.util.List.of(%s).getFirst();"
            .formatted(kind.source(), name, unit.literal(kind)));
    return name;
  }

  String table(Kind kind, int length) {
    String name = unit.name("TABLE");
    String values = Stream.generate(() -> unit.literal(kind)).limit(length).collect(joining(", "));
    unit.members.add("static final %s[] %s = {%s};".formatted(kind.source(), name, values));
    return name;
  }
}
