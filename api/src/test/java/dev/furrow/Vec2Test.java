package dev.furrow;

import static dev.furrow.Geometry.assertBoth;
import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.domains.Domain;

@Domain(Geometry.class)
class Vec2Test {
  @Property(seed = "1")
  void arithmeticGoesByCoordinate(@ForAll Vec2d a, @ForAll Vec2d b, @ForAll double k) {
    Vec2 af = a.toFloat();
    Vec2 bf = b.toFloat();
    assertBoth(a.plus(b), af.plus(bf), a.x() + b.x(), a.y() + b.y());
    assertBoth(a.minus(b), af.minus(bf), a.x() - b.x(), a.y() - b.y());
    assertBoth(a.times(k), af.times((float) k), a.x() * k, a.y() * k);
    assertBoth(a.dividedBy(3), af.dividedBy(3), a.x() / 3, a.y() / 3);
    assertBoth(a.negated(), af.negated(), -a.x(), -a.y());
    assertBoth(a.min(b), af.min(bf), Math.min(a.x(), b.x()), Math.min(a.y(), b.y()));
    assertBoth(a.max(b), af.max(bf), Math.max(a.x(), b.x()), Math.max(a.y(), b.y()));
    assertBoth(
        a.lerp(b, k),
        af.lerp(bf, (float) k),
        a.x() + (b.x() - a.x()) * k,
        a.y() + (b.y() - a.y()) * k);
    assertThat(af.toDouble()).isEqualTo(a);
  }

  @Property(seed = "2")
  void productsAndDistancesMatchPolarForm(@ForAll Vec2d a, @ForAll Vec2d b) {
    Vec2 af = a.toFloat();
    Vec2 bf = b.toFloat();
    double between = bearing(b) - bearing(a);
    double distance = Math.hypot(a.x() - b.x(), a.y() - b.y());
    assertBoth(a.dot(b), af.dot(bf), radius(a) * radius(b) * Math.cos(between));
    assertBoth(a.cross(b), af.cross(bf), radius(a) * radius(b) * Math.sin(between));
    assertBoth(a.length(), af.length(), radius(a));
    assertBoth(a.lengthSquared(), af.lengthSquared(), radius(a) * radius(a));
    assertBoth(a.distance(b), af.distance(bf), distance);
    assertBoth(a.distanceSquared(b), af.distanceSquared(bf), distance * distance);
  }

  @Property(seed = "3")
  void turningChangesOnlyTheAngle(@ForAll Vec2d a, @ForAll Vec2d normal, @ForAll double k) {
    Vec2 af = a.toFloat();
    double turn = 4 * k;
    assertBoth(a.angle(), af.angle(), bearing(a));
    assertPolar(Vec2d.ofAngle(turn), Vec2.ofAngle((float) turn), 1, turn);
    assertPolar(a.rotated(turn), af.rotated((float) turn), radius(a), bearing(a) + turn);
    assertPolar(a.perpendicular(), af.perpendicular(), radius(a), bearing(a) + Math.PI / 2);
    assertPolar(
        a.reflected(normal.normalized()),
        af.reflected(normal.toFloat().normalized()),
        radius(a),
        2 * bearing(normal) + Math.PI - bearing(a));
  }

  @Property(seed = "4")
  void normalizingAndLimitingChangeOnlyTheLength(@ForAll Vec2d a, @ForAll double limit) {
    Vec2 af = a.toFloat();
    assertPolar(a.normalized(), af.normalized(), 1, bearing(a));
    assertPolar(
        a.limited(limit), af.limited((float) limit), Math.clamp(limit, 0, radius(a)), bearing(a));
  }

  @Example
  void zeroStaysZero() {
    Vec2 f = Vec2.ZERO;
    Vec2d d = Vec2d.ZERO;
    assertThat(new Vec2[] {f.normalized(), f.limited(0), f.limited(-1), f.negated()})
        .containsOnly(f);
    assertThat(new Vec2d[] {d.normalized(), d.limited(0), d.limited(-1), d.negated()})
        .containsOnly(d);
    assertBoth(d.angle(), f.angle(), 0);
  }

  @Example
  void shortVectorNormalizesToOneOrZeroAndNaNIsNotHidden() {
    assertBoth(new Vec2d(1e-153, 0).normalized(), new Vec2(1e-18f, 0).normalized(), 1, 0);
    assertBoth(new Vec2d(3e-162, 0).normalized(), new Vec2(5e-23f, 0).normalized(), 0, 0);
    assertThat(new Vec2(Float.NaN, 1).normalized().y()).isNaN();
    assertThat(new Vec2d(Double.NaN, 1).normalized().y()).isNaN();
  }

  @Example
  void quarterTurnOfXEqualsY() {
    assertThat(Vec2.X.perpendicular()).isEqualTo(Vec2.Y);
    assertThat(Vec2d.X.perpendicular()).isEqualTo(Vec2d.Y);
  }

  @Example
  void lerpReachesItsEndFromFarAway() {
    assertThat(new Vec2(1e10f, 3).lerp(Vec2.X, 1)).isEqualTo(Vec2.X);
    assertThat(new Vec2d(1e20, 3).lerp(Vec2d.X, 1)).isEqualTo(Vec2d.X);
  }

  private static double radius(Vec2d v) {
    return Math.hypot(v.x(), v.y());
  }

  private static double bearing(Vec2d v) {
    return Math.atan2(v.y(), v.x());
  }

  private static void assertPolar(Vec2d doubles, Vec2 floats, double radius, double angle) {
    assertBoth(doubles, floats, radius * Math.cos(angle), radius * Math.sin(angle));
  }
}
