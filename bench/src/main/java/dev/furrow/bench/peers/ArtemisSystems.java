package dev.furrow.bench.peers;

import com.artemis.Archetype;
import com.artemis.ArchetypeBuilder;
import com.artemis.Aspect;
import com.artemis.BaseEntitySystem;
import com.artemis.BaseSystem;
import com.artemis.ComponentMapper;
import com.artemis.utils.IntBag;
import dev.furrow.bench.model.Rules;
import dev.furrow.bench.model.Scene;
import dev.furrow.bench.peers.Parts.Heat;
import dev.furrow.bench.peers.Parts.Life;
import dev.furrow.bench.peers.Parts.Position;
import dev.furrow.bench.peers.Parts.Velocity;
import java.util.List;

/**
 * The systems in Artemis-odb. Each has a loop of its own, which is what Artemis's optional weaver
 * makes of an {@code IteratingSystem}, to spare it a virtual call an entity.
 */
final class ArtemisSystems {
  private ArtemisSystems() {}

  static List<BaseSystem> of(Scene scene, int size) {
    return switch (scene) {
      case ITERATE, FRAGMENTED -> List.of(new Move());
      case FRAME ->
          List.of(new Gravity(), new Drag(), new Move(), new Bounce(), new Age(), new Cool());
      case MANY_SYSTEMS ->
          List.of(
              new Gravity(),
              new Drag(),
              new Move(),
              new Bounce(),
              new Age(),
              new Cool(),
              new Steer(),
              new Rub(),
              new Fence(),
              new Flare());
      case CHURN -> List.of(new Move(), new Replace(size / Rules.CHURN_TICKS, true));
      case GROWTH -> List.of(new Move(), new Replace(Rules.BIRTHS, false));
    };
  }

  @SuppressWarnings("NullAway.Init") // Artemis injects the mappers.
  private abstract static class Loop extends BaseEntitySystem {
    ComponentMapper<Position> positions;
    ComponentMapper<Velocity> velocities;
    ComponentMapper<Life> lives;
    ComponentMapper<Heat> heats;

    Loop(Aspect.Builder aspect) {
      super(aspect);
    }

    @Override
    protected final void processSystem() {
      IntBag entities = subscription.getEntities();
      loop(entities.getData(), entities.size(), world.getDelta());
    }

    abstract void loop(int[] ids, int count, float dt);
  }

  private static final class Gravity extends Loop {
    Gravity() {
      super(Aspect.all(Velocity.class));
    }

    @Override
    void loop(int[] ids, int count, float dt) {
      for (int i = 0; i < count; i++) {
        Physics.gravity(velocities.get(ids[i]), dt);
      }
    }
  }

  private static final class Drag extends Loop {
    Drag() {
      super(Aspect.all(Velocity.class));
    }

    @Override
    void loop(int[] ids, int count, float dt) {
      for (int i = 0; i < count; i++) {
        Physics.drag(velocities.get(ids[i]), dt);
      }
    }
  }

  private static final class Move extends Loop {
    Move() {
      super(Aspect.all(Position.class, Velocity.class));
    }

    @Override
    void loop(int[] ids, int count, float dt) {
      for (int i = 0; i < count; i++) {
        Physics.move(positions.get(ids[i]), velocities.get(ids[i]), dt);
      }
    }
  }

  private static final class Bounce extends Loop {
    Bounce() {
      super(Aspect.all(Position.class, Velocity.class));
    }

    @Override
    void loop(int[] ids, int count, float dt) {
      for (int i = 0; i < count; i++) {
        Position p = positions.get(ids[i]);
        if (Physics.belowFloor(p)) {
          Physics.bounce(p, velocities.get(ids[i]));
        }
      }
    }
  }

  private static final class Age extends Loop {
    Age() {
      super(Aspect.all(Life.class));
    }

    @Override
    void loop(int[] ids, int count, float dt) {
      for (int i = 0; i < count; i++) {
        Physics.age(lives.get(ids[i]), dt);
      }
    }
  }

  private static final class Cool extends Loop {
    Cool() {
      super(Aspect.all(Heat.class));
    }

    @Override
    void loop(int[] ids, int count, float dt) {
      for (int i = 0; i < count; i++) {
        Physics.cool(heats.get(ids[i]), dt);
      }
    }
  }

  private static final class Steer extends Loop {
    Steer() {
      super(Aspect.all(Position.class, Velocity.class));
    }

    @Override
    void loop(int[] ids, int count, float dt) {
      for (int i = 0; i < count; i++) {
        Physics.steer(positions.get(ids[i]), velocities.get(ids[i]), dt);
      }
    }
  }

  private static final class Rub extends Loop {
    Rub() {
      super(Aspect.all(Heat.class, Velocity.class));
    }

    @Override
    void loop(int[] ids, int count, float dt) {
      for (int i = 0; i < count; i++) {
        Physics.rub(heats.get(ids[i]), velocities.get(ids[i]), dt);
      }
    }
  }

  private static final class Fence extends Loop {
    Fence() {
      super(Aspect.all(Position.class));
    }

    @Override
    void loop(int[] ids, int count, float dt) {
      for (int i = 0; i < count; i++) {
        Physics.fence(positions.get(ids[i]));
      }
    }
  }

  private static final class Flare extends Loop {
    Flare() {
      super(Aspect.all(Heat.class, Life.class));
    }

    @Override
    void loop(int[] ids, int count, float dt) {
      for (int i = 0; i < count; i++) {
        if (Physics.fading(lives.get(ids[i]))) {
          Physics.flare(heats.get(ids[i]), dt);
        }
      }
    }
  }

  /** Deaths and births in one system, so that Artemis updates its subscriptions once for both. */
  private static final class Replace extends Loop {
    private final int births;
    private final boolean reaps;
    private Archetype particle;

    @SuppressWarnings("NullAway.Init") // An archetype needs the world, which comes later.
    Replace(int births, boolean reaps) {
      super(Aspect.all(Position.class, Velocity.class));
      this.births = births;
      this.reaps = reaps;
    }

    @Override
    protected void initialize() {
      particle = new ArchetypeBuilder().add(Position.class).add(Velocity.class).build(world);
    }

    @Override
    void loop(int[] ids, int count, float dt) {
      for (int i = 0; reaps && i < count; i++) {
        if (Physics.expired(positions.get(ids[i]))) {
          world.delete(ids[i]);
        }
      }
      for (int i = 0; i < births; i++) {
        int id = world.create(particle);
        positions.get(id).newborn(i);
        velocities.get(id).newborn(i);
      }
    }
  }
}
