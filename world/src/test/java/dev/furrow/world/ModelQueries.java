package dev.furrow.world;

import dev.furrow.Bundle;
import dev.furrow.Entity;
import dev.furrow.Query;
import dev.furrow.World;
import dev.furrow.world.ModelParts.Ping;
import dev.furrow.world.ModelParts.Wind;
import dev.furrow.world.Parts.Rank;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.NoSuchElementException;

/** Random operations on whole queries, and on the world's names, events and resources. */
final class ModelQueries {
  private record Kept(ModelFilter filter, Query query) {}

  private final World world;
  private final Model model;
  private final ModelDice dice;

  /** A query that is used again must catch up with new tables and newly disabled types. */
  private final List<Kept> kept = new ArrayList<>();

  ModelQueries(World world, Model model, ModelDice dice) {
    this.world = world;
    this.model = model;
    this.dice = dice;
  }

  ModelOperation change() {
    Kept any = anyQuery();
    Query query = any.query;
    return switch (dice.below(20)) {
      case 0 ->
          ModelOperation.doing(
              "clear", world::clear, () -> model.destruction.destroy(model.order.all()));
      case 1, 2 ->
          ModelOperation.asking(
                  "destroy " + query,
                  query::destroy,
                  () -> model.destruction.destroy(any.filter.entities(model)))
              .or(commands -> commands.destroyAll(query));
      case 3, 4, 5, 6, 7, 8 -> remove(any.filter, query, dice.bundleType());
      default -> set(any.filter, query, dice.parts(dice.partTypes()));
    };
  }

  ModelOperation set(ModelFilter filter, Query query, Bundle... parts) {
    return ModelOperation.asking(
            "set " + Arrays.toString(parts) + " on " + query,
            () -> query.set(parts),
            () -> model.sweeps.set(filter, ModelParts.valuesOf(parts)))
        .or(commands -> commands.setAll(query, parts));
  }

  ModelOperation remove(ModelFilter filter, Query query, Class<? extends Bundle> type) {
    return ModelOperation.asking(
            "remove " + type + " from " + query,
            () -> query.remove(type),
            () -> model.sweeps.remove(filter, ModelParts.typesIn(type)))
        .or(commands -> commands.removeAll(query, type));
  }

  ModelOperation read() {
    Kept any = anyQuery();
    Query query = any.query;
    List<Entity> all = any.filter.entities(model);
    return switch (dice.below(any.filter.without().contains(Rank.class) ? 4 : 5)) {
      case 0 -> ModelOperation.asking("count " + query, query::count, () -> (long) all.size());
      case 1 ->
          ModelOperation.asking("first " + query, query::first, () -> all.stream().findFirst());
      case 2 -> ModelOperation.asking("entities " + query, query::entities, () -> all);
      case 3 ->
          ModelOperation.asking(
              "single " + query,
              query::single,
              () -> {
                ModelRefusal.refuseIf(all.isEmpty(), NoSuchElementException.class);
                ModelRefusal.refuseIf(all.size() > 1, IllegalStateException.class);
                return all.getFirst();
              });
      default ->
          ModelOperation.asking(
              "sort " + query,
              () -> query.sortedBy(Rank.class, Rank::value),
              () ->
                  all.stream()
                      .filter(e -> any.filter.sees(model, e, Rank.class))
                      .sorted(Comparator.comparingInt(e -> model.get(e, Rank.class).value()))
                      .toList());
    };
  }

  ModelOperation find() {
    String name = dice.name();
    Entity parent = model.links.parent(dice.entity());
    return dice.oneIn(3)
        ? ModelOperation.asking(
            "find " + name + " in " + parent,
            () -> world.find(parent, name),
            () -> model.find(model.links.children(parent), name))
        : ModelOperation.asking(
            "find " + name,
            () -> world.find(name),
            () -> model.find(model.entities.keySet(), name));
  }

  ModelOperation send() {
    Ping event = new Ping(dice.entity(), dice.below(100));
    return ModelOperation.doing(
            "send " + event, () -> world.send(event), () -> model.news.send(event))
        .or(commands -> commands.send(event));
  }

  ModelOperation setResource() {
    Wind wind = new Wind(dice.below(3));
    return ModelOperation.doing(
            "set " + wind, () -> world.setResource(wind), () -> model.wind = wind)
        .or(commands -> commands.setResource(wind));
  }

  private Kept anyQuery() {
    if (kept.isEmpty() || dice.oneIn(2)) {
      ModelFilter filter = dice.filter(List.of(), List.of());
      kept.add(new Kept(filter, filter.applyTo(world.query())));
      return kept.getLast();
    }
    return dice.oneOf(kept);
  }
}
