package dev.furrow;

import static dev.furrow.Geometry.assertBoth;
import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.Geometry.Turn;
import java.util.function.DoubleBinaryOperator;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.domains.Domain;

@Domain(Geometry.class)
class Vec3Test {
  @Property(seed = "1")
  void arithmeticGoesByCoordinate(@ForAll Vec3d a, @ForAll Vec3d b, @ForAll double k) {
    Vec3 af = a.toFloat();
    Vec3 bf = b.toFloat();
    assertBoth(a.plus(b), af.plus(bf), zip(a, b, (p, q) -> p + q));
    assertBoth(a.minus(b), af.minus(bf), zip(a, b, (p, q) -> p - q));
    assertBoth(a.times(k), af.times((float) k), a.x() * k, a.y() * k, a.z() * k);
    assertBoth(a.dividedBy(3), af.dividedBy(3), a.x() / 3, a.y() / 3, a.z() / 3);
    assertBoth(a.negated(), af.negated(), -a.x(), -a.y(), -a.z());
    assertBoth(a.min(b), af.min(bf), zip(a, b, Math::min));
    assertBoth(a.max(b), af.max(bf), zip(a, b, Math::max));
    assertBoth(a.lerp(b, k), af.lerp(bf, (float) k), zip(a, b, (p, q) -> p + (q - p) * k));
    assertThat(af.toDouble()).isEqualTo(a);
  }

  @Property(seed = "2")
  void lengthsAndDotObeyTheLawOfCosines(@ForAll Vec3d a, @ForAll Vec3d b) {
    Vec3 af = a.toFloat();
    Vec3 bf = b.toFloat();
    double p = radius(a);
    double q = radius(b);
    double distance = radius(a.minus(b));
    assertBoth(a.length(), af.length(), p);
    assertBoth(a.lengthSquared(), af.lengthSquared(), p * p);
    assertBoth(a.distance(b), af.distance(bf), distance);
    assertBoth(a.distanceSquared(b), af.distanceSquared(bf), distance * distance);
    assertBoth(a.dot(b), af.dot(bf), (p * p + q * q - distance * distance) / 2);
  }

  @Property(seed = "3")
  void crossIsTheOddPartOfAQuarterTurn(@ForAll Vec3d a, @ForAll Vec3d b) {
    Vec3d forth = new Turn(a, Math.PI / 2).apply(b);
    Vec3d back = new Turn(a, -Math.PI / 2).apply(b);
    assertBoth(a.cross(b), a.toFloat().cross(b.toFloat()), forth.minus(back).times(radius(a) / 2));
  }

  @Property(seed = "4")
  void reflectionIsTheOppositeOfAHalfTurn(@ForAll Vec3d a, @ForAll Vec3d normal) {
    assertBoth(
        a.reflected(normal.normalized()),
        a.toFloat().reflected(normal.toFloat().normalized()),
        new Turn(normal, Math.PI).apply(a).negated());
  }

  @Property(seed = "5")
  void normalizingAndLimitingChangeOnlyTheLength(@ForAll Vec3d a, @ForAll double limit) {
    Vec3 af = a.toFloat();
    Vec3d unit = a.times(1 / radius(a));
    assertBoth(a.normalized(), af.normalized(), unit);
    assertBoth(
        a.limited(limit), af.limited((float) limit), unit.times(Math.clamp(limit, 0, radius(a))));
  }

  @Example
  void zeroStaysZero() {
    Vec3 f = Vec3.ZERO;
    Vec3d d = Vec3d.ZERO;
    assertThat(new Vec3[] {f.normalized(), f.limited(0), f.limited(-1), f.negated()})
        .containsOnly(f);
    assertThat(new Vec3d[] {d.normalized(), d.limited(0), d.limited(-1), d.negated()})
        .containsOnly(d);
  }

  @Example
  void shortVectorNormalizesToOneOrZeroAndNaNIsNotHidden() {
    assertBoth(new Vec3d(1e-153, 0, 0).normalized(), new Vec3(1e-18f, 0, 0).normalized(), Vec3d.X);
    assertBoth(
        new Vec3d(3e-162, 0, 0).normalized(), new Vec3(5e-23f, 0, 0).normalized(), Vec3d.ZERO);
    assertThat(new Vec3(Float.NaN, 1, 1).normalized().y()).isNaN();
    assertThat(new Vec3d(Double.NaN, 1, 1).normalized().y()).isNaN();
  }

  @Example
  void axesAreRightHanded() {
    assertThat(Vec3.X.cross(Vec3.Y)).isEqualTo(Vec3.Z);
    assertThat(Vec3d.X.cross(Vec3d.Y)).isEqualTo(Vec3d.Z);
  }

  private static double radius(Vec3d v) {
    return Math.hypot(Math.hypot(v.x(), v.y()), v.z());
  }

  private static Vec3d zip(Vec3d a, Vec3d b, DoubleBinaryOperator f) {
    return new Vec3d(
        f.applyAsDouble(a.x(), b.x()),
        f.applyAsDouble(a.y(), b.y()),
        f.applyAsDouble(a.z(), b.z()));
  }
}
