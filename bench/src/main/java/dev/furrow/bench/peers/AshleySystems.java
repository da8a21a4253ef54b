package dev.furrow.bench.peers;

import com.badlogic.ashley.core.ComponentMapper;
import com.badlogic.ashley.core.Engine;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.EntitySystem;
import com.badlogic.ashley.core.Family;
import com.badlogic.ashley.utils.ImmutableArray;
import dev.furrow.bench.model.Scene;
import dev.furrow.bench.peers.Parts.Heat;
import dev.furrow.bench.peers.Parts.Life;
import dev.furrow.bench.peers.Parts.Position;
import dev.furrow.bench.peers.Parts.Velocity;

/** The systems in Ashley: a loop of its own for each, over a family, through component mappers. */
final class AshleySystems {
  private static final ComponentMapper<Position> POSITIONS = ComponentMapper.getFor(Position.class);
  private static final ComponentMapper<Velocity> VELOCITIES =
      ComponentMapper.getFor(Velocity.class);
  private static final ComponentMapper<Life> LIVES = ComponentMapper.getFor(Life.class);
  private static final ComponentMapper<Heat> HEATS = ComponentMapper.getFor(Heat.class);

  private interface Loop {
    void run(ImmutableArray<Entity> entities, float dt);
  }

  private AshleySystems() {}

  static void addTo(Engine engine, Scene scene) {
    Family particles = Family.all(Position.class, Velocity.class).get();
    Family velocities = Family.all(Velocity.class).get();
    switch (scene) {
      case ITERATE -> engine.addSystem(new Step(0, particles, AshleySystems::move));
      case FRAME -> {
        // Ashley keeps one system of each class, hence the empty subclasses.
        engine.addSystem(new Step(0, velocities, AshleySystems::gravity) {});
        engine.addSystem(new Step(1, velocities, AshleySystems::drag) {});
        engine.addSystem(new Step(2, particles, AshleySystems::move) {});
        engine.addSystem(new Step(3, particles, AshleySystems::bounce) {});
        engine.addSystem(new Step(4, Family.all(Life.class).get(), AshleySystems::age) {});
        engine.addSystem(new Step(5, Family.all(Heat.class).get(), AshleySystems::cool) {});
      }
      case FRAGMENTED, CHURN, GROWTH, MANY_SYSTEMS ->
          throw new IllegalArgumentException("Ashley runs only iterate and frame, not " + scene);
    }
  }

  private static void gravity(ImmutableArray<Entity> entities, float dt) {
    for (int i = 0; i < entities.size(); i++) {
      Physics.gravity(VELOCITIES.get(entities.get(i)), dt);
    }
  }

  private static void drag(ImmutableArray<Entity> entities, float dt) {
    for (int i = 0; i < entities.size(); i++) {
      Physics.drag(VELOCITIES.get(entities.get(i)), dt);
    }
  }

  private static void move(ImmutableArray<Entity> entities, float dt) {
    for (int i = 0; i < entities.size(); i++) {
      Entity entity = entities.get(i);
      Physics.move(POSITIONS.get(entity), VELOCITIES.get(entity), dt);
    }
  }

  private static void bounce(ImmutableArray<Entity> entities, float dt) {
    for (int i = 0; i < entities.size(); i++) {
      Entity entity = entities.get(i);
      Position p = POSITIONS.get(entity);
      if (Physics.belowFloor(p)) {
        Physics.bounce(p, VELOCITIES.get(entity));
      }
    }
  }

  private static void age(ImmutableArray<Entity> entities, float dt) {
    for (int i = 0; i < entities.size(); i++) {
      Physics.age(LIVES.get(entities.get(i)), dt);
    }
  }

  private static void cool(ImmutableArray<Entity> entities, float dt) {
    for (int i = 0; i < entities.size(); i++) {
      Physics.cool(HEATS.get(entities.get(i)), dt);
    }
  }

  private static class Step extends EntitySystem {
    private final Family family;
    private final Loop loop;

    Step(int priority, Family family, Loop loop) {
      super(priority);
      this.family = family;
      this.loop = loop;
    }

    @Override
    public void update(float dt) {
      loop.run(getEngine().getEntitiesFor(family), dt);
    }
  }
}
