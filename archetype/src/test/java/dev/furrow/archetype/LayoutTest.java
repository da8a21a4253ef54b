package dev.furrow.archetype;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Entity;
import java.lang.classfile.TypeKind;
import java.time.DayOfWeek;
import org.junit.jupiter.api.Test;

class LayoutTest {
  record Vec(float x, float y) {}

  record Mixed(byte small, Vec at, double wide, DayOfWeek day, Entity target, char letter)
      implements Component {}

  record Tag() implements Component {}

  record Label(String text) {}

  record Named(int id, Label label) implements Component {}

  record Chain(int value, Chain next) implements Component {}

  record Box<T>(T content) implements Component {}

  abstract static class Drawable implements Component {}

  static class Sprite extends Drawable {}

  static final class Animated extends Sprite {}

  record Inner(Tag tag) implements Bundle {}

  record Outer(Mixed mixed, Inner inner) implements Bundle {}

  record Twice(Tag tag, Inner inner) implements Bundle {}

  record Loose(Tag tag, int count) implements Bundle {}

  record Four(long a, long b, long c, long d) {}

  record Sixteen(Four a, Four b, Four c, Four d) {}

  record SixtyFour(Sixteen a, Sixteen b, Sixteen c, Sixteen d) {}

  record AtLimit(SixtyFour a, SixtyFour b, SixtyFour c, SixtyFour d) implements Component {}

  record PastLimit(AtLimit most, int more) implements Component {}

  @Test
  void nestedRecordsFlattenToColumnsWithTheWidestFirst() {
    Layout layout = Layout.of(Mixed.class);
    assertThat(layout.fields())
        .extracting(Field::path)
        .containsExactly("small", "at.x", "at.y", "wide", "day", "target.bits", "letter");
    assertThat(layout.fields())
        .extracting(Field::bytesBefore)
        .containsExactly(26, 16, 20, 0, 27, 8, 24);
    assertThat(layout.rowBytes()).isEqualTo(28);
  }

  @Test
  void tagTakesNoBytes() {
    assertThat(Layout.of(Tag.class).hasBlock()).isFalse();
    assertThat(Layout.of(Tag.class).rowBytes()).isZero();
  }

  @Test
  void referencesAreNumberedApartFromTheBlock() {
    assertThat(Layout.of(Named.class).fields())
        .containsExactly(
            new Field("id", int.class, TypeKind.INT, 0),
            new Field("label.text", String.class, TypeKind.REFERENCE, 0));
    assertThat(Layout.of(Named.class).rowBytes()).isEqualTo(4);
    assertThat(Layout.of(Box.class).references()).isEqualTo(1);
    assertThat(Layout.of(Box.class).hasBlock()).isFalse();
  }

  @Test
  void objectIsStoredAsItsTopmostConcreteClass() {
    assertThat(Layout.ofInstance(Animated.class).type()).isEqualTo(Sprite.class);
    assertThat(Layout.of(Sprite.class).kind()).isEqualTo(Layout.Kind.OBJECT);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Layout.of(Animated.class))
        .withMessageContaining("is stored as a Sprite");
  }

  @Test
  void typeThatCannotBeStoredIsNamed() {
    assertRefused(Chain.class, "its field next contains itself");
    assertRefused(Vec.class, "Use a record that implements Component");
    assertRefused(Drawable.class, "Drawable is not a component");
  }

  @Test
  void fieldsPastTheLimitAreRefused() {
    assertThat(Layout.of(AtLimit.class).fields()).hasSize(Layout.MAX_FIELDS);
    assertRefused(PastLimit.class, "its field more is past the limit of 256");
  }

  @Test
  void bundlesFlattenToTheirComponents() {
    assertThat(BundleLayout.of(Outer.class).components())
        .extracting(Layout::name)
        .containsExactly("Mixed", "Tag");
  }

  @Test
  void bundleFieldThatIsRepeatedOrNoComponentIsNamed() {
    assertRefused(Twice.class, "Twice.inner.tag is a second Tag");
    assertRefused(Loose.class, "Loose.count has the type int");
  }

  private static void assertRefused(Class<?> type, String reason) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> BundleLayout.of(type))
        .withMessageContaining(reason);
  }
}
