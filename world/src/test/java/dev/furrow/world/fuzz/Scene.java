package dev.furrow.world.fuzz;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.World;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What a world holds before a function runs. Every world that it fills is the same. */
final class Scene {
  /** Makes a second table, so that storage order is not the order of spawning. */
  record Aside() implements Component {}

  private enum State {
    ENABLED,
    DISABLED,
    COMPONENT_DISABLED
  }

  private record Row(List<Bundle> parts, State state) {}

  final long seed;
  final double seconds;

  /** The types that have a {@code changed} reader. */
  final List<Class<? extends Component>> watched;

  private final Dice dice;
  private final Class<? extends Component> required;
  private final List<Row> rows = new ArrayList<>();
  private final List<Object> resources = new ArrayList<>();
  private final List<Bundle> aims = new ArrayList<>();
  private final int earlierTicks;
  private final Set<Entity> removed = new HashSet<>();

  Scene(Subject subject, long seed) throws ReflectiveOperationException {
    this.seed = seed;
    this.dice = new Dice(~seed);
    this.seconds = dice.pick(List.of(1.0 / 60, 0.1, 1.0, 0.0, 1e30));
    this.earlierTicks = dice.below(3);
    List<Class<? extends Component>> types = subject.components();
    this.required = types.getFirst();
    this.watched =
        dice.percent(35) ? types.stream().filter(_ -> dice.percent(75)).toList() : List.of();
    for (Class<?> type : subject.nested("Settings").stream().toList()) {
      resources.add(draw(type, 15));
    }
    int disabledPercent = dice.percent(35) ? dice.pick(List.of(2, 20, 60)) : 0;
    int asidePercent = dice.pick(List.of(0, 3, 40));
    for (int i = dice.between(200, 330); i > 0; i--) {
      // A row that is awkward throughout soon turns to NaN, which hides every other fault.
      int awkwardPercent = dice.pick(List.of(0, 20, 50, 100));
      List<Bundle> parts = new ArrayList<>();
      for (Class<?> type : types) {
        parts.add((Bundle) draw(type, awkwardPercent));
      }
      if (dice.percent(asidePercent)) {
        parts.add(new Aside());
      }
      State off = dice.percent(50) ? State.DISABLED : State.COMPONENT_DISABLED;
      rows.add(new Row(parts, dice.percent(disabledPercent) ? off : State.ENABLED));
    }
    for (Class<?> type : subject.nested("Aim").stream().toList()) {
      aim(type.getConstructors()[0]);
    }
  }

  /** Handles follow from a world's state alone, so those of one filling serve for all. */
  private void aim(Constructor<?> aim) throws ReflectiveOperationException {
    List<Entity> entities;
    try (World world = World.create()) {
      entities = fill(world);
    }
    List<Entity> spares = entities.subList(rows.size(), entities.size());
    for (int i = 0; i < rows.size(); i++) {
      Entity missing = dice.percent(30) ? Entity.NONE : dice.pick(spares);
      aims.add((Bundle) aim.newInstance(dice.percent(10) ? missing : dice.pick(entities)));
    }
  }

  /** Has these entities destroyed in each world from now on. */
  void remove(Set<Entity> entities) {
    removed.addAll(entities);
  }

  /** Fills a new world, and returns its entities. */
  List<Entity> fill(World world) {
    resources.forEach(world::setResource);
    for (int i = 0; i < earlierTicks; i++) {
      world.tick();
    }
    List<Entity> entities = new ArrayList<>();
    for (Row row : rows) {
      Entity entity = world.spawn(row.parts().toArray(Bundle[]::new));
      entities.add(entity);
      switch (row.state()) {
        case ENABLED -> {}
        case DISABLED -> world.disable(entity);
        case COMPONENT_DISABLED -> world.disable(entity, required);
      }
    }
    // For lookups: a handle that is stale, and one in the same slot that has no component to read.
    entities.add(world.spawn(new Aside()));
    world.destroy(entities.getLast());
    entities.add(world.spawn(new Aside()));
    for (int i = 0; i < aims.size(); i++) {
      world.set(entities.get(i), aims.get(i));
    }
    entities.stream().filter(removed::contains).forEach(world::destroy);
    return entities;
  }

  private Object draw(Class<?> type, int awkwardPercent) throws ReflectiveOperationException {
    if (type.isEnum()) {
      return dice.pick(List.of(type.getEnumConstants()));
    }
    if (type.isPrimitive()) {
      Stream<Kind> kinds = Kind.ALL.stream().filter(kind -> kind.source().equals(type.getName()));
      return Values.draw(dice, kinds.findFirst().orElseThrow(), awkwardPercent);
    }
    Constructor<?> constructor = type.getConstructors()[0];
    while (true) {
      List<Object> fields = new ArrayList<>();
      for (Class<?> field : constructor.getParameterTypes()) {
        fields.add(draw(field, awkwardPercent));
      }
      try {
        return constructor.newInstance(fields.toArray());
      } catch (InvocationTargetException refused) {
        if (!(refused.getCause() instanceof IllegalArgumentException)) {
          throw refused;
        }
      }
    }
  }
}
