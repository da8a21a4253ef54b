package dev.furrow.world;

import static java.util.Objects.requireNonNull;

import dev.furrow.Bundle;
import dev.furrow.Catalogue;
import dev.furrow.Prefab;
import dev.furrow.archetype.BundleLayout;
import dev.furrow.archetype.Layout;
import dev.furrow.storage.Catalog;
import dev.furrow.storage.Recipes;
import dev.furrow.storage.Storage;
import dev.furrow.storage.events.Events;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The names that one world knows. Any thread may call it. */
final class WorldCatalogue implements Catalogue {
  private final Catalog components;
  private final Events events;
  private final Map<String, Prefab> prefabs = new TreeMap<>();
  private final Recipes recipes;

  WorldCatalogue(Storage storage, Events events) {
    this.components = storage.catalog();
    this.recipes = storage.recipes();
    this.events = events;
  }

  @Override
  public List<Class<?>> types() {
    return Stream.concat(components.classes().stream(), events.types().stream())
        .distinct()
        .sorted(Comparator.comparing(Class::getName))
        .toList();
  }

  @Override
  public synchronized List<Prefab> prefabs() {
    return List.copyOf(prefabs.values());
  }

  void register(Class<?>[] types) {
    for (Class<?> type : requireNonNull(types, "The types are null. Pass component classes.")) {
      requireNonNull(type, "A type is null. Pass a component's class.");
      var _ = isEvent(type) ? Layout.ofData(type) : BundleLayout.of(type);
    }
    for (Class<?> type : types) {
      var _ = isEvent(type) ? events.logOf(type) : components.bundle(type);
    }
  }

  synchronized void register(Prefab prefab) {
    requireNonNull(prefab, "The prefab is null. Make one with Prefab.of().");
    if (!prefab.equals(prefabs.getOrDefault(prefab.name(), prefab))) {
      throw new IllegalArgumentException(
          "This world has a different prefab named %s. Register one Prefab value for each name; make others with variant()."
              .formatted(prefab.name()));
    }
    Set<Prefab> seen = new HashSet<>();
    for (Deque<Prefab> left = new ArrayDeque<>(List.of(prefab)); !left.isEmpty(); ) {
      Prefab next = left.pop();
      var _ = recipes.partsOf(next);
      next.definition().children().stream().filter(seen::add).forEach(left::push);
    }
    prefabs.put(prefab.name(), prefab);
  }

  private static boolean isEvent(Class<?> type) {
    return Events.isEvent(type) && !Bundle.class.isAssignableFrom(type);
  }
}
