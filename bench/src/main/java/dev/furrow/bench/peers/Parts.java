package dev.furrow.bench.peers;

import com.badlogic.ashley.core.Component;
import dev.furrow.bench.model.Rules;
import dev.furrow.bench.model.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Mutable components, which serve all three peers: Artemis asks for a superclass, Ashley for an
 * interface and Dominion for nothing, and none of those adds a field.
 */
public final class Parts {
  public abstract static class Part extends com.artemis.Component implements Component {}

  public static final class Position extends Part {
    float x;
    float y;
    float z;

    Position newborn(int i) {
      return set(i, Rules.Y, 0);
    }

    Position set(float x, float y, float z) {
      this.x = x;
      this.y = y;
      this.z = z;
      return this;
    }
  }

  public static final class Velocity extends Part {
    float x;
    float y;
    float z;

    Velocity newborn(int i) {
      return set(Rules.vx(i), Rules.VY, Rules.VZ);
    }

    Velocity set(float x, float y, float z) {
      this.x = x;
      this.y = y;
      this.z = z;
      return this;
    }
  }

  public static final class Life extends Part {
    float seconds;

    Life set(float seconds) {
      this.seconds = seconds;
      return this;
    }
  }

  public static final class Heat extends Part {
    float degrees;

    Heat set(float degrees) {
      this.degrees = degrees;
      return this;
    }
  }

  public static final class Tag0 extends Part {}

  public static final class Tag1 extends Part {}

  public static final class Tag2 extends Part {}

  public static final class Tag3 extends Part {}

  public static final class Tag4 extends Part {}

  public static final class Tag5 extends Part {}

  /** Tags hold nothing, so entities share one of each where the library lets them. */
  static final List<Part> TAGS =
      List.of(new Tag0(), new Tag1(), new Tag2(), new Tag3(), new Tag4(), new Tag5());

  private Parts() {}

  /** Makes the components of a sample. */
  static List<Part> of(Sample s) {
    List<Part> parts = new ArrayList<>();
    parts.add(new Position().set(s.x(), s.y(), s.z()));
    parts.add(new Velocity().set(s.vx(), s.vy(), s.vz()));
    if (!Float.isNaN(s.life())) {
      parts.add(new Life().set(s.life()));
    }
    if (!Float.isNaN(s.heat())) {
      parts.add(new Heat().set(s.heat()));
    }
    for (int tag = 0; tag < Sample.TAGS; tag++) {
      if (s.hasTag(tag)) {
        parts.add(TAGS.get(tag));
      }
    }
    return parts;
  }

  /** Samples an entity, given the way to get its component of a class, or null. */
  static Sample sample(Function<Class<? extends Part>, @Nullable Part> entity) {
    Position p = (Position) Objects.requireNonNull(entity.apply(Position.class));
    Velocity v = (Velocity) Objects.requireNonNull(entity.apply(Velocity.class));
    float life = entity.apply(Life.class) instanceof Life l ? l.seconds : Sample.ABSENT;
    float heat = entity.apply(Heat.class) instanceof Heat h ? h.degrees : Sample.ABSENT;
    int tags = 0;
    for (int tag = 0; tag < Sample.TAGS; tag++) {
      tags |= entity.apply(TAGS.get(tag).getClass()) != null ? 1 << tag : 0;
    }
    return new Sample(p.x, p.y, p.z, v.x, v.y, v.z, life, heat, tags);
  }
}
