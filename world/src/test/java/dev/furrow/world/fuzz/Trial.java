package dev.furrow.world.fuzz;

import static dev.furrow.Systems.once;
import static dev.furrow.Systems.visit;

import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.EventReader;
import dev.furrow.SystemSpec;
import dev.furrow.World;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * All that can be seen of one tick of a fresh world.
 *
 * @param facts compared with {@code equals}, for which all NaNs are one and the zeros are two
 * @param way what {@code explain()} then said of the function
 */
record Trial(List<Fact> facts, String way) {
  record Fact(String what, Entity entity, Object value) {
    @Override
    public String toString() {
      return what + " " + entity + ": " + value;
    }
  }

  /** Runs the function as a system. */
  static Trial of(Subject subject, Scene scene, boolean simd) {
    return run(subject, scene, simd, world -> world.schedule(subject.system()));
  }

  static Trial run(Subject subject, Scene scene, boolean simd, Consumer<World> schedule) {
    try (World world = open(scene, simd)) {
      List<Entity> entities = scene.fill(world);
      List<Fact> facts = new ArrayList<>();
      schedule.accept(world);
      watch(world, subject, facts);
      List<SystemSpec> readers = scene.watched.stream().map(type -> reader(type, facts)).toList();
      // A reader's first run counts every entity as added.
      readers.forEach(world::run);
      facts.clear();

      world.tick(scene.seconds);
      String way = wayIn(world.explain());
      readers.forEach(world::run);
      List<Class<? extends Component>> types = subject.components();
      List<Fact> values = new ArrayList<>();
      for (Entity entity : entities) {
        if (world.has(entity, types.getFirst())) {
          types.forEach(type -> values.add(new Fact("value of", entity, world.get(entity, type))));
        }
      }
      // Values come first, since a wrong one explains a wrong change.
      facts.addAll(0, values);
      if (subject.measures()) {
        facts.add(new Fact("sum", Entity.NONE, world.resource(Subject.Total.class)));
      }
      facts.add(new Fact("skipped commands", Entity.NONE, world.skippedCommands()));
      // Reading runs constructors, so only this shows a value that was stored unadjusted.
      facts.add(new Fact("checksum", Entity.NONE, world.checksum()));
      return new Trial(facts, way);
    }
  }

  static World open(Scene scene, boolean simd) {
    return World.builder().simd(simd).threads(1).seed(scene.seed).build();
  }

  boolean isVector() {
    return way.startsWith("vector");
  }

  boolean isWarmingUp() {
    return way.contains("after warming up");
  }

  private static String wayIn(String explanation) {
    String start = Subject.NAME + " is ";
    int from = explanation.indexOf(start) + start.length();
    return explanation.substring(from, explanation.indexOf('\n', from));
  }

  /** Observers give the order in which commands apply. */
  private static void watch(World world, Subject subject, List<Fact> facts) {
    world.onDestroy((entity, _) -> facts.add(new Fact("destroyed", entity, "")));
    subject
        .component("Mark")
        .ifPresent(type -> world.onSet(type, (e, mark, _) -> facts.add(new Fact("set", e, mark))));
    SystemSpec listener =
        once((EventReader<Object> notes) ->
            notes.forEach(note -> facts.add(new Fact("event", Entity.NONE, note))));
    subject.nested("Note").ifPresent(type -> world.schedule(listener.typed(type)));
  }

  private static SystemSpec reader(Class<? extends Component> type, List<Fact> facts) {
    return visit((Entity entity) -> facts.add(new Fact("changed", entity, type.getSimpleName())))
        .changed(type);
  }
}
