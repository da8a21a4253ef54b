package dev.furrow.bench.model;

import java.util.function.IntFunction;

/** The entities and systems of a {@link Simulation}. */
public enum Scene {
  /** One system, move. */
  ITERATE,
  /** The same, with six tags that split the entities evenly over 64 archetypes. */
  FRAGMENTED,
  /** Gravity, drag, move, bounce, age and cool, on entities that also have life and heat. */
  FRAME,
  /** Move, then the deaths of the hundredth that has flown farthest, then as many births. */
  CHURN,

  /** Move, and then {@link Rules#BIRTHS}. */
  GROWTH,
  /**
   * The frame's six and then steer, rub, fence and flare, all scheduled {@link Rules#ROUNDS} times.
   * Half of the entities have life and half have heat, which makes four equal archetypes.
   */
  MANY_SYSTEMS;

  /** Returns the first state of each entity, by index. */
  public IntFunction<Sample> entities(int size) {
    return switch (this) {
      case ITERATE, GROWTH -> i -> mover(i, 0, 0);
      case FRAGMENTED -> i -> mover(i, 0, (int) (((long) i << Sample.TAGS) / size));
      case FRAME -> Scene::spark;
      case MANY_SYSTEMS -> Scene::assorted;
      case CHURN -> {
        // Each age is equally common, and scattered through storage.
        int[] order = Indexes.shuffled(size);
        yield i -> mover(i, order[i] % Rules.CHURN_TICKS * Rules.VZ * Rules.DT, 0);
      }
    };
  }

  private static Sample mover(int i, float z, int tags) {
    return new Sample(
        i, Rules.Y, z, Rules.vx(i), Rules.VY, Rules.VZ, Sample.ABSENT, Sample.ABSENT, tags);
  }

  private static Sample spark(int i) {
    return new Sample(
        between(-4, 4, i, 0),
        between(0, 2, i, 1),
        between(-4, 4, i, 2),
        between(0.5f, 2, i, 3),
        between(-4, 4, i, 4),
        between(-2, -0.5f, i, 5),
        between(0, Rules.LIFESPAN, i, 6),
        between(Rules.AMBIENT, Rules.HOT, i, 7),
        0);
  }

  private static Sample assorted(int i) {
    Sample s = spark(i);
    float life = (i & 1) == 0 ? s.life() : Sample.ABSENT;
    float heat = (i & 2) == 0 ? s.heat() : Sample.ABSENT;
    return new Sample(s.x(), s.y(), s.z(), s.vx(), s.vy(), s.vz(), life, heat, 0);
  }

  private static float between(float low, float high, int i, int field) {
    return low + (high - low) * (Digest.mix(8L * i + field + 1) >>> 40) * 0x1p-24f;
  }
}
