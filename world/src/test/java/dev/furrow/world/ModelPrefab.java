package dev.furrow.world;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.Name;
import dev.furrow.Prefab;
import dev.furrow.SpawnedAs;
import dev.furrow.world.ModelParts.Label;
import dev.furrow.world.ModelParts.Mood;
import dev.furrow.world.ModelParts.Rock;
import dev.furrow.world.ModelParts.Sprite;
import dev.furrow.world.ModelParts.Waypoint;
import dev.furrow.world.Parts.Position;
import dev.furrow.world.Parts.Rank;
import dev.furrow.world.Parts.Velocity;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A prefab, beside what it must give, which is written out and not read from it.
 *
 * @param names those of its bases, and then its own
 */
record ModelPrefab(
    Prefab prefab, List<String> names, Map<Class<?>, Object> values, List<ModelPrefab> children) {
  static final List<ModelPrefab> ALL = all();

  private static List<ModelPrefab> all() {
    Waypoint home = new Waypoint(1, Entity.NONE);
    ModelPrefab unit = of("unit", Parts.mover(3));
    ModelPrefab scout = unit.variant("scout", new Rank(4), home, home).without(Velocity.class);
    ModelPrefab lamp = of("lamp", new Position(1, 1), new Rock((short) 2)).withSprite();
    ModelPrefab turret =
        of("turret", new Position(0, 2), new Name("a"), new Label("gun", 1)).child(scout);
    ModelPrefab tank =
        unit.variant("tank", Mood.ANGRY)
            .child(turret, new Label("cannon", 2))
            .child(unit.variant("driver"));
    return List.of(
        unit, scout, lamp, turret, tank, tank.variant("lit tank").child(lamp).child(turret));
  }

  private static ModelPrefab of(String name, Bundle... parts) {
    return new ModelPrefab(
        Prefab.of(name, parts), List.of(name), ModelParts.valuesOf(parts), List.of());
  }

  private ModelPrefab variant(String name, Bundle... overrides) {
    return new ModelPrefab(
        prefab.variant(name, overrides),
        Stream.concat(names.stream(), Stream.of(name)).toList(),
        with(overrides),
        children);
  }

  private ModelPrefab without(Class<? extends Component> type) {
    Map<Class<?>, Object> fewer = with();
    fewer.remove(type);
    return new ModelPrefab(prefab.without(type), names, fewer, children);
  }

  private ModelPrefab withSprite() {
    return new ModelPrefab(
        prefab.withNew(Sprite.class, () -> new Sprite(5)), names, with(new Sprite(5)), children);
  }

  private ModelPrefab child(ModelPrefab child, Bundle... overrides) {
    ModelPrefab added =
        new ModelPrefab(child.prefab, child.names, child.with(overrides), child.children);
    return new ModelPrefab(
        prefab.child(child.prefab, overrides),
        names,
        values,
        Stream.concat(children.stream(), Stream.of(added)).toList());
  }

  private Map<Class<?>, Object> with(Bundle... overrides) {
    return ModelParts.merged(values, ModelParts.valuesOf(overrides));
  }

  /** Returns an entity's values, in which the names stand for its {@code SpawnedAs}. */
  Map<Class<?>, Object> instance(Bundle... overrides) {
    return ModelParts.merged(with(overrides), Map.of(SpawnedAs.class, names));
  }

  @Override
  public String toString() {
    return names.getLast();
  }
}
