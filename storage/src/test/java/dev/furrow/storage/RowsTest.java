package dev.furrow.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Component;
import dev.furrow.Entities;
import dev.furrow.Entity;
import java.time.Month;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowsTest {
  record Inner(short s, float f) {}

  record Mixed(
      byte b, double d, boolean z, long l, char c, int i, Month month, Entity other, Inner inner)
      implements Component {
    static Mixed of(int n) {
      Inner inner = new Inner((short) -n, n % 7 == 0 ? Float.NaN : -0f * n);
      return new Mixed(
          (byte) (n * 37),
          n / 3.0,
          n % 2 == 0,
          Long.MIN_VALUE + n,
          (char) (0xFFFF - n),
          ~n,
          Month.of(1 + n % 12),
          new Entity(-n),
          inner);
    }
  }

  record Extra(int value) implements Component {}

  /** Its accessor hides its field, and the field is what must be stored. */
  record Doubling(int value) implements Component {
    @Override
    public int value() {
      return 2 * value;
    }
  }

  private final Storage storage = new Storage(Long.MAX_VALUE);
  private final Store mixed = storage.catalog().store(Mixed.class);

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7, 8, 9, 15, 16, 17, 255, 256, 257, 1023, 1024, 1025, 2048, 2049})
  void survivorsKeepTheirValuesWhenTheFirstOrLastRowLeaves(int count) {
    Entities all = storage.calls().spawn(count, Mixed::of);
    storage.calls().destroy(all.get(count - 1));
    Invariants.check(storage);
    storage.calls().destroy(all.get(0));
    Invariants.check(storage);
    if (count > 2) {
      storage.calls().set(all.get(1), new Extra(1));
      Invariants.check(storage);
    }

    assertThat(storage.count()).isEqualTo(Math.max(0, count - 2));
    for (int i = 1; i < count - 1; i++) {
      assertThat(mixed.get(all.get(i))).isEqualTo(Mixed.of(i));
    }
  }

  @Test
  void reusedRowShowsNothingOfTheEntityBefore() {
    storage.calls().spawn(40, Mixed::of).forEach(storage.calls()::destroy);
    Mixed blank =
        new Mixed(
            (byte) 0, 0, false, 0, '\0', 0, Month.JANUARY, Entity.NONE, new Inner((short) 0, 0));
    assertThat(mixed.get(storage.calls().spawn(blank))).isEqualTo(blank);
  }

  @Test
  void wideComponentTakesEveryPathThatANarrowOneDoes() {
    record Wide(Mixed a, Mixed b, Mixed c) implements Component {}
    Store wide = storage.catalog().store(Wide.class);
    IntFunction<Wide> value = n -> new Wide(Mixed.of(n), Mixed.of(n + 1), Mixed.of(n + 2));
    List<Entity> all = new ArrayList<>();
    storage.calls().spawn(1500, value).forEach(all::add);
    all.add(storage.calls().spawn(value.apply(1500)));
    all.add(storage.calls().spawn(new Extra(0), value.apply(1501)));
    all.add(storage.calls().spawn());
    storage.calls().set(all.getLast(), value.apply(1502));
    all.subList(0, 300).forEach(storage.calls()::destroy);
    storage.calls().set(all.get(300), new Extra(1));

    Invariants.check(storage);
    for (int i = 300; i < all.size(); i++) {
      assertThat(wide.get(all.get(i))).isEqualTo(value.apply(i));
    }
  }

  @Test
  void overriddenAccessorDoesNotChangeWhatIsStored() {
    Entity entity = storage.calls().spawn(new Doubling(21));
    assertThat(storage.catalog().store(Doubling.class).get(entity)).isEqualTo(new Doubling(21));
  }

  @Test
  void everyWayOfWritingStampsTheBlock() {
    Entities all = storage.calls().spawn(10, Mixed::of);
    TableChunk chunk = storage.chunks.at(storage.index.locate(all.get(0).bits()));
    for (Runnable write :
        List.<Runnable>of(
            () -> mixed.set(all.get(0), Mixed.of(1)),
            () -> storage.calls().set(all.get(0), Mixed.of(2)),
            () -> storage.calls().set(all.get(1), new Extra(1)),
            () -> storage.calls().remove(all.get(1), Extra.class),
            () -> {
              storage.calls().destroy(all.get(2));
              storage.settle();
            },
            () -> storage.calls().spawn(Mixed.of(3)),
            () -> storage.calls().spawn(2, Mixed::of))) {
      storage.advanceClock();
      assertThat(mixed.get(all.get(0))).isNotNull();
      assertThat(mixed.lastWritten(chunk)).isLessThan(storage.clock());
      write.run();
      assertThat(mixed.lastWritten(chunk)).isEqualTo(storage.clock());
    }
  }

  @Test
  void invariantCheckerNoticesAnIndexThatPointsElsewhere() {
    Entities all = storage.calls().spawn(2, Mixed::of);
    storage.index.relocate((int) all.get(0).bits(), storage.index.locate(all.get(1).bits()));
    assertThatThrownBy(() -> Invariants.check(storage)).hasMessageContaining("index points at");
  }
}
