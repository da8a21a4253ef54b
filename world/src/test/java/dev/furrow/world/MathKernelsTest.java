package dev.furrow.world;

import static dev.furrow.Systems.each;
import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.Component;
import dev.furrow.Entities;
import dev.furrow.Quat;
import dev.furrow.Quatd;
import dev.furrow.SystemSpec;
import dev.furrow.Vec2;
import dev.furrow.Vec2d;
import dev.furrow.Vec3;
import dev.furrow.Vec3d;
import dev.furrow.World;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** The math records compile to loops that give the bits of their own methods. */
class MathKernelsTest {
  record Floats(Vec2 flat, Vec3 at, Quat facing) implements Component {
    static Floats of(int i) {
      return new Floats(
          new Vec2(i % 7, i % 3),
          new Vec3(i % 5, -i % 3, i % 2),
          new Quat(i % 2, i % 3, i % 4, -i % 6));
    }

    static Floats steer(Floats f) {
      Vec2 flat = f.flat.normalized().plus(f.flat.limited(3).perpendicular()).reflected(Vec2.Y);
      Quat facing = f.facing.normalized().nlerp(f.facing.conjugate().times(Quat.IDENTITY), 0.25f);
      Vec3 at =
          facing.rotate(f.at.normalized()).lerp(f.at.limited(2).negated(), flat.cross(f.flat));
      return new Floats(
          flat.min(f.flat).max(Vec2.ZERO), at.reflected(Vec3.X).min(f.at).max(Vec3.ZERO), facing);
    }

    static Floats turn(Floats f) {
      Quat goal = Quat.ofAxisAngle(f.at, f.flat.angle());
      return new Floats(f.flat.rotated(f.at.x()), f.at, f.facing.normalized().slerp(goal, 0.25f));
    }
  }

  record Doubles(Vec2d flat, Vec3d at, Quatd facing) implements Component {
    static Doubles of(int i) {
      Floats f = Floats.of(i);
      return new Doubles(f.flat.toDouble(), f.at.toDouble(), f.facing.toDouble());
    }

    static Doubles steer(Doubles d) {
      Quatd facing = d.facing.normalized().nlerp(d.facing.conjugate(), 0.25);
      Vec3d at = facing.rotate(d.at.normalized()).plus(d.at.limited(2).toFloat().toDouble());
      return new Doubles(d.flat.normalized().minus(d.flat.limited(3)), at, facing);
    }
  }

  @Test
  void floatArithmeticIsVector() {
    assertSameBits(each(Floats::steer).requireVector(), Floats::of, Floats::steer);
  }

  @Test
  void doubleArithmeticIsVector() {
    assertSameBits(each(Doubles::steer).requireVector(), Doubles::of, Doubles::steer);
  }

  @Test
  void trigonometryIsParallel() {
    assertSameBits(each(Floats::turn).requireParallel(), Floats::of, Floats::turn);
  }

  private static <T extends Component> void assertSameBits(
      SystemSpec system, IntFunction<T> start, UnaryOperator<T> reference) {
    try (World world = World.create()) {
      Entities entities = world.spawn(500, start);
      world.schedule(system);
      world.tick();
      for (int i = 0; i < entities.size(); i++) {
        T expected = reference.apply(start.apply(i));
        assertThat(world.get(entities.get(i), expected.getClass())).isEqualTo(expected);
      }
    }
  }
}
