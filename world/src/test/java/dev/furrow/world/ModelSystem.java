package dev.furrow.world;

import static dev.furrow.spi.Internals.INTERNALS;

import dev.furrow.Entity;
import dev.furrow.SystemSpec;
import dev.furrow.world.ModelParts.Label;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/**
 * A system, and its simplest serial reading in the {@link Model}.
 *
 * @param start what happens when it is scheduled, or first run
 */
record ModelSystem(String name, SystemSpec spec, Runnable start, Runnable reading) {
  /** The reading of a function, for one entity. */
  @FunctionalInterface
  interface Row {
    void run(Entity entity, ModelFilter filter);
  }

  /** A function over entities, with the types that it needs, may lack, and needs of a parent. */
  record Rows(
      SystemSpec spec,
      List<Class<?>> needed,
      List<Class<?>> optional,
      List<Class<?>> neededOfParent,
      Row row) {
    Rows(SystemSpec spec, List<Class<?>> needed, Row row) {
      this(spec, needed, List.of(), List.of(), row);
    }
  }

  /** Gives a function random terms, which may make it a reader of changes. */
  static ModelSystem of(Rows rows, boolean parentsFirst, Model model, ModelDice dice) {
    List<ModelNews.Watch> watches = new ArrayList<>();
    for (var type : dice.upTo(dice.uses(ModelDice.Feature.READERS) ? 2 : 0, dice::type)) {
      if (!rows.optional.contains(type)) {
        watches.add(new ModelNews.Watch(type, dice.oneIn(2), new HashSet<>()));
      }
    }
    return of(
        rows, parentsFirst, watches, dice.filter(neededBy(rows, watches), rows.optional), model);
  }

  static ModelSystem of(
      Rows rows,
      boolean parentsFirst,
      List<ModelNews.Watch> watches,
      ModelFilter filter,
      Model model) {
    List<Class<?>> needed = neededBy(rows, watches);
    Runnable reading =
        () -> {
          Map<Entity, Label> labels = model.observers.labels();
          List<Entity> entities = new ArrayList<>(filter.entities(model));
          if (parentsFirst) {
            Map<Entity, Integer> depths = new HashMap<>();
            entities.forEach(e -> depths.put(e, model.links.lineOf(e).size()));
            entities.sort(Comparator.comparing(depths::get));
          }
          for (Entity e : entities) {
            if (needed.stream().allMatch(type -> filter.sees(model, e, type))
                && rows.neededOfParent.stream()
                    .allMatch(type -> filter.sees(model, model.links.parent(e), type))
                && (watches.isEmpty() || watches.stream().anyMatch(w -> w.unseen().contains(e)))) {
              rows.row.run(e, filter);
              // What the system itself writes is no news to it.
              watches.forEach(watch -> watch.unseen().remove(e));
            }
          }
          model.observers.replacedSince(labels);
        };
    SystemSpec spec = filter.applyTo(rows.spec);
    for (var watch : watches) {
      spec = watch.changes() ? spec.changed(watch.type()) : spec.added(watch.type());
    }
    return new ModelSystem(
        INTERNALS.definitionOf(spec).name() + INTERNALS.definitionOf(spec).terms(),
        spec,
        () -> watches.forEach(watch -> model.news.start(watch, model)),
        reading);
  }

  private static List<Class<?>> neededBy(Rows rows, List<ModelNews.Watch> watches) {
    List<Class<?>> needed = new ArrayList<>(rows.needed);
    watches.forEach(watch -> needed.add(watch.type()));
    return needed;
  }
}
