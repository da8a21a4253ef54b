package dev.furrow.world;

import dev.furrow.Entity;
import dev.furrow.world.ModelParts.Sprite;
import dev.furrow.world.ModelParts.Waypoint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Changes to a whole query in the {@link Model}. Refusals come first, and then each kind of
 * observer hears of every entity, before or after all of them change.
 */
final class ModelSweeps {
  /** The entities of one table that match, and the types that they start with. */
  private record Portion(List<Entity> entities, Set<Class<?>> types, boolean wholeTable) {}

  private final Model model;

  ModelSweeps(Model model) {
    this.model = model;
  }

  long set(ModelFilter filter, Map<Class<?>, Object> given) {
    List<Entity> all = filter.entities(model);
    ModelRefusal.refuseIf(
        all.size() > 1 && given.containsKey(Sprite.class), IllegalArgumentException.class);
    List<Portion> portions = portions(filter);
    Map<Set<Class<?>>, Map<Class<?>, Object>> values = new HashMap<>();
    portions.forEach(p -> values.put(p.types, Model.completed(given, p.types)));
    all.forEach(e -> model.observers.replacing(e, given.keySet()));
    for (Portion portion : portions) {
      Map<Class<?>, Object> own = values.get(portion.types);
      // Lists, and defaults other than tags, are made for each entity, so rows move one by one.
      boolean byChunk =
          own.keySet().stream()
              .allMatch(type -> given.containsKey(type) ? type != Waypoint.class : isTag(type));
      change(portion, byChunk, e -> model.write(e, own));
    }
    for (Portion portion : portions) {
      portion.entities.forEach(
          e -> model.observers.given(e, portion.types, values.get(portion.types).keySet()));
    }
    return all.size();
  }

  long remove(ModelFilter filter, List<Class<?>> types) {
    List<Entity> all = filter.entities(model);
    all.forEach(e -> model.checkRemoval(e, types));
    all.forEach(e -> model.observers.removing(e, types));
    portions(filter).forEach(portion -> change(portion, true, e -> model.erase(e, types)));
    return all.size();
  }

  private void change(Portion portion, boolean byChunk, Consumer<Entity> change) {
    portion.entities.forEach(change);
    Set<Class<?>> after = model.typesOf(portion.entities.getFirst());
    if (byChunk && portion.wholeTable && !after.equals(portion.types)) {
      ModelOrder.arriveByChunk(model.order.tableOf(after), portion.entities.size());
    }
  }

  private List<Portion> portions(ModelFilter filter) {
    List<Portion> portions = new ArrayList<>();
    for (List<Entity> table : model.order.tables()) {
      List<Entity> some = table.stream().filter(e -> filter.matches(model, e)).toList();
      if (!some.isEmpty()) {
        portions.add(
            new Portion(some, model.typesOf(some.getFirst()), some.size() == table.size()));
      }
    }
    return portions;
  }

  private static boolean isTag(Class<?> type) {
    return type.isRecord() && type.getRecordComponents().length == 0;
  }
}
