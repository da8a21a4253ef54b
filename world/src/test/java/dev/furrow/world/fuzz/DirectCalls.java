package dev.furrow.world.fuzz;

import static dev.furrow.Systems.measure;
import static dev.furrow.Systems.once;
import static dev.furrow.Systems.visit;

import dev.furrow.Bundle;
import dev.furrow.Commands;
import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.EventWriter;
import dev.furrow.Lookup;
import dev.furrow.Reduction;
import dev.furrow.Rng;
import dev.furrow.Tick;
import dev.furrow.World;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Parameter;
import java.lang.reflect.ParameterizedType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.stream.Stream;

/** The reference: calls a function by reflection, where the kernel compiler cannot see it. */
final class DirectCalls {
  /** What the function threw for each entity, in storage order. */
  final SequencedMap<Entity, Throwable> thrown = new LinkedHashMap<>();

  /** Gives the old values, since no result is stored until every call has been made. */
  private record WorldLookup<T extends Component>(World world, Class<T> type) implements Lookup<T> {
    @Override
    public boolean has(Entity entity) {
      return world.has(entity, type);
    }

    @Override
    public T get(Entity entity) {
      return world.get(entity, type);
    }
  }

  private final Subject subject;
  private final Map<Entity, Bundle> results = new LinkedHashMap<>();

  private final Map<Entity, Double> terms = new LinkedHashMap<>();

  DirectCalls(Subject subject) {
    this.subject = subject;
  }

  /** Schedules systems that do what the function's own would, but carry on past a failure. */
  void schedule(World world) {
    Class<? extends Component> required = subject.components().getFirst();
    // The name is the function's own, so each entity gets the same Rng.
    world.schedule(
        visit((Entity entity, Tick tick, Rng rng, Commands commands, EventWriter<Object> events) ->
                call(world, entity, List.of(entity, tick, rng, commands, events)))
            .with(required)
            .named(Subject.NAME));
    world.schedule(once(() -> results.forEach(world::set)));
    if (subject.measures()) {
      // The order of a sum is the engine's to choose, but may not depend on how the terms are
      // found.
      Reduction<Double> sum =
          measure((Entity entity) -> terms.getOrDefault(entity, 0.0)).sum().with(required);
      world.schedule(sum.named("sum").into(Subject.Total::new));
    }
  }

  private void call(World world, Entity entity, List<Object> given) throws IllegalAccessException {
    Object[] arguments =
        Stream.of(subject.call().getParameters())
            .map(parameter -> argument(parameter, world, entity, given))
            .toArray();
    try {
      switch (subject.call().invoke(null, arguments)) {
        case null -> {}
        case Bundle result -> results.put(entity, result);
        case Character term -> terms.put(entity, (double) term);
        case Object term -> terms.put(entity, ((Number) term).doubleValue());
      }
    } catch (InvocationTargetException e) {
      thrown.put(entity, e.getCause());
    }
  }

  private static Object argument(
      Parameter parameter, World world, Entity entity, List<Object> given) {
    Class<?> type = parameter.getType();
    if (Component.class.isAssignableFrom(type)) {
      return world.get(entity, type.asSubclass(Component.class));
    }
    if (type == Lookup.class) {
      var read = ((ParameterizedType) parameter.getParameterizedType()).getActualTypeArguments()[0];
      return new WorldLookup<>(world, ((Class<?>) read).asSubclass(Component.class));
    }
    return given.stream()
        .filter(type::isInstance)
        .findFirst()
        .orElseGet(() -> world.resource(type));
  }
}
