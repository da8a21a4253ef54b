package dev.furrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Provide;
import net.jqwik.api.domains.DomainContextBase;

/** Inputs for the math records, and checks of both precisions against one expected value. */
final class Geometry extends DomainContextBase {
  private static final double DOUBLE_ERROR = 1e-13;
  private static final double FLOAT_ERROR = 2e-5;

  /** A rotation, with Rodrigues' matrix as its reference. */
  record Turn(Vec3d axis, double radians) {
    Quatd doubles() {
      return Quatd.ofAxisAngle(axis, radians);
    }

    Quat floats() {
      return Quat.ofAxisAngle(axis.toFloat(), (float) radians);
    }

    Vec3d apply(Vec3d v) {
      double length = Math.hypot(Math.hypot(axis.x(), axis.y()), axis.z());
      double x = axis.x() / length;
      double y = axis.y() / length;
      double z = axis.z() / length;
      double c = Math.cos(radians);
      double s = Math.sin(radians);
      double k = 1 - c;
      return new Vec3d(
          (c + x * x * k) * v.x() + (x * y * k - z * s) * v.y() + (x * z * k + y * s) * v.z(),
          (y * x * k + z * s) * v.x() + (c + y * y * k) * v.y() + (y * z * k - x * s) * v.z(),
          (z * x * k - y * s) * v.x() + (z * y * k + x * s) * v.y() + (c + z * z * k) * v.z());
    }
  }

  /** Floats hold these exactly, so both precisions start from the same input. */
  @Provide
  Arbitrary<Double> numbers() {
    return Arbitraries.integers()
        .between(-2048, 2048)
        .edgeCases(edges -> edges.includeOnly(0))
        .map(i -> i / 1024.0);
  }

  @Provide
  Arbitrary<Vec2d> planeVectors() {
    return Combinators.combine(numbers(), numbers())
        .as(Vec2d::new)
        .filter(v -> !v.equals(Vec2d.ZERO));
  }

  @Provide
  Arbitrary<Vec3d> spaceVectors() {
    return Combinators.combine(numbers(), numbers(), numbers())
        .as(Vec3d::new)
        .filter(v -> !v.equals(Vec3d.ZERO));
  }

  @Provide
  Arbitrary<Turn> turns() {
    return Combinators.combine(spaceVectors(), numbers().map(n -> 3 * n)).as(Turn::new);
  }

  static void assertBoth(double doubles, float floats, double expected) {
    double scale = Math.max(1, Math.abs(expected));
    assertThat(doubles).isCloseTo(expected, within(DOUBLE_ERROR * scale));
    assertThat((double) floats).isCloseTo(expected, within(FLOAT_ERROR * scale));
  }

  static void assertBoth(Vec2d doubles, Vec2 floats, double x, double y) {
    assertBoth(doubles.x(), floats.x(), x);
    assertBoth(doubles.y(), floats.y(), y);
  }

  static void assertBoth(Vec3d doubles, Vec3 floats, double x, double y, double z) {
    assertBoth(doubles.x(), floats.x(), x);
    assertBoth(doubles.y(), floats.y(), y);
    assertBoth(doubles.z(), floats.z(), z);
  }

  static void assertBoth(Vec3d doubles, Vec3 floats, Vec3d expected) {
    assertBoth(doubles, floats, expected.x(), expected.y(), expected.z());
  }
}
