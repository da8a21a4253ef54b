package dev.furrow.examples.arena;

import dev.furrow.Rng;
import dev.furrow.examples.arena.Model.Died;
import dev.furrow.examples.arena.Model.Health;
import dev.furrow.examples.arena.Model.Hit;
import dev.furrow.examples.arena.Model.Position;
import dev.furrow.examples.arena.Model.Status;
import dev.furrow.examples.arena.Model.Stunned;
import dev.furrow.examples.arena.Model.Velocity;
import dev.furrow.logic.Actor;
import dev.furrow.logic.Inject;
import dev.furrow.logic.Logic;
import java.util.List;

/** The logics of harm: dealing it, taking it, and wearing off. */
final class Effects {
  private Effects() {}

  /** Hits and stuns the first enemy that it touches, and is then spent. */
  static final class Strike extends Logic {
    private static final float REACH = 0.6f;

    @Inject Radar radar;

    @Override
    protected void run(Actor self) {
      List<Actor> touched = radar.within(REACH, self.get(Position.class));
      if (!touched.isEmpty()) {
        Actor enemy = touched.getFirst();
        enemy.send(new Hit(1, self.get(Velocity.class)));
        self.spawn(Cast.stun(enemy, 0.5f));
        self.destroy();
      }
    }
  }

  /**
   * Loses health to hits, and dies without any. A subscriber is called at once, in the sender's
   * turn, so it may destroy its entity without keeping that entity's list from running in parallel.
   */
  static final class Mortal extends Logic {
    @Override
    protected void init(Actor self) {
      self.subscribe(Hit.class, this::onHit);
    }

    private void onHit(Actor self, Hit hit) {
      int left = self.get(Health.class).points() - hit.damage();
      self.set(new Health(left));
      if (left <= 0) {
        self.send(new Died());
        self.destroy();
      }
    }
  }

  /** Dies in a shower of sparks. */
  static final class Explode extends Logic {
    private static final int SPARKS = 9;

    @Override
    protected void init(Actor self) {
      self.subscribe(Died.class, this::onDeath);
    }

    private void onDeath(Actor self, Died death) {
      Rng rng = self.rng();
      for (int i = 0; i < SPARKS; i++) {
        self.spawn(
            Cast.spark(self.get(Position.class), Velocity.anyWay(rng, rng.nextFloat(6, 14))));
      }
    }
  }

  /** Keeps a victim stunned for as long as its own entity lasts. Tags count, so stuns stack. */
  static final class Stun extends Logic {
    private final Actor victim;

    Stun(Actor victim) {
      this.victim = victim;
    }

    @Override
    protected void init(Actor self) {
      // This is called after the spawner's turn, which the victim may not have survived.
      if (victim.isAlive()) {
        victim.addTag(Status.STUNNED);
        victim.send(new Stunned());
      }
    }

    @Override
    protected void destroy(Actor self) {
      victim.removeTag(Status.STUNNED);
    }
  }

  /** Destroys its entity after a time. */
  static final class Expire extends Logic {
    private float secondsLeft;

    Expire(float seconds) {
      secondsLeft = seconds;
    }

    @Override
    protected void run(Actor self) {
      secondsLeft -= self.tick().dt();
      if (secondsLeft <= 0) {
        self.destroy();
      }
    }
  }
}
