package dev.furrow.bench.peers;

import static dev.furrow.bench.model.Rules.DT;

import dev.dominion.ecs.api.Results;
import dev.furrow.bench.model.Rules;
import dev.furrow.bench.model.Sample;
import dev.furrow.bench.model.Scene;
import dev.furrow.bench.model.Simulation;
import dev.furrow.bench.peers.Parts.Heat;
import dev.furrow.bench.peers.Parts.Life;
import dev.furrow.bench.peers.Parts.Position;
import dev.furrow.bench.peers.Parts.Velocity;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/**
 * A scene in Dominion. Its systems are plain runnables, called here directly, since its scheduler
 * would hand each to another thread. Queries are made once, and fetch entities only where needed.
 */
public final class DominionSimulation extends DominionWorld implements Simulation {
  private final Results<Results.With2<Position, Velocity>> particles;
  private final Results<Results.With1<Position>> mortals;
  private final Results<Velocity> velocities;
  private final Results<Life> lives;
  private final Results<Heat> heats;
  private final Results<Position> positions;
  private final Results<Results.With2<Heat, Velocity>> hotMovers;
  private final Results<Results.With2<Heat, Life>> hotLives;
  private final List<Runnable> systems;

  public DominionSimulation(Scene scene, int size) {
    IntFunction<Sample> entities = scene.entities(size);
    for (int i = 0; i < size; i++) {
      dominion.createEntity(Parts.of(entities.apply(i)).toArray());
    }
    particles = dominion.findCompositionsWith(Position.class, Velocity.class);
    mortals = dominion.findEntitiesWith(Position.class);
    velocities = dominion.findCompositionsWith(Velocity.class);
    lives = dominion.findCompositionsWith(Life.class);
    heats = dominion.findCompositionsWith(Heat.class);
    positions = dominion.findCompositionsWith(Position.class);
    hotMovers = dominion.findCompositionsWith(Heat.class, Velocity.class);
    hotLives = dominion.findCompositionsWith(Heat.class, Life.class);
    systems = systemsOf(scene, size);
  }

  private List<Runnable> systemsOf(Scene scene, int size) {
    return switch (scene) {
      case ITERATE, FRAGMENTED -> List.of(this::move);
      case FRAME ->
          List.of(this::gravity, this::drag, this::move, this::bounce, this::age, this::cool);
      case CHURN -> List.of(this::move, this::reap, () -> bear(size / Rules.CHURN_TICKS));
      case GROWTH -> List.of(this::move, () -> bear(Rules.BIRTHS));
      case MANY_SYSTEMS -> {
        List<Runnable> all = new ArrayList<>();
        for (int round = 0; round < Rules.ROUNDS; round++) {
          all.addAll(systemsOf(Scene.FRAME, size));
          all.addAll(List.of(this::steer, this::rub, this::fence, this::flare));
        }
        yield all;
      }
    };
  }

  @Override
  public void tick() {
    systems.forEach(Runnable::run);
  }

  private void gravity() {
    for (Velocity v : velocities) {
      Physics.gravity(v, DT);
    }
  }

  private void drag() {
    for (Velocity v : velocities) {
      Physics.drag(v, DT);
    }
  }

  private void move() {
    for (var particle : particles) {
      Physics.move(particle.comp1(), particle.comp2(), DT);
    }
  }

  private void bounce() {
    for (var particle : particles) {
      if (Physics.belowFloor(particle.comp1())) {
        Physics.bounce(particle.comp1(), particle.comp2());
      }
    }
  }

  private void age() {
    for (Life life : lives) {
      Physics.age(life, DT);
    }
  }

  private void cool() {
    for (Heat heat : heats) {
      Physics.cool(heat, DT);
    }
  }

  private void steer() {
    for (var particle : particles) {
      Physics.steer(particle.comp1(), particle.comp2(), DT);
    }
  }

  private void rub() {
    for (var mover : hotMovers) {
      Physics.rub(mover.comp1(), mover.comp2(), DT);
    }
  }

  private void fence() {
    for (Position p : positions) {
      Physics.fence(p);
    }
  }

  private void flare() {
    for (var spark : hotLives) {
      if (Physics.fading(spark.comp2())) {
        Physics.flare(spark.comp1(), DT);
      }
    }
  }

  /** Dominion walks each chunk backwards, so deleting the current entity skips no other. */
  private void reap() {
    for (var mortal : mortals) {
      if (Physics.expired(mortal.comp())) {
        dominion.deleteEntity(mortal.entity());
      }
    }
  }

  private void bear(int births) {
    for (int i = 0; i < births; i++) {
      spawn(i);
    }
  }
}
