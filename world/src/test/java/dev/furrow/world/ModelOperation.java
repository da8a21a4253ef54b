package dev.furrow.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Commands;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.SystemException;
import dev.furrow.World;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * One call on a world, and what it means in the {@link Model}. Both give a result to compare.
 *
 * @param deferred the same as a command, if there is one
 */
record ModelOperation(
    String name, Supplier<?> call, Supplier<?> meaning, Optional<Deferred> deferred) {
  /**
   * @param named the entities whose death makes the world skip it
   */
  record Deferred(Consumer<Commands> command, Runnable meaning, List<Entity> named) {
    void queueIn(Model model) {
      model.commands.add(meaning, named.toArray(Entity[]::new));
    }
  }

  static ModelOperation asking(String name, Supplier<?> call, Supplier<?> meaning) {
    return new ModelOperation(name, call, meaning, Optional.empty());
  }

  static ModelOperation doing(String name, Runnable call, Runnable meaning) {
    return asking(name, withNoResult(call), withNoResult(meaning));
  }

  /** Adds a command that means the same. */
  ModelOperation or(Consumer<Commands> command, Entity... named) {
    return or(
        command,
        () -> {
          var _ = meaning.get();
        },
        named);
  }

  ModelOperation or(Consumer<Commands> command, Runnable itsMeaning, Entity... named) {
    return new ModelOperation(
        name, call, meaning, Optional.of(new Deferred(command, itsMeaning, List.of(named))));
  }

  /**
   * Makes the call on both. Returns false if it is refused, which must leave the checksum as it
   * was, unless commands had applied by then.
   */
  boolean check(World world, Model model) {
    Object expected;
    try {
      expected = meaning.get();
      model.commands.apply();
    } catch (ModelRefusal refusal) {
      long before = world.checksum();
      assertThatThrownBy(call::get, "%s must be refused", name).isInstanceOf(refusal.expected);
      if (refusal.expected != SystemException.class) {
        assertThat(world.checksum()).as("checksum after %s was refused", name).isEqualTo(before);
      }
      return false;
    }
    Object result = call.get();
    assertThat(result instanceof Entities entities ? entities.stream().toList() : result)
        .as("%s", name)
        .isEqualTo(expected);
    return true;
  }

  private static Supplier<?> withNoResult(Runnable action) {
    return () -> {
      action.run();
      return "done";
    };
  }
}
