package dev.furrow.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.furrow.Component;
import dev.furrow.Entities;
import dev.furrow.Entity;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class HandlesTest {
  record Health(int points) implements Component {}

  record Tag() implements Component {}

  private final Storage storage = new Storage(Long.MAX_VALUE);
  private final Store healths = storage.catalog().store(Health.class);

  @Test
  void staleHandleDoesNotReachTheEntityThatReusedItsSlot() {
    Entity stale = storage.calls().spawn(new Health(1));
    storage.calls().destroy(stale);
    Entity fresh = storage.calls().spawn(new Health(2));

    assertThat((int) fresh.bits()).isEqualTo((int) stale.bits());
    assertDead(stale);
    assertThat(healths.get(fresh)).isEqualTo(new Health(2));
    assertThat(storage.count()).isEqualTo(1);
  }

  @Test
  void handlesThatWereNeverGivenOutAreDead() {
    assertDead(Entity.NONE);
    storage.calls().spawn(new Health(1));
    Entity gone = storage.calls().spawn(new Health(2));
    storage.calls().destroy(gone);

    long nextGeneration = gone.bits() + (1L << 32);
    for (long bits : new long[] {0, -1, 5, nextGeneration, 1L << 32 | 5, 1L << 32 | 1L << 31}) {
      assertDead(new Entity(bits));
    }
  }

  @Test
  void slotRetiresWhenItsGenerationsRunOut() {
    Storage old = new Storage(Long.MAX_VALUE, -3);
    List<Entity> issued = new ArrayList<>();
    for (int i = 0; i < 7; i++) {
      issued.add(old.calls().spawn(new Health(i)));
      assertThat(issued).filteredOn(old::isAlive).containsExactly(issued.getLast());
      old.calls().destroy(issued.getLast());
      Invariants.check(old);
    }
    assertThat(issued).extracting(e -> (int) e.bits()).containsExactly(0, 0, 0, 1, 1, 1, 2);
    assertThat(old.isAlive(Entity.NONE)).isFalse();
  }

  @Test
  void largeIndexIsDroppedWhenEmptyAndItsHandlesStayDead() {
    Entity early = storage.calls().spawn();
    storage.calls().destroy(early);
    Entities many = storage.calls().spawn(EntityIndex.SLOTS_WORTH_DROPPING + 1, _ -> new Tag());
    many.forEach(storage.calls()::destroy);
    assertThat(storage.index.size()).isZero();

    storage.calls().spawn(100, Health::new);
    assertDead(early);
    assertDead(many.get(0));
    assertDead(many.get(1));
    Invariants.check(storage);
  }

  private void assertDead(Entity entity) {
    long before = storage.checksum();
    assertThat(storage.isAlive(entity)).isFalse();
    assertThat(healths.has(entity)).isFalse();
    assertThat(storage.calls().remove(entity, Health.class)).isFalse();
    assertThat(storage.calls().destroy(entity)).isFalse();
    for (Runnable call :
        List.<Runnable>of(
            () -> healths.get(entity),
            () -> healths.set(entity, new Health(9)),
            () -> storage.calls().set(entity, new Health(9)))) {
      assertThatIllegalArgumentException()
          .isThrownBy(call::run)
          .withMessageContainingAll(entity.toString(), "Health", "isAlive()");
    }
    assertThat(storage.checksum()).isEqualTo(before);
  }
}
