package dev.furrow.app.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.app.discovery.faulty.Faulty;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class MistakesTest {
  private static void assertRefused(Class<?> feature, String message) {
    assertThatThrownBy(() -> Found.by(feature))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message);
  }

  private static void assertThrownAsItWas(Class<?> feature, String culprit) {
    assertThatThrownBy(() -> Found.by(feature))
        .isInstanceOfSatisfying(
            IOException.class, e -> assertThat(e.getSuppressed()[0]).hasMessageContaining(culprit));
  }

  @Test
  void typeThatCannotBeRegisteredIsNamed() {
    assertRefused(Faulty.Unstorable.class, "Unstorable$Chain: Chain cannot be stored");
    assertRefused(Faulty.PlainEvent.class, "Bang is an Event, but not a record or an enum");
    assertRefused(Faulty.NoConstructor.class, "Tree has no constructor without parameters");
    assertRefused(Faulty.NullPrefab.class, "Ghost.PALE gives a null prefab");
  }

  @Test
  void misusedAnnotationNamesTheMember() {
    assertRefused(Faulty.NotASystem.class, "NotASystem has @AutoSchedule, but is not a System");
    assertRefused(Faulty.AbstractSystem.class, "Half is abstract");
    assertRefused(Faulty.LocalSystem.class, "Hidden has @AutoSchedule, but is a local class");
    assertRefused(Faulty.InstanceField.class, "Field.move has @AutoSchedule, but is not static");
    assertRefused(Faulty.NullField.class, "Field.move has @AutoSchedule, but gives null");
    assertRefused(Faulty.VoidMethod.class, "Method.move has @AutoSchedule, but gives void");
    assertRefused(Faulty.Parameters.class, "Parameters.move has @AutoSchedule, but has parameters");
  }

  @Test
  void usersExceptionKeepsItsTypeAndGainsTheName() {
    assertThrownAsItWas(Faulty.ThrowingType.class, "ThrowingType$Bomb");
    assertThrownAsItWas(Faulty.ThrowingMethod.class, "ThrowingMethod.load");
  }
}
