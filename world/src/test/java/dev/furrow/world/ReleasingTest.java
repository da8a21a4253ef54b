package dev.furrow.world;

import static dev.furrow.Systems.each;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.SystemException;
import dev.furrow.World;
import dev.furrow.world.Parts.Rank;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Observers hear once of each object that a world lets go, by whatever means. */
class ReleasingTest {
  record Door(String key, int uses) implements Component {}

  static final class Pipe implements Component {
    final int number;

    Pipe(int number) {
      this.number = number;
    }
  }

  private final World world = World.builder().threads(2).build();
  private final List<Object> released = new ArrayList<>();

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void closingTellsOfEachEntityOnceAndDropsTheCommands() {
    world.onDestroy((entity, commands) -> {
      released.add(world.get(entity, Rank.class));
      commands.destroy(entity);
    });
    world.onRemove(Door.class, (_, door, _) -> released.add(door.key()));
    world.spawn(new Rank(1), new Door("brass", 0));
    world.disable(world.spawn(new Rank(2), new Door("iron", 0)));

    world.close();
    world.close();

    assertThat(released).containsExactly(new Rank(1), "brass", new Rank(2), "iron");
  }

  @Test
  void observerThatThrowsStopsNeitherTheOthersNorTheClosing() {
    world.onRemove(Pipe.class, (_, pipe, _) -> released.add(1 / pipe.number));
    world.spawn(2, Pipe::new);

    assertThatThrownBy(world::close).isInstanceOf(SystemException.class);

    assertThat(released).containsExactly(1);
    assertThatThrownBy(world::count).hasMessageContaining("closed");
  }

  @Test
  void objectsThatResultsReplaceAreToldInOrderEvenBetweenTwoSystems() {
    world.onReplace(Pipe.class, (_, pipe, _) -> released.add(pipe.number));
    world.spawn(3_000, Pipe::new);
    world.schedule(each((Pipe pipe) -> pipe.number % 2_000 == 0 ? new Pipe(-1) : pipe));
    world.schedule(each((Pipe pipe) -> pipe.number < 0 ? new Pipe(7) : pipe));

    world.tick();

    assertThat(released).containsExactly(0, 2_000, -1, -1);
  }

  @Test
  void resultThatKeepsItsObjectsTellsNothing() {
    world.onReplace(Door.class, (_, door, _) -> released.add(door));
    world.spawn(new Door("brass", 0));

    world.run(each((Door door) -> new Door(door.key(), door.uses() + 1)));
    world.run(each((Door door) -> new Door("iron", door.uses() + 1)));

    assertThat(released).containsExactly(new Door("brass", 1));
  }

  @Test
  void resultsAndDirectCallsInOneSystemTellOfEachObjectOnce() {
    world.onReplace(Pipe.class, (_, pipe, _) -> released.add(pipe.number));
    Entity first = world.spawn(new Pipe(1));
    world.spawn(new Pipe(2));

    world.run(
        each((Pipe pipe) -> {
          world.set(first, new Pipe(pipe.number * 10));
          return new Pipe(pipe.number * 100);
        }));

    assertThat(released).containsExactly(1, 10, 100, 2);
    assertThat(world.get(first, Pipe.class).number).isEqualTo(20);
  }

  @Test
  void systemThatFailsStillTellsOfWhatItReplaced() {
    world.onReplace(Pipe.class, (_, pipe, _) -> released.add(pipe.number));
    world.spawn(2, i -> new Pipe(1 - i));

    assertThatThrownBy(() -> world.run(each((Pipe pipe) -> new Pipe(5 / pipe.number))))
        .isInstanceOf(SystemException.class);

    assertThat(released).containsExactly(1);
  }
}
