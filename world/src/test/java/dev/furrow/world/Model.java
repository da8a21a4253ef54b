package dev.furrow.world;

import dev.furrow.Component;
import dev.furrow.Entity;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What a world means, in plain maps and lists: values, handles and storage order. */
final class Model {
  final Map<Entity, Map<Class<?>, Component>> entities = new HashMap<>();
  private final Map<String[], List<Entity>> tables = new TreeMap<>(Arrays::compare);
  private final Deque<Entity> nextHandles = new ArrayDeque<>();
  private long slots;

  Entity spawn(List<Component> parts) {
    Entity entity = nextHandles.isEmpty() ? new Entity(1L << 32 | slots++) : nextHandles.pop();
    Map<Class<?>, Component> values = new HashMap<>();
    parts.forEach(part -> values.put(part.getClass(), part));
    entities.put(entity, values);
    tableOf(entity).add(entity);
    return entity;
  }

  boolean destroy(Entity entity) {
    if (!entities.containsKey(entity)) {
      return false;
    }
    leave(tableOf(entity), entity);
    entities.remove(entity);
    nextHandles.push(new Entity(entity.bits() + (1L << 32)));
    return true;
  }

  void set(Entity entity, List<Component> parts) {
    change(entity, () -> parts.forEach(part -> entities.get(entity).put(part.getClass(), part)));
  }

  boolean remove(Entity entity, List<Class<?>> types) {
    return entities.containsKey(entity)
        && change(entity, () -> types.forEach(entities.get(entity)::remove));
  }

  List<Entity> inStorageOrder() {
    return tables.values().stream().flatMap(List::stream).toList();
  }

  private boolean change(Entity entity, Runnable change) {
    int types = entities.get(entity).size();
    List<Entity> before = tableOf(entity);
    change.run();
    if (entities.get(entity).size() == types) {
      return false;
    }
    leave(before, entity);
    tableOf(entity).add(entity);
    return true;
  }

  private static void leave(List<Entity> table, Entity entity) {
    table.set(table.indexOf(entity), table.getLast());
    table.removeLast();
  }

  private List<Entity> tableOf(Entity entity) {
    String[] names =
        entities.get(entity).keySet().stream().map(Class::getName).sorted().toArray(String[]::new);
    return tables.computeIfAbsent(names, _ -> new ArrayList<>());
  }
}
