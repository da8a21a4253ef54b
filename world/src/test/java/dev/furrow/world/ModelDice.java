package dev.furrow.world;

import dev.furrow.Bundle;
import dev.furrow.ChildOf;
import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.Link;
import dev.furrow.Name;
import dev.furrow.world.ModelParts.Badge;
import dev.furrow.world.ModelParts.Follows;
import dev.furrow.world.ModelParts.Guards;
import dev.furrow.world.ModelParts.Label;
import dev.furrow.world.ModelParts.Likes;
import dev.furrow.world.ModelParts.Mass;
import dev.furrow.world.ModelParts.Mood;
import dev.furrow.world.ModelParts.Needs;
import dev.furrow.world.ModelParts.Orbits;
import dev.furrow.world.ModelParts.Rock;
import dev.furrow.world.ModelParts.Solid;
import dev.furrow.world.ModelParts.Spouse;
import dev.furrow.world.ModelParts.Sprite;
import dev.furrow.world.ModelParts.Trophy;
import dev.furrow.world.ModelParts.Twin;
import dev.furrow.world.ModelParts.Waypoint;
import dev.furrow.world.Parts.Frozen;
import dev.furrow.world.Parts.Mover;
import dev.furrow.world.Parts.Position;
import dev.furrow.world.Parts.Rank;
import dev.furrow.world.Parts.Target;
import dev.furrow.world.Parts.Velocity;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Random inputs for the {@link Model}. Each run keeps to a few types and features, since the engine
 * takes other paths in a world that does not use one.
 */
final class ModelDice {
  enum Feature {
    PREFABS,
    TOGGLES,
    READERS,
    OBSERVERS
  }

  private static final List<Class<? extends Component>> COMMON_TYPES =
      List.of(Rank.class, Position.class, Velocity.class, Frozen.class);
  private static final List<Class<? extends Component>> RARE_TYPES =
      List.of(
          Target.class,
          Mood.class,
          Label.class,
          Sprite.class,
          Waypoint.class,
          Mass.class,
          Solid.class,
          Rock.class,
          Trophy.class,
          Name.class);
  private static final List<Class<? extends Link>> LINKS =
      List.of(
          Likes.class,
          Spouse.class,
          Follows.class,
          Needs.class,
          Twin.class,
          Guards.class,
          Orbits.class);

  final List<Class<? extends Link>> links = new ArrayList<>();

  /** Whether tables grow to several chunks. */
  final boolean large;

  private final List<Class<? extends Component>> types = new ArrayList<>(COMMON_TYPES);
  private final List<Feature> features = new ArrayList<>();
  private final Random random;
  private final Model model;

  ModelDice(long seed, boolean large, Model model) {
    this.random = new Random(seed);
    this.large = large;
    this.model = model;
    int rarity = 1 + below(large ? 8 : 4);
    RARE_TYPES.stream().filter(_ -> oneIn(rarity)).forEach(types::add);
    Stream.of(Feature.values()).filter(_ -> !oneIn(3)).forEach(features::add);
    if (!oneIn(3)) {
      links.add(ChildOf.class);
      LINKS.stream().filter(_ -> oneIn(rarity + 1)).forEach(links::add);
    }
  }

  boolean uses(Feature feature) {
    return features.contains(feature);
  }

