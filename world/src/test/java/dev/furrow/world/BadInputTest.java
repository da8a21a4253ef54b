package dev.furrow.world;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.once;
import static dev.furrow.Systems.visit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.Fn;
import dev.furrow.SystemSpec;
import dev.furrow.World;
import dev.furrow.world.Parts.Frozen;
import dev.furrow.world.Parts.Mover;
import dev.furrow.world.Parts.Position;
import dev.furrow.world.Parts.Rank;
import dev.furrow.world.Parts.Target;
import dev.furrow.world.Parts.Velocity;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class BadInputTest {
  record Chain(Chain next) implements Component {}

  private final World world = World.create();
  private final Entity entity = world.spawn(new Rank(1), new Frozen());

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void nullsAreNamed() {
    assertRefused(() -> world.spawn(new Rank(1), null), "A component is null");
    assertRefused(() -> world.spawn((Bundle[]) null), "The components are null");
    assertRefused(() -> world.spawn(1, null), "The function is null");
    assertRefused(
        () -> world.set(entity, new Rank(2), new Target(null, 0, (byte) 0)), "Entity.NONE");
    assertRefused(
        () -> world.set(entity, new Mover(new Rank(2), null, null)), "Mover.position is null");
    assertRefused(() -> world.components(Rank.class).set(entity, null), "call remove()");
    assertRefused(() -> world.destroy(null), "The entity is null");
    assertRefused(() -> world.get(null, Rank.class), "The entity is null");
    assertRefused(() -> world.get(entity, null), "The type is null");
    assertRefused(() -> world.remove(entity, null), "The type is null");
    assertRefused(() -> world.register(Rank.class, null), "A type is null");
    assertRefused(() -> world.schedule((SystemSpec) null), "The system is null");
    assertRefused(() -> world.run(each((Fn.Each1<Rank, Rank>) null)), "The function is null");
  }

  @Test
  void valuesThatCannotBeStoredOrFoundAreNamed() {
    assertRefused(
        () -> world.set(entity, new Rank(2), new Chain(null)), "its field next contains itself");
    assertRefused(() -> world.register(String.class), "String is not a component or a bundle");
    assertRefused(() -> world.set(entity, new Rank(2), new Rank(3)), "Rank is given twice");
    assertRefused(
        () -> world.get(entity, Velocity.class),
        "Entity 0v1 has no Velocity; it has Frozen, Rank. Check has() first, or set() one.");
  }

  @Test
  void numbersOutOfRangeAreNamed() {
    assertRefused(() -> world.spawn(-1, Rank::new), "Cannot spawn -1 entities");
    for (double seconds : new double[] {Double.NaN, -1, Double.POSITIVE_INFINITY, 1e300}) {
      assertRefused(() -> world.tick(seconds), "cannot last " + seconds + " seconds");
    }
    assertRefused(() -> World.builder().threads(0), "cannot have 0 threads");
    assertRefused(() -> World.builder().memoryLimit(-1), "cannot be -1");
  }

  @Test
  void signaturesThatMeanNothingAreNamed() {
    assertRefused(() -> world.schedule(visit((Rank _, String _) -> {})), "takes String");
    assertRefused(() -> world.schedule(visit((Mover _) -> {})), "takes Mover");
    assertRefused(() -> world.schedule(visit((Rank _, Rank _) -> {})), "takes Rank twice");
    assertRefused(() -> world.schedule(visit((_, _) -> {})), "Write the types");
    assertRefused(() -> world.schedule(once((Rank _) -> {})), "use each() or visit()");
    assertRefused(() -> world.schedule(once(() -> {}).with(Rank.class)), "visits no entities");
    assertRefused(
        () -> world.schedule(visit((Rank _) -> {}).without(Rank.class)), "would never match");
    assertRefused(() -> world.schedule(each(BadInputTest::either)), "take Commands");
    assertRefused(() -> world.schedule(each(new Doubler())), "Pass a lambda or a method reference");
  }

  @Test
  void requirementThatIsNotMetFailsAtScheduleWithTheReason() {
    assertRefused(
        () -> world.schedule(visit((Rank id) -> IO.println(id)).requireParallel()),
        "but is serial: it calls IO.println (BadInputTest.java:");
    assertRefused(
        () ->
            world.schedule(
                each((Position p) -> new Position(("" + p.x()).length(), 0)).requireVector()),
        "it uses a lambda, text or a pattern switch (BadInputTest.java:");
    assertRefused(
        () -> world.schedule(once(() -> {}).requireVector()), "only each(), visit(), measure()");
  }

  @Test
  void closedWorldRefusesEveryCallButClose() {
    var ids = world.components(Rank.class);
    world.close();
    for (Runnable call :
        List.<Runnable>of(
            world::spawn,
            () -> world.spawn(1, Rank::new),
            () -> world.destroy(entity),
            () -> world.isAlive(entity),
            () -> world.set(entity, new Rank(1)),
            () -> world.remove(entity, Rank.class),
            () -> world.has(entity, Rank.class),
            () -> world.get(entity, Rank.class),
            () -> world.components(Rank.class),
            () -> world.register(Rank.class),
            () -> world.schedule(once(() -> {})),
            () -> world.run(once(() -> {})),
            () -> ids.get(entity),
            () -> ids.has(entity),
            () -> ids.set(entity, new Rank(1)),
            world::tick,
            world::count,
            world::checksum,
            world::explain,
            world::seed,
            world::skippedCommands,
            world::memoryUsed)) {
      assertThatIllegalStateException().isThrownBy(call::run).withMessageContaining("is closed");
    }
  }

  private static Component either(Rank id) {
    return id.value() > 0 ? id : new Frozen();
  }

  @SuppressWarnings("serial")
  private static final class Doubler implements Fn.Each1<Rank, Rank> {
    @Override
    public Rank apply(Rank id) {
      return new Rank(2 * id.value());
    }
  }

  private void assertRefused(Runnable call, String message) {
    long before = world.checksum();
    assertThatThrownBy(call::run).hasMessageContaining(message);
    assertThat(world.checksum()).isEqualTo(before);
    assertThat(world.explain()).isEqualTo("No systems are scheduled.\n");
  }
}
