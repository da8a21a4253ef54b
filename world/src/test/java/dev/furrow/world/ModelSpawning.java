package dev.furrow.world;

import dev.furrow.Bundle;
import dev.furrow.ChildOf;
import dev.furrow.Entity;
import dev.furrow.Link.Shape;
import dev.furrow.Name;
import dev.furrow.world.ModelLinks.Edge;
import dev.furrow.world.ModelParts.Sprite;
import dev.furrow.world.ModelParts.Waypoint;
import dev.furrow.world.Parts.Target;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Spawning in the {@link Model}: from values, prefabs and other entities. All or nothing. */
final class ModelSpawning {
  private record Brood(List<Entity> parents, List<ModelPrefab> children) {}

  private final Model model;

  ModelSpawning(Model model) {
    this.model = model;
  }

  Entity spawn(Bundle... parts) {
    return spawn(List.of(ModelParts.valuesOf(parts)), List.of()).getFirst();
  }

  /** Spawns some roots, and then their descendants level by level, one prefab at a time. */
  List<Entity> spawn(List<Map<Class<?>, Object>> values, List<ModelPrefab> children) {
    List<Entity> roots = createAll(values);
    List<Entity> all = new ArrayList<>(roots);
    for (Deque<Brood> left = new ArrayDeque<>(List.of(new Brood(roots, children)));
        !left.isEmpty(); ) {
      Brood brood = left.pop();
      for (ModelPrefab child : brood.children) {
        var tagged = ModelParts.merged(child.instance(), Map.of(ChildOf.class, Model.LINKED));
        List<Entity> born = createAll(Collections.nCopies(brood.parents.size(), tagged));
        for (int i = 0; i < born.size(); i++) {
          model.links.join(
              new Edge(born.get(i), ChildOf.class, brood.parents.get(i)), new ChildOf());
        }
        all.addAll(born);
        left.add(new Brood(born, child.children()));
      }
    }
    all.forEach(model.observers::born);
    return roots;
  }

  Entity copy(Entity root, Map<Class<?>, Object> overrides) {
    List<Entity> originals = new ArrayList<>(List.of(root));
    for (int i = 0; i < originals.size(); i++) {
      originals.addAll(model.links.children(originals.get(i)));
    }
    Predicate<Edge> copied =
        edge ->
            ModelParts.shapeOf(edge.type()) != Shape.ONE_TO_ONE
                || originals.contains(edge.target());
    List<Map<Class<?>, Object>> kept = new ArrayList<>();
    for (Entity original : originals) {
      Map<Class<?>, Object> values = new HashMap<>(model.living(original).values);
      values
          .keySet()
          .removeIf(type ->
              !model.links.from(original, type).stream().allMatch(copied)
                  || (original.equals(root)
                      && (type == Name.class || overrides.containsKey(type))));
      ModelRefusal.refuseIf(values.containsKey(Sprite.class), IllegalArgumentException.class);
      kept.add(values);
    }
    List<Map<Class<?>, Object>> given = new ArrayList<>(kept);
    given.set(0, ModelParts.merged(kept.getFirst(), overrides));
    List<Entity> copies = createAll(given);
    UnaryOperator<Entity> inCopy =
        e -> originals.contains(e) ? copies.get(originals.indexOf(e)) : e;
    for (int i = 0; i < copies.size(); i++) {
      Model.State original = model.living(originals.get(i));
      Model.State copy = model.living(copies.get(i));
      copy.disabled = original.disabled;
      copy.disabledTypes.addAll(original.disabledTypes);
      copy.disabledTypes.retainAll(copy.values.keySet());
      for (var entry : kept.get(i).entrySet()) {
        copy.values.put(entry.getKey(), repointed(entry.getValue(), inCopy));
        for (Edge edge : model.links.from(originals.get(i), entry.getKey())) {
          model.links.join(
              new Edge(copies.get(i), edge.type(), inCopy.apply(edge.target())),
              model.links.valueOf(edge));
        }
      }
    }
    copies.forEach(model.observers::born);
    return copies.getFirst();
  }

  private List<Entity> createAll(List<Map<Class<?>, Object>> given) {
    var complete = given.stream().map(values -> Model.completed(values, Set.of())).toList();
    return complete.stream().map(model::create).toList();
  }

  private static Object repointed(Object value, UnaryOperator<Entity> inCopy) {
    return switch (value) {
      case Target(var entity, var weight, var flags) ->
          new Target(inCopy.apply(entity), weight, flags);
      case Waypoint(var pause, var place) -> new Waypoint(pause, inCopy.apply(place));
      case List<?> list -> list.stream().map(element -> repointed(element, inCopy)).toList();
      default -> value;
    };
  }
}
