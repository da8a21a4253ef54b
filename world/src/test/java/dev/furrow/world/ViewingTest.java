package dev.furrow.world;

import static dev.furrow.Systems.once;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Component;
import dev.furrow.Edit;
import dev.furrow.Entity;
import dev.furrow.SystemSpec;
import dev.furrow.World;
import dev.furrow.spi.Host;
import dev.furrow.spi.view.Viewing;
import dev.furrow.spi.view.WorldView;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class ViewingTest {
  private record Count(int value) implements Component {}

  @Test
  void aChangeWaitsForAReaderAndAReadDoesNot() throws Exception {
    try (World world = World.create()) {
      Entity entity = world.spawn(new Count(1));
      Semaphore leave = new Semaphore(0);
      Thread reader =
          Thread.ofPlatform()
              .start(() -> Viewing.of(world).tryRead(_ -> leave.acquireUninterruptibly()));
      while (!leave.hasQueuedThreads()) {
        Thread.onSpinWait();
      }
      FutureTask<Boolean> change = new FutureTask<>(() -> world.destroy(entity));
      Thread changer = Thread.ofPlatform().start(change);
      while (changer.getState() != Thread.State.BLOCKED && !change.isDone()) {
        Thread.onSpinWait();
      }

      assertThat(world.get(entity, Count.class)).isEqualTo(new Count(1));
      leave.release();
      assertThat(change.get()).isTrue();
      reader.join();
    }
  }

  @Test
  void aReaderCannotChangeTheWorld() {
    try (World world = World.create()) {
      assertThatThrownBy(() -> Viewing.of(world).tryRead(_ -> world.spawn()))
          .hasMessageContaining("can only read");
      assertThat(world.isAlive(world.spawn())).isTrue();
    }
  }

  @Test
  void aClosedWorldIsNotRead() {
    World world = World.create();
    Viewing viewing = Viewing.of(world);
    world.close();

    assertThat(viewing.tryRead(WorldView::tables)).isFalse();
  }

  /** Holds and edits let go of the lease part way, which is where a reader could slip in. */
  @Test
  void aReaderThatKeepsTryingNeverGetsInsideACallOrMakesOneFail() {
    try (World world = World.builder().threads(1).build()) {
      Entity entity = world.spawn(new Count(0));
      SystemSpec twice =
          once((Edit edit) -> {
            edit.set(entity, new Count(edit.get(entity, Count.class).value() + 1));
            edit.set(entity, new Count(edit.get(entity, Count.class).value() + 1));
          });
      world.schedule(twice);
      Viewing viewing = Viewing.of(world);
      AtomicBoolean done = new AtomicBoolean();
      CompletableFuture<Void> reader =
          CompletableFuture.runAsync(
              () -> {
                while (!done.get()) {
                  viewing.tryRead(
                      _ -> assertThat(world.get(entity, Count.class).value() % 2).isZero());
                }
              },
              task -> Thread.ofPlatform().daemon().start(task));
      try {
        for (int i = 0; i < 20_000; i++) {
          world.tick();
          try (var _ = Host.of(world).hold()) {
            Host.of(world).edit().set(entity, new Count(1));
            Host.of(world).edit().set(entity, new Count(0));
          }
        }
      } finally {
        done.set(true);
      }
      reader.join();
    }
  }
}
