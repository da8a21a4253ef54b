package dev.furrow.world.fuzz;

import static dev.furrow.Systems.once;
import static dev.furrow.Systems.visit;

import dev.furrow.Bundle;
import dev.furrow.Commands;
import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.EventWriter;
import dev.furrow.Tick;
import dev.furrow.World;
import java.lang.reflect.InvocationTargetException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;

/** The reference: calls a function by reflection, where the kernel compiler cannot see it. */
final class DirectCalls {
  /** What the function threw for each entity, in storage order. */
  final SequencedMap<Entity, Throwable> thrown = new LinkedHashMap<>();

  private final Subject subject;
  private final Map<Entity, Bundle> results = new LinkedHashMap<>();

  DirectCalls(Subject subject) {
    this.subject = subject;
  }

  /** Schedules systems that do what the function's own would, but carry on past a failure. */
  void schedule(World world) {
    world.schedule(
        visit((Entity entity, Tick tick, Commands commands, EventWriter<Object> events) ->
                call(world, entity, List.of(entity, tick, commands, events)))
            .with(subject.components().getFirst())
            .named(Subject.NAME));
    world.schedule(once(() -> results.forEach(world::set)));
  }

  private void call(World world, Entity entity, List<Object> given) throws IllegalAccessException {
    Class<?>[] types = subject.call().getParameterTypes();
    Object[] arguments = new Object[types.length];
    for (int i = 0; i < types.length; i++) {
      Class<?> type = types[i];
      arguments[i] =
          Component.class.isAssignableFrom(type)
              ? world.get(entity, type.asSubclass(Component.class))
              : given.stream()
                  .filter(type::isInstance)
                  .findFirst()
                  .orElseGet(() -> world.resource(type));
    }
    try {
      if (subject.call().invoke(null, arguments) instanceof Bundle result) {
        results.put(entity, result);
      }
    } catch (InvocationTargetException e) {
      thrown.put(entity, e.getCause());
    }
  }
}
