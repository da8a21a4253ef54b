package dev.furrow.examples.arena;

import dev.furrow.Rng;
import dev.furrow.examples.arena.Model.Hit;
import dev.furrow.examples.arena.Model.Look;
import dev.furrow.examples.arena.Model.Position;
import dev.furrow.examples.arena.Model.Quarry;
import dev.furrow.examples.arena.Model.Rules;
import dev.furrow.examples.arena.Model.Status;
import dev.furrow.examples.arena.Model.Velocity;
import dev.furrow.logic.Actor;
import dev.furrow.logic.Inject;
import dev.furrow.logic.Logic;
import dev.furrow.logic.TagChanged;

/** An enemy's logics. Furrow sees that each keeps to its own entity, and runs them in parallel. */
final class Enemy {
  private static final float INWARDS = 0.4f;

  private Enemy() {}

  /** Circles the quarry and closes in. A logic with no state can be a function, and use SIMD. */
  static Velocity spiralIn(Position p, Quarry quarry, Rules rules) {
    Velocity straight = p.towards(quarry.position(), rules.enemySpeed());
    return new Velocity(
        INWARDS * straight.x() + straight.y(), INWARDS * straight.y() - straight.x());
  }

  /** Strays from the course that earlier logics have set, a new way about once a second. */
  static final class Wander extends Logic {
    @Inject Rules rules;
    private Velocity whim = Velocity.STILL;

    @Override
    protected void run(Actor self) {
      Rng rng = self.rng();
      if (rng.chance(self.tick().dt())) {
        whim = Velocity.anyWay(rng, rules.enemySpeed() / 3);
      }
      Velocity v = self.get(Velocity.class);
      self.set(new Velocity(v.x() + whim.x(), v.y() + whim.y()));
    }
  }

  /** Is knocked back by hits. That can wait for its own turn, so it polls. */
  static final class Recoil extends Logic {
    @Override
    protected void run(Actor self) {
      for (Hit hit : self.poll(Hit.class)) {
        self.set(self.get(Position.class).after(hit.push(), self.tick().dt()));
      }
    }
  }

  /** Turns to ice when the first stun begins, and back when the last one ends. */
  static final class Frost extends Logic {
    static final int ICE = 0x68C8FF;

    private int ownColour;

    @Override
    protected void init(Actor self) {
      ownColour = self.get(Look.class).rgb();
      self.subscribe(TagChanged.class, this::onTag);
    }

    private void onTag(Actor self, TagChanged change) {
      if (change.tag() == Status.STUNNED) {
        self.set(new Look(self.get(Look.class).radius(), change.present() ? ICE : ownColour));
      }
    }
  }
}
