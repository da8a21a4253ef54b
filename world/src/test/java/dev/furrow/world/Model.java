package dev.furrow.world;

import dev.furrow.Entity;
import dev.furrow.Name;
import dev.furrow.world.ModelParts.Waypoint;
import dev.furrow.world.ModelParts.Wind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * What a world means, in plain maps and lists. This class has the entities and their values; the
 * others named after it each add one topic.
 */
final class Model {
  /** Stands for the value of a link's tag. */
  static final Object LINKED = "linked";

  /** An entity's values, by type name, and what of it is disabled. */
  static final class State {
    final Map<Class<?>, Object> values = ModelParts.valuesOf();
    final Set<Class<?>> disabledTypes = new HashSet<>();
    boolean disabled;
  }

  final Map<Entity, State> entities = new HashMap<>();
  final Set<Class<?>> typesMet = new TreeSet<>(ModelParts.BY_NAME);
  final ModelOrder order = new ModelOrder();
  final ModelNews news = new ModelNews();
  final ModelLinks links = new ModelLinks(this);
  final ModelObservers observers = new ModelObservers(this);
  final ModelCommands commands = new ModelCommands(this);
  final ModelSpawning spawning = new ModelSpawning(this);
  final ModelDestruction destruction = new ModelDestruction(this);
  final ModelSweeps sweeps = new ModelSweeps(this);
  Wind wind = new Wind(1);

  boolean isAlive(Entity entity) {
    return entities.containsKey(entity);
  }

  State living(Entity entity) {
    ModelRefusal.refuseIf(!isAlive(entity), IllegalArgumentException.class);
    return entities.get(entity);
  }

  Set<Class<?>> typesOf(Entity entity) {
    return new LinkedHashSet<>(living(entity).values.keySet());
  }

  boolean has(Entity entity, Class<?> type) {
    return isAlive(entity) && living(entity).values.containsKey(type);
  }

  boolean isEnabled(Entity entity, Class<?> type) {
    return has(entity, type) && !living(entity).disabledTypes.contains(type);
  }

  Object valueOf(Entity entity, Class<?> type) {
    ModelRefusal.refuseIf(!living(entity).values.containsKey(type), NoSuchElementException.class);
    return living(entity).values.get(type);
  }

  <T> T get(Entity entity, Class<T> type) {
    return type.cast(valueOf(entity, type));
  }

  void set(Entity entity, Map<Class<?>, Object> given) {
    Set<Class<?>> before = typesOf(entity);
    Map<Class<?>, Object> values = completed(given, before);
    observers.replacing(entity, values.keySet());
    write(entity, values);
    observers.given(entity, before, values.keySet());
  }

  boolean add(Entity entity, Class<?> type) {
    boolean lacks = !typesOf(entity).contains(type);
    if (lacks) {
      set(entity, Map.of(type, defaultOf(type)));
    }
    return lacks;
  }

  boolean remove(Entity entity, List<Class<?>> types) {
    if (!isAlive(entity)) {
      return false;
    }
    checkRemoval(entity, types);
    observers.removing(entity, types);
    return erase(entity, types);
  }

  void setEnabled(Entity entity, Class<?> type, boolean enabled) {
    var _ = valueOf(entity, type);
    var _ =
        enabled
            ? living(entity).disabledTypes.remove(type)
            : living(entity).disabledTypes.add(type);
  }

  /** Changes a list in place, as a {@code Multi} does. */
  void editList(Entity entity, Consumer<List<Object>> edit) {
    List<Object> list = new ArrayList<>((List<?>) valueOf(entity, Waypoint.class));
    edit.accept(list);
    write(entity, Map.of(Waypoint.class, list));
  }

  Optional<Entity> find(Collection<Entity> among, String name) {
    List<Entity> named =
        among.stream()
            .filter(e -> new Name(name).equals(living(e).values.get(Name.class)))
            .toList();
    ModelRefusal.refuseIf(named.size() > 1, IllegalStateException.class);
    return named.stream().findFirst();
  }

  /** Adds the defaults that some values require, for an entity that has some types. */
  static Map<Class<?>, Object> completed(Map<Class<?>, Object> given, Set<Class<?>> has) {
    Map<Class<?>, Object> values = ModelParts.merged(given, Map.of());
    for (Deque<Class<?>> left = new ArrayDeque<>(given.keySet()); !left.isEmpty(); ) {
      for (Class<?> required : ModelParts.requiredBy(left.pop())) {
        if (!has.contains(required) && !values.containsKey(required)) {
          values.put(required, defaultOf(required));
          left.add(required);
        }
      }
    }
    return values;
  }

  void checkRemoval(Entity entity, List<Class<?>> types) {
    for (Class<?> kept : typesOf(entity)) {
      ModelRefusal.refuseIf(
          !types.contains(kept) && !Collections.disjoint(ModelParts.requiredBy(kept), types),
          IllegalArgumentException.class);
    }
  }

  // The steps below refuse nothing, and tell no observer.

  Entity create(Map<Class<?>, Object> values) {
    Entity entity = order.issue();
    entities.put(entity, new State());
    put(entity, values);
    order.tableOf(values.keySet()).add(entity);
    return entity;
  }

  void write(Entity entity, Map<Class<?>, Object> values) {
    Set<Class<?>> before = typesOf(entity);
    put(entity, values);
    moveFrom(before, entity);
  }

  boolean erase(Entity entity, Collection<Class<?>> types) {
    Set<Class<?>> before = typesOf(entity);
    types.forEach(type -> take(entity, type));
    return moveFrom(before, entity);
  }

  void delete(Entity entity) {
    ModelOrder.leave(order.tableOf(typesOf(entity)), entity);
    typesOf(entity).forEach(type -> take(entity, type));
    entities.remove(entity);
    order.release(entity);
  }

  private void put(Entity entity, Map<Class<?>, Object> values) {
    values.forEach((type, value) -> {
      Object old = living(entity).values.put(type, value);
      if (old == null) {
        typesMet.add(type);
        news.gained(entity, type);
      } else if (!old.equals(value)) {
        news.changed(entity, type);
      }
    });
  }

  private void take(Entity entity, Class<?> type) {
    if (living(entity).values.remove(type) != null) {
      living(entity).disabledTypes.remove(type);
      links.from(entity, type).forEach(links::forget);
      news.lost(entity, type);
    }
  }

  private boolean moveFrom(Set<Class<?>> before, Entity entity) {
    boolean moves = !before.equals(living(entity).values.keySet());
    if (moves) {
      ModelOrder.leave(order.tableOf(before), entity);
      order.tableOf(typesOf(entity)).add(entity);
    }
    return moves;
  }

  private static Object defaultOf(Class<?> type) {
    ModelRefusal.refuseIf(!ModelParts.DEFAULTS.containsKey(type), IllegalArgumentException.class);
    return ModelParts.DEFAULTS.get(type);
  }
}
