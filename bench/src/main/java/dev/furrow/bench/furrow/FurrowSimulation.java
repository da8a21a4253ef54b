package dev.furrow.bench.furrow;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.once;
import static dev.furrow.Systems.visit;

import dev.furrow.Bundle;
import dev.furrow.Commands;
import dev.furrow.World;
import dev.furrow.bench.model.Rules;
import dev.furrow.bench.model.Sample;
import dev.furrow.bench.model.Scene;
import dev.furrow.bench.model.Simulation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** A scene in Furrow. */
public final class FurrowSimulation implements Simulation {
  private final World world;
  private final int size;

  public FurrowSimulation(Scene scene, int size, int threads) {
    this.world = World.builder().threads(threads).build();
    this.size = size;
    spawn(scene, scene.entities(size));
    schedule(scene);
  }

  private void spawn(Scene scene, IntFunction<Sample> entities) {
    switch (scene) {
      case ITERATE, CHURN, GROWTH -> world.spawn(size, i -> Parts.particle(entities.apply(i)));
      case FRAME -> world.spawn(size, i -> Parts.spark(entities.apply(i)));
      case FRAGMENTED, MANY_SYSTEMS -> {
        for (int i = 0; i < size; i++) {
          world.spawn(partsOf(entities.apply(i)));
        }
      }
    }
  }

  private static Bundle[] partsOf(Sample sample) {
    List<Bundle> parts = new ArrayList<>();
    parts.add(Parts.particle(sample));
    if (!Float.isNaN(sample.life())) {
      parts.add(new Parts.Life(sample.life()));
    }
    if (!Float.isNaN(sample.heat())) {
      parts.add(new Parts.Heat(sample.heat()));
    }
    for (int tag = 0; tag < Sample.TAGS; tag++) {
      if (sample.hasTag(tag)) {
        parts.add(Parts.TAGS.get(tag));
      }
    }
    return parts.toArray(Bundle[]::new);
  }

  private void schedule(Scene scene) {
    switch (scene) {
      case ITERATE, FRAGMENTED -> world.schedule(each(Physics::move));
      case FRAME -> {
        world.schedule(each(Physics::gravity));
        world.schedule(each(Physics::drag));
        world.schedule(each(Physics::move));
        world.schedule(each(Physics::bounce));
        world.schedule(each(Physics::age));
        world.schedule(each(Physics::cool));
      }
      case MANY_SYSTEMS -> {
        for (int round = 0; round < Rules.ROUNDS; round++) {
          schedule(Scene.FRAME);
          world.schedule(each(Physics::steer));
          world.schedule(each(Physics::rub));
          world.schedule(each(Physics::fence));
          world.schedule(each(Physics::flare));
        }
      }
      case CHURN -> {
        world.schedule(each(Physics::move));
        world.schedule(visit(Physics::reap));
        scheduleBirths(size / Rules.CHURN_TICKS);
      }
      case GROWTH -> {
        world.schedule(each(Physics::move));
        scheduleBirths(Rules.BIRTHS);
      }
    }
  }

  private void scheduleBirths(int births) {
    world.schedule(
        once((Commands commands) -> {
          for (int i = 0; i < births; i++) {
            commands.spawn(Parts.newborn(i));
          }
        }));
  }

  @Override
  public void tick() {
    world.tick(Rules.DT);
  }

  @Override
  public void warmUp() {
    WarmUp.await(world, world.count(), this::tick);
  }

  @Override
  public void forEach(Consumer<Sample> action) {
    Parts.forEach(world, action);
  }

  @Override
  public void close() {
    world.close();
  }
}
