package dev.furrow.world;

import static dev.furrow.Systems.once;
import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.Commands;
import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.EventReader;
import dev.furrow.MultiComponent;
import dev.furrow.World;
import dev.furrow.world.Parts.Rank;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A world that lives on holds nothing that has done its job. */
class ForgettingTest {
  record Parcel(Object contents) {}

  record Bag(Object contents) implements Component {}

  private final World world = Parts.world(1);
  private final List<WeakReference<Object>> given = new ArrayList<>();

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void eventsThatHaveBeenRead() {
    int[] read = {0};
    world.schedule(
        once((EventReader<Parcel> parcels) -> read[0] += parcels.size()).typed(Parcel.class));
    world.send(new Parcel(payload()));
    for (int i = 0; i < 3; i++) {
      world.tick();
    }

    assertThat(read).containsExactly(1);
    assertAllCollected();
  }

  @Test
  void commandsThatHaveBeenApplied() {
    Entity entity = world.spawn(new Rank(0));
    world.run(
        once((Commands commands) -> {
          Object inCallback = payload();
          Object inEdit = payload();
          commands.set(entity, new Bag(payload()));
          commands.remove(entity, Bag.class);
          commands.spawnThen(new Rank(1), (_, _) -> assertThat(inCallback).isNotNull());
          commands.edit(_ -> assertThat(inEdit).isNotNull());
        }));

    assertThat(world.count()).isEqualTo(2);
    assertAllCollected();
  }

  @Test
  void listsThatHaveBeenReplaced() {
    record Stop(long place) implements MultiComponent {}
    Entity entity = world.spawn(new Stop(0));
    Runnable round =
        () -> {
          world.set(entity, new Stop(1), new Stop(2));
          world.destroy(world.spawn(new Stop(1), new Stop(2)));
        };
    round.run();
    long settled = world.memoryUsed();

    for (int i = 0; i < 20_000; i++) {
      round.run();
    }

    assertThat(world.memoryUsed()).isEqualTo(settled);
  }

  private Object payload() {
    Object payload = new Object();
    given.add(new WeakReference<>(payload));
    return payload;
  }

  private void assertAllCollected() {
    System.gc();
    assertThat(given).isNotEmpty().allMatch(reference -> reference.refersTo(null));
  }
}
