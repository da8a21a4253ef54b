package dev.furrow.world.fuzz;

import static dev.furrow.world.fuzz.Kind.DOUBLE;
import static dev.furrow.world.fuzz.Kind.FLOAT;
import static dev.furrow.world.fuzz.Kind.INT;
import static dev.furrow.world.fuzz.Kind.LONG;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One generated class in the making: the types and features that it keeps to, and its members. */
final class Unit {
  final Dice dice;
  final Set<Feature> features = EnumSet.noneOf(Feature.class);

  /** Often few, since the widest type in a loop sets its number of lanes. The first is a number. */
  final List<Kind> kinds;

  final List<String> members = new ArrayList<>();

  private final Map<Kind, Integer> enumSizes = new EnumMap<>(Kind.class);
  private int names;

  Unit(long seed) {
    this.dice = new Dice(seed);
    this.kinds = palette(dice);
    for (Feature feature : Feature.values()) {
      if (dice.percent(feature.percent)) {
        features.add(feature);
      }
    }
    for (Kind kind : Kind.ENUMS) {
      // The large ones have ordinals that pass a signed byte, and that need two bytes.
      enumSizes.put(kind, dice.percent(8) ? dice.pick(List.of(130, 260)) : dice.between(2, 7));
    }
  }

  private static List<Kind> palette(Dice dice) {
    return switch (dice.below(12)) {
      case 0, 1 -> List.of(FLOAT);
      case 2 -> List.of(DOUBLE);
      case 3 -> List.of(INT);
      case 4 -> List.of(FLOAT, INT);
      case 5 -> List.of(dice.pick(Kind.WHOLE));
      case 6 -> List.of(FLOAT, DOUBLE, INT, LONG);
      case 7 -> Kind.ALL;
      case 8 -> List.of(dice.pick(List.of(FLOAT, INT)), dice.pick(Kind.ENUMS), Kind.BOOLEAN);
      case 9 -> List.of(dice.pick(Kind.NUMBERS), dice.pick(Kind.NUMBERS));
      default -> List.of(dice.pick(Kind.NUMBERS), dice.pick(Kind.ALL), dice.pick(Kind.ALL));
    };
  }

  Kind anyKind() {
    return dice.pick(kinds);
  }

  Kind anyNumber() {
    return dice.pick(kinds.stream().filter(Kind::isNumber).toList());
  }

  int enumSize(Kind kind) {
    return enumSizes.get(kind);
  }

  String name(String prefix) {
    return prefix + names++;
  }

  String literal(Kind kind) {
    return kind.isEnum()
        ? kind.source() + ".C" + dice.below(enumSize(kind))
        : Values.source(Values.draw(dice, kind, 15));
  }
}
