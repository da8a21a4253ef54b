package dev.furrow.world;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.once;
import static dev.furrow.Systems.visit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.furrow.Commands;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.SystemException;
import dev.furrow.Tick;
import dev.furrow.World;
import dev.furrow.world.Parts.Mover;
import dev.furrow.world.Parts.Position;
import dev.furrow.world.Parts.Rank;
import dev.furrow.world.Parts.Velocity;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FailureTest {
  @ParameterizedTest
  @CsvSource({"1,true", "1,false", "2,true", "2,false", "8,true", "8,false"})
  void failureIsTheOneThatSerialOrderMeetsFirst(int threads, boolean simd) {
    try (World world = World.builder().threads(threads).simd(simd).build()) {
      Entities all = world.spawn(20_000, Parts::mover);
      int[] armed = {0};
      world.schedule(visit((Entity e, Commands commands) -> commands.set(e, new Parts.Frozen())));
      world.schedule(
          each((Rank id, Position p) ->
                  new Position(100 % (id.value() < 15_003 ? 1 : 1 - armed[0]), 0))
              .named("late in storage")
              .requireVector());
      world.schedule(
          each((Rank id, Velocity v) -> new Velocity(100 % (1 - armed[0]), id.value()))
              .named("late in order"));
      for (int tick = 0; tick < 3; tick++) {
        world.tick();
      }
      all.forEach(e -> world.remove(e, Parts.Frozen.class));
      armed[0] = 1;

      SystemException failure = catchThrowableOfType(SystemException.class, world::tick);
      assertThat(failure.system()).isEqualTo("late in storage");
      assertThat(failure.entity()).isEqualTo(all.get(15_003));
      assertThat(failure.tick()).isEqualTo(3);
      assertThat(failure)
          .hasMessageStartingWith("System late in storage failed on entity 15003v1 in tick 3")
          .hasCauseInstanceOf(ArithmeticException.class);

      assertThat(all).noneMatch(e -> world.has(e, Parts.Frozen.class));
      Parts.checkInvariants(world);
      armed[0] = 0;
      world.tick();
      assertThat(all).allMatch(e -> world.has(e, Parts.Frozen.class));
    }
  }

  @Test
  void checkedExceptionOfAOnceIsTheCauseAndTheTickDoesNotCount() {
    try (World world = World.create()) {
      long[] number = {-1};
      world.schedule(
          once((Tick tick) -> {
            if (number[0]++ < 0) {
              throw new IOException("disk");
            }
            number[0] = tick.number();
          }));
      SystemException failure = catchThrowableOfType(SystemException.class, world::tick);
      assertThat(failure)
          .hasCauseInstanceOf(IOException.class)
          .hasMessageContaining("FailureTest.java");
      assertThat(failure.entity()).isEqualTo(Entity.NONE);

      world.tick();
      assertThat(number[0]).isZero();
    }
  }

  @Test
  void nullResultPointsToCommands() {
    try (World world = World.create()) {
      world.spawn(3, Rank::new);
      assertThat(
              catchThrowableOfType(
                  SystemException.class,
                  () -> world.run(each((Rank id) -> id.value() == 1 ? null : id))))
          .hasMessageContainingAll("entity 1v1", "returned null", "Commands");
    }
  }

  @Test
  void resultWithANullPartWritesNoneOfItsRow() {
    try (World world = World.create()) {
      Entity entity = world.spawn(Parts.mover(5));
      assertThat(
              catchThrowableOfType(
                  SystemException.class,
                  () ->
                      world.run(
                          each((Rank id) -> new Mover(new Rank(9), new Position(9, 9), null)))))
          .hasMessageContaining("Mover.velocity is null");
      assertThat(world.get(entity, Rank.class)).isEqualTo(new Rank(5));
    }
  }
}