  boolean uses(Class<?> type) {
    return types.contains(type) || links.contains(type);
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  boolean oneIn(int times) {
    return below(times) == 0;
  }

  <T> T oneOf(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  <T> List<T> upTo(int most, Supplier<T> choice) {
    return Stream.generate(choice).limit(below(most + 1)).distinct().toList();
  }

  /** Mostly one that is alive, and often one of the latest, so that operations meet. */
  Entity entity() {
    List<Entity> all = model.order.everIssued;
    List<Entity> some = oneIn(2) ? all : all.subList(Math.max(0, all.size() - 12), all.size());
    Entity entity = oneOf(some);
    for (int tries = 0; tries < 3 && !model.isAlive(entity); tries++) {
      entity = oneOf(some);
    }
    return entity;
  }

  /** A type that has values. Large worlds favour a few, to keep their tables large. */
  Class<? extends Component> valueType() {
    return oneOf(large && oneIn(2) ? COMMON_TYPES : types);
  }

  Class<? extends Component> type() {
    return !links.isEmpty() && oneIn(4) ? oneOf(links) : valueType();
  }

  Class<? extends Bundle> bundleType() {
    if (oneIn(8)) {
      return uses(Label.class) && oneIn(2) ? Badge.class : Mover.class;
    }
    return type();
  }

  /** The types of the parts of one call. */
  List<Class<? extends Bundle>> partTypes() {
    if (oneIn(8)) {
      return List.of(uses(Label.class) && oneIn(2) ? Badge.class : Mover.class);
    }
    return oneIn(2) ? List.of(valueType()) : upTo(4, this::valueType);
  }

  Bundle[] parts(List<Class<? extends Bundle>> partTypes) {
    return partTypes.stream()
        .flatMap(type ->
            Stream.generate(() -> value(type)).limit(type == Waypoint.class ? 1 + below(5) : 1))
        .toArray(Bundle[]::new);
  }

  /** There are few values of each type, so that a new one is often equal to the old. */
  Bundle value(Class<?> type) {
    int n = below(3);
    return switch (type.getSimpleName()) {
      case "Rank" -> new Rank(below(12));
      case "Position" -> new Position(n, -n);
      case "Velocity" -> new Velocity(n, 0);
      case "Frozen" -> new Frozen();
      case "Target" -> new Target(entity(), n, (byte) n);
      case "Mood" -> mood();
      case "Label" -> new Label(n == 0 ? null : "label " + n, 7);
      case "Sprite" -> new Sprite(n);
      case "Waypoint" -> new Waypoint(n, oneIn(2) ? entity() : Entity.NONE);
      case "Mass" -> new Mass(n);
      case "Solid" -> new Solid();
      case "Rock" -> new Rock((short) n);
      case "Trophy" -> new Trophy();
      case "Name" -> new Name(name());
      case "Mover" -> Parts.mover(below(12));
      case "Badge" -> new Badge((Label) value(Label.class), mood());
      case "ChildOf" -> new ChildOf();
      case "Likes" -> new Likes(n);
      case "Spouse" -> new Spouse(n);
      case "Follows" -> new Follows();
      case "Needs" -> new Needs("reason " + n);
      case "Twin" -> new Twin();
      case "Guards" -> new Guards();
      case "Orbits" -> new Orbits(n);
      default -> throw new AssertionError(type);
    };
  }

  private Mood mood() {
    return oneOf(List.of(Mood.values()));
  }

  String name() {
    return Character.toString('a' + below(8));
  }

  /** Terms that contradict neither each other nor the types that a system needs or may lack. */
  ModelFilter filter(Collection<Class<?>> needed, Collection<Class<?>> optional) {
    if (oneIn(large ? 2 : 4)) {
      return ModelFilter.everything(oneIn(2));
    }
    List<Class<? extends Component>> with = new ArrayList<>(upTo(1, this::type));
    with.removeAll(optional);
    Optional<Mood> mood = uses(Mood.class) && oneIn(5) ? Optional.of(mood()) : Optional.empty();
    List<Class<? extends Component>> without = new ArrayList<>(upTo(1 + below(2), this::type));
    without.removeIf(type ->
        with.contains(type) || needed.contains(type) || (type == Mood.class && mood.isPresent()));
    return new ModelFilter(
        with,
        without,
        oneIn(3) ? upTo(2, () -> List.of(type(), type())) : List.of(),
        mood,
        uses(Feature.PREFABS) && oneIn(6) ? Optional.of(oneOf(ModelPrefab.ALL)) : Optional.empty(),
        oneIn(4));
  }
}
