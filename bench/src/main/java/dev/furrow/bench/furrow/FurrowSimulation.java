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
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** A scene in Furrow. */
public final class FurrowSimulation implements Simulation {
  /** Well past the number of rows at which a system starts to warm its vector loop. */
  private static final long WARM_UP_ROWS = 4_000_000;

  private static final Duration WARM_UP_LIMIT = Duration.ofSeconds(60);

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
      case ITERATE, CHURN -> world.spawn(size, i -> Parts.particle(entities.apply(i)));
      case FRAME -> world.spawn(size, i -> Parts.spark(entities.apply(i)));
      case FRAGMENTED -> {
        for (int i = 0; i < size; i++) {
          world.spawn(tagged(entities.apply(i)));
        }
      }
    }
  }

  private static Bundle[] tagged(Sample sample) {
    List<Bundle> parts = new ArrayList<>();
    parts.add(Parts.particle(sample));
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
      case CHURN -> {
        int births = size / Rules.CHURN_TICKS;
        world.schedule(each(Physics::move));
        world.schedule(visit(Physics::reap));
        world.schedule(
            once((Commands commands) -> {
              for (int i = 0; i < births; i++) {
                commands.spawn(Parts.newborn(i));
              }
            }));
      }
    }
  }

  @Override
  public void tick() {
    world.tick(Rules.DT);
  }

  @Override
  public void warmUp() {
    long start = System.nanoTime();
    for (long rows = 0; rows < WARM_UP_ROWS; rows += size) {
      tick();
    }
    while (world.explain().contains("warming up")) {
      if (System.nanoTime() - start > WARM_UP_LIMIT.toNanos()) {
        throw new IllegalStateException(
            "Vector loops were still warming up after %d s:%n%s"
                .formatted(WARM_UP_LIMIT.toSeconds(), world.explain()));
      }
      tick();
    }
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
