package dev.furrow;

import static dev.furrow.Geometry.assertBoth;
import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.Geometry.Turn;
import java.util.List;
import java.util.function.UnaryOperator;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.domains.Domain;

@Domain(Geometry.class)
class QuatTest {
  @Property(seed = "1")
  void rotatesAsTheMatrixDoes(@ForAll Turn turn) {
    assertRotation(turn.doubles(), turn.floats(), turn::apply);
  }

  @Property(seed = "2")
  void productDoesItsRightSideFirst(@ForAll Turn a, @ForAll Turn b) {
    assertRotation(
        a.doubles().times(b.doubles()), a.floats().times(b.floats()), v -> a.apply(b.apply(v)));
  }

  @Property(seed = "3")
  void conjugateTurnsBack(@ForAll Turn a) {
    assertRotation(
        a.doubles().conjugate(), a.floats().conjugate(), new Turn(a.axis(), -a.radians())::apply);
  }

  @Property(seed = "4")
  void dotIsTheCosineOfHalfTheTurnBetween(@ForAll Turn a, @ForAll Turn b) {
    assertBoth(
        a.doubles().dot(b.doubles().times(a.doubles())),
        a.floats().dot(b.floats().times(a.floats())),
        Math.cos(b.radians() / 2));
  }

  @Property(seed = "5")
  void normalizingRestoresAScaledRotation(@ForAll Turn a) {
    Quatd scaled = a.doubles().times(new Quatd(0, 0, 0, 7));
    assertRotation(scaled.normalized(), scaled.toFloat().normalized(), a::apply);
  }

  @Property(seed = "6")
  void slerpTakesTheShortWayAtAConstantRate(@ForAll Turn start, @ForAll Turn by, @ForAll double k) {
    assertSlerp(start, by, Math.abs(k) / 2);
  }

  @Property(seed = "7", tries = 100)
  void slerpIsAccurateForNearlyEqualRotations(@ForAll Turn start, @ForAll Vec3d axis) {
    for (int digits = 1; digits < 20; digits++) {
      assertSlerp(start, new Turn(axis, Math.pow(10, -digits)), 0.25);
    }
    assertSlerp(start, new Turn(axis, 0), 0.25);
    assertSlerp(start, new Turn(axis, Math.TAU), 0.25);
  }

  @Property(seed = "8")
  void nlerpFollowsTheChordOfTheShortWay(@ForAll Turn start, @ForAll Turn by, @ForAll double k) {
    double t = Math.abs(k) / 2;
    double half = Math.IEEEremainder(by.radians(), Math.TAU) / 2;
    Turn part = new Turn(by.axis(), 2 * Math.atan2(t * Math.sin(half), 1 - t + t * Math.cos(half)));
    assertRotation(
        start.doubles().nlerp(by.doubles().times(start.doubles()), t),
        start.floats().nlerp(by.floats().times(start.floats()), (float) t),
        v -> part.apply(start.apply(v)));
  }

  @Example
  void zeroAxisAndZeroQuaternionGiveTheIdentity() {
    assertThat(Quat.ofAxisAngle(Vec3.ZERO, 2)).isEqualTo(Quat.IDENTITY);
    assertThat(Quatd.ofAxisAngle(Vec3d.ZERO, 2)).isEqualTo(Quatd.IDENTITY);
    assertThat(new Quat(0, 0, 0, 0).normalized()).isEqualTo(Quat.IDENTITY);
    assertThat(new Quatd(0, 0, 0, 0).normalized()).isEqualTo(Quatd.IDENTITY);
  }

  @Example
  void identityIsItsOwnConjugate() {
    assertThat(Quat.IDENTITY.conjugate()).isEqualTo(Quat.IDENTITY);
    assertThat(Quatd.IDENTITY.conjugate()).isEqualTo(Quatd.IDENTITY);
  }

  @Example
  void conversionsKeepTheOrderOfFields() {
    assertThat(new Quat(1, 2, 3, 4).toDouble()).isEqualTo(new Quatd(1, 2, 3, 4));
    assertThat(new Quatd(0.1, 2, 3, 4).toFloat()).isEqualTo(new Quat(0.1f, 2, 3, 4));
  }

  private static void assertSlerp(Turn start, Turn by, double t) {
    Turn part = new Turn(by.axis(), t * Math.IEEEremainder(by.radians(), Math.TAU));
    assertRotation(
        start.doubles().slerp(by.doubles().times(start.doubles()), t),
        start.floats().slerp(by.floats().times(start.floats()), (float) t),
        v -> part.apply(start.apply(v)));
  }

  private static void assertRotation(Quatd doubles, Quat floats, UnaryOperator<Vec3d> expected) {
    assertBoth(doubles.dot(doubles), floats.dot(floats), 1);
    for (Vec3d axis : List.of(Vec3d.X, Vec3d.Y, Vec3d.Z)) {
      assertBoth(doubles.rotate(axis), floats.rotate(axis.toFloat()), expected.apply(axis));
    }
  }
}
