package dev.furrow.bench.peers;

import dev.furrow.bench.model.Cast;
import dev.furrow.bench.model.Digest;
import dev.furrow.bench.model.Task;
import java.util.ArrayList;
import java.util.List;

/** A list of objects, each with its values in plain fields and a list of behaviours. */
public final class ObjectBehaviours implements Task {
  private static final class Thing {
    final List<Behaviour> behaviours = new ArrayList<>(3);
    float x;
    float y;
    float z;
    float vx;
    float vy;
    float vz;
    float life;
    boolean dead;
  }

  /** A class and not an interface, whose calls cost more. */
  private abstract static class Behaviour {
    abstract void update(Thing thing, float dt);
  }

  private static final class Steer extends Behaviour {
    private final float homeX;
    private final float homeZ;

    Steer(float trait) {
      homeX = 10 * trait;
      homeZ = -5 * trait;
    }

    @Override
    void update(Thing thing, float dt) {
      float pull = Cast.STIFFNESS * dt;
      thing.vx += (homeX - thing.x) * pull;
      thing.vz += (homeZ - thing.z) * pull;
    }
  }

  private static final class Move extends Behaviour {
    @Override
    void update(Thing thing, float dt) {
      thing.x += thing.vx * dt;
      thing.y += thing.vy * dt;
      thing.z += thing.vz * dt;
    }
  }

  private static class Heal extends Behaviour {
    private float waited;

    Heal(float trait) {
      waited = trait * Cast.HEALING_PERIOD;
    }

    @Override
    void update(Thing thing, float dt) {
      waited += dt;
      if (waited >= Cast.HEALING_PERIOD) {
        waited -= Cast.HEALING_PERIOD;
        thing.life = Math.min(Cast.FULL_HEALTH, thing.life + 1);
      }
    }
  }

  private static final class HealOrDie extends Heal {
    HealOrDie(float trait) {
      super(trait);
    }

    @Override
    void update(Thing thing, float dt) {
      super.update(thing, dt);
      if (thing.life < 0) {
        thing.dead = true;
      }
    }
  }

  private static final class Brake extends Behaviour {
    private final float limit;

    Brake(float trait) {
      limit = 1 + trait;
    }

    @Override
    void update(Thing thing, float dt) {
      if (thing.vx * thing.vx + thing.vz * thing.vz > limit) {
        thing.vx *= 0.9f;
        thing.vz *= 0.9f;
      }
    }
  }

  private static final class Bounce extends Behaviour {
    private int bounces;

    @Override
    void update(Thing thing, float dt) {
      if (thing.y * Math.signum(thing.vy) > Cast.WALL + bounces % 2) {
        bounces++;
        thing.vy = -thing.vy;
      }
    }
  }

  private static final class Pulse extends Behaviour {
    private float phase;

    Pulse(float trait) {
      phase = trait;
    }

    @Override
    void update(Thing thing, float dt) {
      phase = phase > 1 ? -1 : phase + dt;
      thing.y = phase;
    }
  }

  private static final class Tire extends Behaviour {
    private final float rate;

    Tire(float trait) {
      rate = 1 + trait;
    }

    @Override
    void update(Thing thing, float dt) {
      thing.life = Math.max(0, thing.life - rate * dt);
    }
  }

  private final List<Thing> things = new ArrayList<>();

  public ObjectBehaviours(Cast cast, int size) {
    for (int i = 0; i < size; i++) {
      float trait = Cast.trait(i);
      Thing thing = new Thing();
      thing.x = trait;
      thing.z = 1;
      thing.vx = 1;
      thing.vy = trait;
      thing.life = 50 * trait;
      cast.rolesOf(i).forEach(role -> thing.behaviours.add(behaviourFor(role, trait)));
      things.add(thing);
    }
  }

  @Override
  public void run() {
    for (int i = 0; i < things.size(); i++) {
      Thing thing = things.get(i);
      for (int j = 0; j < thing.behaviours.size() && !thing.dead; j++) {
        thing.behaviours.get(j).update(thing, Cast.DT);
      }
    }
  }

  @Override
  public Digest result() {
    return Digest.of(
        things.stream()
            .mapToInt(t -> Cast.digest(t.x, t.y, t.z, t.vx, t.vy, t.vz, t.life))
            .toArray());
  }

  private static Behaviour behaviourFor(Cast.Role role, float trait) {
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
