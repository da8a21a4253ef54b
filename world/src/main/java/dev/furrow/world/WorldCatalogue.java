package dev.furrow.world;

import static dev.furrow.spi.Internals.INTERNALS;
import static java.util.Objects.requireNonNull;

import dev.furrow.Bundle;
import dev.furrow.Catalogue;
import dev.furrow.Prefab;
import dev.furrow.archetype.BundleLayout;
import dev.furrow.archetype.Layout;
import dev.furrow.archetype.Requirements;
import dev.furrow.spi.Coding;
import dev.furrow.storage.Catalog;
import dev.furrow.storage.Recipes;
import dev.furrow.storage.Storage;
import dev.furrow.storage.events.Events;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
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
  private final Set<Class<?>> registered = new HashSet<>();
  private final Recipes recipes;
  private volatile List<Coding<?, ?>> codecs = List.of();

  WorldCatalogue(Storage storage, Events events) {
    this.components = storage.catalog();
    this.recipes = storage.recipes();
    this.events = events;
  }

  @Override
  public synchronized List<Class<?>> types() {
    return Stream.of(registered, components.classes(), events.types())
        .<Class<?>>flatMap(Collection::stream)
        .distinct()
        .sorted(Comparator.comparing(Class::getName))
        .toList();
  }

  @Override
  public synchronized List<Prefab> prefabs() {
    return List.copyOf(prefabs.values());
  }

  /** A type's code is generated at its first use, which keeps hundreds quick to register. */
  synchronized void register(Class<?>[] types) {
    List<Class<?>> checked = new ArrayList<>();
    for (Class<?> type : requireNonNull(types, "The types are null. Pass component classes.")) {
      requireNonNull(type, "A type is null. Pass a component's class.");
      if (!Bundle.class.isAssignableFrom(type)
          && !type.getName().startsWith("java.")
          && !type.isPrimitive()) {
        checked.add(type);
        continue;
      }
      for (Layout component : BundleLayout.of(type).components()) {
        checked.add(component.type());
        Requirements.of(component.type())
            .forEach(required -> checked.add(Layout.of(required).type()));
      }
    }
    registered.addAll(checked);
  }

  List<Coding<?, ?>> codecs() {
    return codecs;
  }

  synchronized void register(Coding<?, ?> codec) {
    codecs =
        Stream.concat(
                codecs.stream().filter(other -> other.type() != codec.type()), Stream.of(codec))
            .toList();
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
      INTERNALS.definitionOf(next).children().stream().filter(seen::add).forEach(left::push);
    }
    prefabs.put(prefab.name(), prefab);
  }
}
