package dev.furrow.world.fuzz;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.BiFunction;

/** A generated record type. */
record Shape(String source, List<Member> members) implements Type {
  record Member(String name, Type type) {
    String declaration() {
      return type.source() + " " + name;
    }
  }

  /**
   * Writes a constructor call.
   *
   * @param leaf writes a field, given the path to it, such as {@code a.m1().m0()}, and its kind
   */
  String construct(String path, BiFunction<String, Kind, String> leaf) {
    return members.stream()
        .map(member -> {
          String field = path + "." + member.name() + "()";
          return switch (member.type()) {
            case Kind kind -> leaf.apply(field, kind);
            case Shape nested -> nested.construct(field, leaf);
          };
        })
        .collect(joining(", ", "new " + source + "(", ")"));
  }
}
