package dev.furrow.world;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.once;
import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.Component;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.World;
import dev.furrow.world.Parts.Rank;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class MemoryTest {
  @Test
  void memoryGoesBackWhenTenMillionEntitiesDie() {
    try (World world = World.create()) {
      Entities all = world.spawn(10_000_000, Rank::new);
      assertThat(world.memoryUsed()).isBetween(40_000_000L, 45_000_000L);
      all.forEach(world::destroy);
      assertThat(world.memoryUsed()).isLessThanOrEqualTo(4L << 20);
      Parts.checkInvariants(world);
    }
  }

  @Test
  void tenThousandWorldsLeaveNoThreads() throws InterruptedException {
    Set<Thread> used = ConcurrentHashMap.newKeySet();
    CyclicBarrier meeting = new CyclicBarrier(2);
    for (int i = 0; i < 10_000; i++) {
      try (World world = Parts.world(2)) {
        Entity entity = world.spawn(new Rank(i));
        world.schedule(each((Rank id) -> new Rank(id.value() + 1)));
        for (int system = 0; i % 100 == 0 && system < 2; system++) {
          world.schedule(
              once(
                      () -> {
                        used.add(Thread.currentThread());
                        meeting.await(30, TimeUnit.SECONDS);
                      })
                  .parallel());
        }
        world.tick();
        assertThat(world.get(entity, Rank.class)).isEqualTo(new Rank(i + 1));
      }
    }
    used.remove(Thread.currentThread());
    assertThat(used).hasSize(100);
    for (Thread worker : used) {
      worker.join(30_000);
      assertThat(worker.isAlive()).isFalse();
    }
  }

  @Test
  void collectorEndsTheThreadsOfAWorldThatNobodyClosed() throws InterruptedException {
    ForkJoinPool pool = poolOfAnAbandonedWorld();
    for (int attempt = 0; attempt < 50 && !pool.isTerminated(); attempt++) {
      System.gc();
      var _ = pool.awaitTermination(200, TimeUnit.MILLISECONDS);
    }
    assertThat(pool.isTerminated()).isTrue();
  }

  private static ForkJoinPool poolOfAnAbandonedWorld() {
    Set<ForkJoinPool> pools = Collections.synchronizedSet(new HashSet<>());
    CyclicBarrier meeting = new CyclicBarrier(2);
    World world = Parts.world(2);
    for (int system = 0; system < 2; system++) {
      world.schedule(
          once(
                  () -> {
                    pools.add(ForkJoinTask.getPool());
                    meeting.await(30, TimeUnit.SECONDS);
                  })
              .parallel());
    }
    world.tick();
    pools.remove(ForkJoinTask.getPool()); // the caller's, if it has one
    return pools.iterator().next();
  }

  @Test
  void archetypeWithOneEntityStaysSmall() {
    record A() implements Component {}
    record B() implements Component {}
    record C() implements Component {}
    record D() implements Component {}
    record E() implements Component {}
    record F() implements Component {}
    record G() implements Component {}
    record H() implements Component {}
    List<Component> tags =
        List.of(new A(), new B(), new C(), new D(), new E(), new F(), new G(), new H());
    try (World world = World.create()) {
      for (int bits = 0; bits < 256; bits++) {
        Entity entity = world.spawn(Parts.mover(bits));
        for (int tag = 0; tag < 8; tag++) {
          if ((bits >> tag & 1) != 0) {
            world.set(entity, tags.get(tag));
          }
        }
      }
      assertThat(world.memoryUsed()).isLessThanOrEqualTo(256 * 512);
    }
  }
}
