package dev.furrow.world;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.Link;
import dev.furrow.Link.OnTargetDeath;
import dev.furrow.Link.Shape;
import dev.furrow.MultiComponent;
import dev.furrow.Requires;
import dev.furrow.world.Parts.Frozen;
import dev.furrow.world.Parts.Mover;
import dev.furrow.world.Parts.Position;
import dev.furrow.world.Parts.Rank;
import dev.furrow.world.Parts.Velocity;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A type of each kind for the {@link Model}, and what their declarations say. */
final class ModelParts {
  enum Mood implements Component {
    CALM,
    ANGRY,
    TIRED
  }

  record Label(String text, int size) implements Component {
    Label() {
      this(null, 7);
    }
  }

  /** An object, which is kept as it is. */
  static final class Sprite implements Component {
    private final int frame;

    Sprite() {
      this(0);
    }

    Sprite(int frame) {
      this.frame = frame;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Sprite sprite && sprite.frame == frame;
    }

    @Override
    public int hashCode() {
      return frame;
    }
  }

  record Waypoint(int pause, Entity place) implements MultiComponent {}

  record Mass(double kilograms) implements Component {
    Mass() {
      this(1);
    }
  }

  @Requires(Mass.class)
  record Solid() implements Component {}

  @Requires({Solid.class, Mood.class})
  record Rock(short hardness) implements Component {}

  /** One of its requirements has no default. */
  @Requires({Frozen.class, Rank.class})
  record Trophy() implements Component {}

  record Badge(Label label, Mood mood) implements Bundle {}

  record Likes(int strength) implements Link {}

  @Link.Rules(shape = Shape.ONE_TO_ONE)
  record Spouse(int years) implements Link {}

  @Link.Rules(shape = Shape.ONE_TO_MANY)
  record Follows() implements Link {}

  @Link.Rules(onTargetDeath = OnTargetDeath.DESTROY_SOURCE)
  record Needs(String reason) implements Link {}

  @Link.Rules(shape = Shape.ONE_TO_ONE, onTargetDeath = OnTargetDeath.DESTROY_SOURCE)
  record Twin() implements Link {}

  @Link.Rules(onTargetDeath = OnTargetDeath.REFUSE)
  record Guards() implements Link {}

  @Requires(Mass.class)
  @Link.Rules(shape = Shape.ONE_TO_MANY, onTargetDeath = OnTargetDeath.REFUSE)
  record Orbits(float radius) implements Link {}

  record Ping(Entity from, int number) {}

  record Wind(float speed) {}

  static final Comparator<Class<?>> BY_NAME = Comparator.comparing(Class::getName);

  static final Map<Class<?>, Object> DEFAULTS =
      Map.of(
          Frozen.class,
          new Frozen(),
          Mood.class,
          Mood.CALM,
          Label.class,
          new Label(),
          Sprite.class,
          new Sprite(),
          Waypoint.class,
          List.of(),
          Mass.class,
          new Mass(),
          Solid.class,
          new Solid(),
          Trophy.class,
          new Trophy());

  private ModelParts() {}

  static boolean isLink(Class<?> type) {
    return Link.class.isAssignableFrom(type);
  }

  static Shape shapeOf(Class<?> link) {
    Link.Rules rules = link.getAnnotation(Link.Rules.class);
    return rules != null ? rules.shape() : Shape.MANY_TO_MANY;
  }

  static OnTargetDeath policyOf(Class<?> link) {
    Link.Rules rules = link.getAnnotation(Link.Rules.class);
    return rules != null ? rules.onTargetDeath() : OnTargetDeath.UNLINK;
  }

  static List<Class<?>> requiredBy(Class<?> type) {
    Requires requires = type.getAnnotation(Requires.class);
    return requires != null ? List.of(requires.value()) : List.of();
  }

  static List<Class<?>> typesIn(Class<?> bundle) {
    if (bundle == Mover.class) {
      return List.of(Rank.class, Position.class, Velocity.class);
    }
    return bundle == Badge.class ? List.of(Label.class, Mood.class) : List.of(bundle);
  }

  /** Returns the values of one call by type. Those of a multi-component are one list. */
  static Map<Class<?>, Object> valuesOf(Bundle... parts) {
    Map<Class<?>, Object> values = new TreeMap<>(BY_NAME);
    for (Bundle part : parts) {
      switch (part) {
        case Mover(var rank, var position, var velocity) ->
            values.putAll(valuesOf(rank, position, velocity));
        case Badge(var label, var mood) -> values.putAll(valuesOf(label, mood));
        case Waypoint _ ->
            values.put(
                Waypoint.class, Stream.of(parts).filter(Waypoint.class::isInstance).toList());
        default -> values.put(part.getClass(), part);
      }
    }
    return values;
  }

  /** Returns some values and others, which win. */
  static Map<Class<?>, Object> merged(
      Map<Class<?>, Object> values, Map<Class<?>, Object> overrides) {
    Map<Class<?>, Object> both = valuesOf();
    both.putAll(values);
    both.putAll(overrides);
    return both;
  }
}
