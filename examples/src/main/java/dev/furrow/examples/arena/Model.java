package dev.furrow.examples.arena;

import dev.furrow.Component;
import dev.furrow.Rng;

/** All that the logics have in common. Distances are in metres, and times in seconds. */
final class Model {
  private Model() {}

  // Components.

  record Position(float x, float y) implements Component {
    static final Position CENTRE = new Position(0, 0);

    Position after(Velocity v, float seconds) {
      return new Position(x + v.x() * seconds, y + v.y() * seconds);
    }

    float distanceTo(Position other) {
      float dx = other.x - x;
      float dy = other.y - y;
      return (float) Math.sqrt(dx * dx + dy * dy);
    }

    Velocity towards(Position other, float speed) {
      float scale = speed / Math.max(distanceTo(other), 1e-3f);
      return new Velocity((other.x - x) * scale, (other.y - y) * scale);
    }
  }

  record Velocity(float x, float y) implements Component {
    static final Velocity STILL = new Velocity(0, 0);

    /** Unlike Math, StrictMath gives the same bits on every machine. */
    static Velocity anyWay(Rng rng, float speed) {
      double angle = rng.nextDouble(Math.TAU);
      return new Velocity(
          speed * (float) StrictMath.cos(angle), speed * (float) StrictMath.sin(angle));
    }
  }

  record Health(int points) implements Component {}

  record Hostile() implements Component {}

  /** How an entity is drawn: its radius, and its colour as {@code 0xRRGGBB}. */
  record Look(float radius, int rgb) implements Component {}

  /** A tag is a constant of any enum. It stays until all who added it have removed it. */
  enum Status {
    STUNNED
  }

  // Events are any records.

  record Fired() {}

  record Hit(int damage, Velocity push) {}

  record Stunned() {}

  record Died() {}

  // Resources, which the whole world shares.

  record Rules(float playerSpeed, float enemySpeed, float bulletSpeed, float novaRadius) {
    static final Rules STANDARD = new Rules(4, 4, 36, 17);
  }

  /** Where the horde is heading. */
  record Quarry(Position position) {}

  // Injected into one entity.

  /** Keys from WASD. Each is held for a second, and after the last comes the first. */
  record Script(String keys) {
    char keyAt(double seconds) {
      return keys.charAt((int) (seconds % keys.length()));
    }
  }
}
