package dev.furrow.bench.furrow;

import dev.furrow.Entities;
import dev.furrow.World;
import dev.furrow.bench.furrow.Parts.Life;
import dev.furrow.bench.furrow.Parts.Position;
import dev.furrow.bench.furrow.Parts.Velocity;
import dev.furrow.bench.model.Cast;
import dev.furrow.bench.model.Digest;
import dev.furrow.bench.model.Task;
import dev.furrow.logic.Actor;
import dev.furrow.logic.Logic;
import dev.furrow.logic.Logics;
import java.util.Arrays;

/** Entities with three logics each, all of them classes. */
public final class FurrowLogics implements Task {
  private static final class Steer extends Logic {
    private final float homeX;
    private final float homeZ;

    Steer(float trait) {
      homeX = 10 * trait;
      homeZ = -5 * trait;
    }

    @Override
    protected void run(Actor self) {
      Position p = self.get(Position.class);
      Velocity v = self.get(Velocity.class);
      float pull = Cast.STIFFNESS * self.tick().dt();
      self.set(new Velocity(v.x() + (homeX - p.x()) * pull, v.y(), v.z() + (homeZ - p.z()) * pull));
    }
  }

  private static final class Move extends Logic {
    @Override
    protected void run(Actor self) {
      Position p = self.get(Position.class);
      Velocity v = self.get(Velocity.class);
      float dt = self.tick().dt();
      self.set(new Position(p.x() + v.x() * dt, p.y() + v.y() * dt, p.z() + v.z() * dt));
    }
  }

  private static class Heal extends Logic {
    private float waited;

    Heal(float trait) {
      waited = trait * Cast.HEALING_PERIOD;
    }

    @Override
    protected void run(Actor self) {
      waited += self.tick().dt();
      if (waited >= Cast.HEALING_PERIOD) {
        waited -= Cast.HEALING_PERIOD;
        self.set(new Life(Math.min(Cast.FULL_HEALTH, self.get(Life.class).seconds() + 1)));
      }
    }
  }

  private static final class HealOrDie extends Heal {
    HealOrDie(float trait) {
      super(trait);
    }

    @Override
    protected void run(Actor self) {
      super.run(self);
      if (self.get(Life.class).seconds() < 0) {
        self.destroy();
      }
    }
  }

  private static final class Brake extends Logic {
    private final float limit;

    Brake(float trait) {
      limit = 1 + trait;
    }

    @Override
    protected void run(Actor self) {
      Velocity v = self.get(Velocity.class);
      if (v.x() * v.x() + v.z() * v.z() > limit) {
        self.set(new Velocity(v.x() * 0.9f, v.y(), v.z() * 0.9f));
      }
    }
  }

  private static final class Bounce extends Logic {
    private int bounces;

    @Override
    protected void run(Actor self) {
      Velocity v = self.get(Velocity.class);
      if (self.get(Position.class).y() * Math.signum(v.y()) > Cast.WALL + bounces % 2) {
        bounces++;
        self.set(new Velocity(v.x(), -v.y(), v.z()));
      }
    }
  }

  private static final class Pulse extends Logic {
    private float phase;

    Pulse(float trait) {
      phase = trait;
    }

    @Override
    protected void run(Actor self) {
      phase = phase > 1 ? -1 : phase + self.tick().dt();
      Position p = self.get(Position.class);
      self.set(new Position(p.x(), phase, p.z()));
    }
  }

  private static final class Tire extends Logic {
    private final float rate;

    Tire(float trait) {
      rate = 1 + trait;
    }

    @Override
    protected void run(Actor self) {
      self.set(new Life(Math.max(0, self.get(Life.class).seconds() - rate * self.tick().dt())));
    }
  }

  private final World world = World.builder().threads(1).build();
  private final Entities entities;

  public FurrowLogics(Cast cast, int size) {
    entities =
        Logics.of(world)
            .spawn(
                size,
                draft -> {
                  float trait = Cast.trait(draft.index());
                  draft.set(
                      new Position(trait, 0, 1), new Velocity(1, trait, 0), new Life(50 * trait));
                  cast.rolesOf(draft.index()).forEach(role -> draft.add(logicFor(role, trait)));
                });
  }

  @Override
  public void run() {
    world.tick(Cast.DT);
  }

  @Override
  public void warmUp() {
    WarmUp.await(world, entities.size(), this::run);
  }

  @Override
  public Digest result() {
    int[] hashes = new int[entities.size()];
    Arrays.setAll(
        hashes,
        i -> {
          Position p = world.get(entities.get(i), Position.class);
          Velocity v = world.get(entities.get(i), Velocity.class);
          return Cast.digest(
              p.x(),
              p.y(),
              p.z(),
              v.x(),
              v.y(),
              v.z(),
              world.get(entities.get(i), Life.class).seconds());
        });
    return Digest.of(hashes);
  }

  @Override
  public void close() {
    world.close();
  }

  private static Logic logicFor(Cast.Role role, float trait) {
    return switch (role) {
      case STEER -> new Steer(trait);
      case MOVE -> new Move();
      case HEAL -> new Heal(trait);
      case BRAKE -> new Brake(trait);
      case BOUNCE -> new Bounce();
      case PULSE -> new Pulse(trait);
      case TIRE -> new Tire(trait);
      case HEAL_OR_DIE -> new HealOrDie(trait);
    };
  }
}
