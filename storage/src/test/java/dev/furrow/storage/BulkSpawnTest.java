package dev.furrow.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.LimitException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BulkSpawnTest {
  /** So many get a loop of their own. */
  private static final int OWN_LOOP = 21_000;

  record Id(int value) implements Component {}

  record Link(Entity target) implements Component {}

  record Both(Id id, Link link) implements Bundle {}

  private static Bundle mixed(int i) {
    return i % 700 < 690 || i % 2 == 0 ? new Id(i) : new Both(new Id(i), new Link(Entity.NONE));
  }

  /** Returns a storage with living entities and free slots. */
  private static Storage used(long limit) {
    Storage storage = new Storage(limit);
    Entities first = storage.calls().spawn(50, BulkSpawnTest::mixed);
    IntStream.of(7, 3, 49, 20).forEach(i -> storage.calls().destroy(first.get(i)));
    return storage;
  }

  @ParameterizedTest
  @ValueSource(ints = {3000, OWN_LOOP})
  void givesWhatSpawningOneAtATimeGives(int count) {
    Storage bulk = used(Long.MAX_VALUE);
    Storage single = used(Long.MAX_VALUE);
    List<Integer> calls = new ArrayList<>();
    Entities spawned =
        bulk.calls()
            .spawn(
                count,
                i -> {
                  calls.add(i);
                  return mixed(i);
                });

    assertThat(calls).isEqualTo(IntStream.range(0, count).boxed().toList());
    assertThat(spawned)
        .containsExactlyElementsOf(
            calls.stream().map(i -> single.calls().spawn(mixed(i))).toList());
    assertThat(bulk.checksum()).isEqualTo(single.checksum());
    Invariants.check(bulk);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 3, 4, 5, 691, 978, 1024, 2999})
  void failureAtAnyIndexLeavesTheWorldAsItWas(int at) {
    Both broken = new Both(new Id(0), new Link(null));
    assertUndone(
        i -> i == at ? new Id(Integer.parseInt("x" + i)) : mixed(i),
        NumberFormatException.class,
        "x" + at);
    assertUndone(
        i -> i == at ? null : mixed(i), NullPointerException.class, "null for index " + at);
    assertUndone(i -> i == at ? broken : mixed(i), NullPointerException.class, "Both.link.target");
  }

  @Test
  void handlesAreRightWhetherOrNotTheyAreEvenlySpaced() {
    Storage storage = new Storage(Long.MAX_VALUE);
    Store ids = storage.catalog().store(Id.class);
    for (int count : new int[] {0, 1, 2, 3000, 3000, 2000, 3500, 3500}) {
      Entities spawned = storage.calls().spawn(count, Id::new);
      assertThat(spawned).hasSize(count);
      for (int i = 0; i < count; i++) {
        assertThat(ids.get(spawned.get(i))).isEqualTo(new Id(i));
      }
      assertThatThrownBy(() -> spawned.get(count)).isInstanceOf(IndexOutOfBoundsException.class);
      spawned.forEach(storage.calls()::destroy);
    }
  }

  @Test
  void passingTheMemoryLimitPartWayLeavesTheWorldAsItWas() {
    Storage storage = used(200_000);
    long before = storage.checksum();
    assertThatThrownBy(() -> storage.calls().spawn(100_000, Id::new))
        .isInstanceOf(LimitException.class)
        .hasMessageContainingAll("limit=200000 B", "memoryLimit()");

    assertThat(storage.checksum()).isEqualTo(before);
    assertThat(storage.index.capacity()).isLessThan(100);
    Invariants.check(storage);
    assertThat(storage.calls().spawn(10_000, Id::new)).hasSize(10_000);
  }

  @Test
  void countPastTheLimitIsRefusedBeforeTheFirstCall() {
    Storage storage = used(Long.MAX_VALUE);
    assertThatThrownBy(() -> storage.calls().spawn(Integer.MAX_VALUE, i -> new Id(1 / i)))
        .isInstanceOf(LimitException.class)
        .hasMessageContaining("at most 1073741824 entities");
  }

  @Test
  void functionMayReadTheWorldButNotChangeIt() {
    Storage storage = used(Long.MAX_VALUE);
    Entity source = storage.calls().spawn(new Id(77));
    Store ids = storage.catalog().store(Id.class);
    Entities copies = storage.calls().spawn(2000, _ -> ids.get(source));
    assertThat(ids.get(copies.get(1999))).isEqualTo(new Id(77));

    long before = storage.count();
    assertThat(storage.calls().spawn(40, _ -> new Id((int) storage.count())))
        .allMatch(entity -> ids.get(entity).equals(new Id((int) before)));

    assertThatThrownBy(() -> storage.calls().spawn(2, _ -> new Link(storage.calls().spawn())))
        .hasMessageContaining("can only read the world");
  }

  private static void assertUndone(IntFunction<Bundle> source, Class<?> failure, String message) {
    Storage storage = used(Long.MAX_VALUE);
    Storage untouched = used(Long.MAX_VALUE);
    for (int count : new int[] {3000, OWN_LOOP}) {
      assertThatThrownBy(() -> storage.calls().spawn(count, source))
          .isInstanceOf(failure)
          .hasMessageContaining(message);
    }

    Invariants.check(storage);
    assertThat(storage.checksum()).isEqualTo(untouched.checksum());
    assertThat(storage.calls().spawn(10, Id::new))
        .containsExactlyElementsOf(untouched.calls().spawn(10, Id::new));
  }
}
