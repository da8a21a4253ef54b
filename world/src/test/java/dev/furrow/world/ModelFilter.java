package dev.furrow.world;

import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.Filter;
import dev.furrow.SpawnedAs;
import dev.furrow.world.ModelParts.Mood;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The terms of a query or a system, and which of the {@link Model}'s entities meet them. */
record ModelFilter(
    List<Class<? extends Component>> with,
    List<Class<? extends Component>> without,
    List<List<Class<? extends Component>>> anyOf,
    Optional<Mood> mood,
    Optional<ModelPrefab> prefab,
    boolean includeDisabled) {

  static ModelFilter everything(boolean includeDisabled) {
    return new ModelFilter(
        List.of(), List.of(), List.of(), Optional.empty(), Optional.empty(), includeDisabled);
  }

  <S extends Filter<S>> S applyTo(S start) {
    S filter = includeDisabled ? start.includeDisabled() : start;
    for (var type : with) {
      filter = filter.with(type);
    }
    for (var type : without) {
      filter = filter.without(type);
    }
    for (var pair : anyOf) {
      filter = filter.anyOf(pair.getFirst(), pair.getLast());
    }
    filter = mood.isPresent() ? filter.with(mood.get()) : filter;
    return prefab.isPresent() ? filter.spawnedAs(prefab.get().prefab()) : filter;
  }

  /** Returns whether an entity counts as having a type. */
  boolean sees(Model model, Entity entity, Class<?> type) {
    return includeDisabled ? model.has(entity, type) : model.isEnabled(entity, type);
  }

  boolean matches(Model model, Entity entity) {
    Predicate<Class<?>> has = type -> sees(model, entity, type);
    return (includeDisabled || !model.living(entity).disabled)
        && with.stream().allMatch(has)
        && without.stream().noneMatch(has)
        && anyOf.stream().allMatch(pair -> pair.stream().anyMatch(has))
        && (mood.isEmpty() || (has.test(Mood.class) && model.get(entity, Mood.class) == mood.get()))
        && (prefab.isEmpty()
            || (has.test(SpawnedAs.class)
                && ((List<?>) model.valueOf(entity, SpawnedAs.class))
                    .contains(prefab.get().toString())));
  }

  List<Entity> entities(Model model) {
    return model.order.all().stream().filter(e -> matches(model, e)).toList();
  }
}
