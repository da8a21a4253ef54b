package dev.furrow.world;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.once;
import static dev.furrow.Systems.visit;
import static dev.furrow.world.Parts.checkInvariants;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Bundle;
import dev.furrow.Commands;
import dev.furrow.Component;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.Multi;
import dev.furrow.MultiComponent;
import dev.furrow.Requires;
import dev.furrow.World;
import dev.furrow.world.Parts.Rank;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ComponentKindsTest {
  record Unit(String name, float health, List<Integer> notes) implements Component {}

  static class Sprite implements Component {
    int frame;
  }

  static final class Animated extends Sprite {}

  record Drawn(Rank rank, Sprite sprite) implements Bundle {}

  record Stop(short x, double y) implements MultiComponent {}

  record Bag(List<String> items) implements Component {
    Bag() {
      this(new ArrayList<>());
    }
  }

  @Requires({Bag.class, Stop.class})
  record Trader() implements Component {}

  @Requires({Trader.class, Rank.class})
  record Guild() implements Component {}

  record Fragile(int share) implements Component {
    static int left;

    Fragile() {
      this(6 / --left);
    }
  }

  @Requires(Fragile.class)
  record Needy() implements Component {}

  private final World world = Parts.world(2);

  @AfterEach
  void close() {
    checkInvariants(world);
    world.close();
  }

  @Test
  void recordWithReferencesKeepsThemThroughAVectorLoop() {
    Entities all = world.spawn(2_000, i -> new Unit("u" + i, i, i == 3 ? null : List.of(i)));
    world.destroy(all.get(0));
    world.run(each((Unit u) -> new Unit(u.name(), u.health() + 1, u.notes())).requireVector());
    world.run(each((Unit u) -> new Unit(u.name() + "!", u.health(), u.notes())).requireParallel());
    assertThat(world.get(all.get(1_999), Unit.class))
        .isEqualTo(new Unit("u1999!", 2_000, List.of(1_999)));
    assertThat(world.get(all.get(3), Unit.class)).isEqualTo(new Unit("u3!", 4, null));
  }

  @Test
  void objectIsMatchedAsItsBaseClassAndChangedSerially() {
    Sprite sprite = new Animated();
    Entity entity = world.spawn(new Drawn(new Rank(4), sprite));
    world.schedule(visit((Sprite s, Rank r) -> s.frame += r.value()));
    world.tick();
    assertThat(world.get(entity, Sprite.class)).isSameAs(sprite);
    assertThat(sprite.frame).isEqualTo(4);
    assertThat(world.explain()).contains("is serial: it writes the field Sprite.frame");
  }

  @Test
  void objectCanBeCollectedAfterEveryWayOfLosingIt() {
    List<Consumer<Entity>> ways =
        List.of(
            e -> world.remove(e, Sprite.class),
            e -> world.set(e, new Sprite()),
            e -> world.run(once((Commands commands) -> commands.set(e, new Sprite()))),
            _ -> world.query().remove(Sprite.class),
            _ -> world.clear(),
            world::destroy);
    for (Consumer<Entity> lose : ways) {
      world.spawn(new Sprite());
      Entity entity = world.spawn(new Sprite());
      WeakReference<Sprite> sprite = new WeakReference<>(world.get(entity, Sprite.class));
      lose.accept(entity);
      System.gc();
      assertThat(sprite.get()).as("way %d", ways.indexOf(lose)).isNull();
    }
  }

  @Test
  void listsGrowInParallelAndGiveTheirMemoryBack() {
    Entities all = world.spawn(5_000, i -> new Stop((short) i, 0));
    world.schedule(each(ComponentKindsTest::extend).requireParallel());
    world.query().set(new Rank(0));
    for (int tick = 0; tick < 40; tick++) {
      world.tick();
    }
    Multi<Stop> stops = world.multi(all.get(4_321), Stop.class);
    assertThat(stops).hasSize(41).endsWith(new Stop((short) 4_321, 40));
    checkInvariants(world);
    world.clear();
    assertThat(world.memoryUsed()).isLessThan(1 << 20);
    assertThatThrownBy(stops::size).hasMessageContaining("not alive");
  }

  @Test
  void listThatASystemKeptIsRefusedEvenAfterAFailure() {
    world.spawn(new Stop((short) 1, 1));
    List<Multi<Stop>> kept = new ArrayList<>();
    assertThatThrownBy(() ->
            world.run(
                visit(
                        (Multi<Stop> stops) -> {
                          kept.add(stops);
                          stops.get(1);
                        })
                    .typed(Stop.class)))
        .hasCauseInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> kept.getFirst().clear()).hasMessageContaining("kept after");
  }

  @Test
  void eachEntityGetsItsOwnDefaultsOfWhatIsRequired() {
    Entities all = world.spawn(40, _ -> new Trader());
    world.get(all.get(0), Bag.class).items().add("salt");
    assertThat(world.get(all.get(39), Bag.class).items()).isEmpty();
    assertThat(world.multi(all.get(39), Stop.class)).isEmpty();
    assertThat(world.add(all.get(0), Bag.class)).isFalse();
    assertThat(world.get(all.get(0), Bag.class).items()).containsExactly("salt");
  }

  @Test
  void whatHasNoMeaningIsNamedAndChangesNothing() {
    Entity trader = world.spawn(new Trader());
    world.spawn(new Trader());
    long before = world.checksum();
    assertThatThrownBy(() -> world.set(trader, new Guild()))
        .hasMessageContaining("Guild requires Rank, which has no default");
    assertThatThrownBy(() -> world.add(trader, Rank.class))
        .hasMessageContaining("Rank has no default");
    assertThatThrownBy(() -> world.remove(trader, Bag.class))
        .hasMessageContaining("its Trader requires it");
    assertThatThrownBy(() -> world.query().remove(Bag.class))
        .hasMessageContaining("its Trader requires it");
    assertThatThrownBy(() -> world.get(trader, Stop.class)).hasMessageContaining("Use multi()");
    assertThatThrownBy(() -> world.query().set(new Sprite()))
        .hasMessageContaining("several entities would share");
    assertThatThrownBy(() -> world.spawn(new Drawn(new Rank(1), null)))
        .hasMessageContaining("Drawn.sprite is null");
    assertThatThrownBy(() -> world.run(visit((Multi<Stop> _) -> {})))
        .hasMessageContaining("typed(T.class)");
    assertThat(world.checksum()).isEqualTo(before);
  }

  @Test
  void defaultThatThrowsPartWayThroughAQueryChangesNothing() {
    world.spawn(5, Rank::new);
    long before = world.checksum();
    Fragile.left = 3;
    assertThatThrownBy(() -> world.query().set(new Needy()))
        .isInstanceOf(ArithmeticException.class);
    assertThat(world.checksum()).isEqualTo(before);
  }

  @Test
  void objectThatIsSetAgainIsNotReplaced() {
    List<Sprite> replaced = new ArrayList<>();
    world.onReplace(Sprite.class, (_, old, _) -> replaced.add(old));
    Sprite sprite = new Sprite();
    Entity entity = world.spawn(sprite);
    world.set(entity, sprite);
    world.set(entity, new Sprite());
    assertThat(replaced).containsExactly(sprite);
  }

  @Test
  void objectThatIsSetOrReturnedCountsAsChanged() {
    Sprite sprite = new Sprite();
    Entity entity = world.spawn(sprite);
    int[] changes = {0};
    world.schedule(visit((Sprite _) -> changes[0]++).changed(Sprite.class));
    world.tick();
    world.set(entity, sprite);
    world.tick();
    world.run(each((Sprite same) -> same));
    world.tick();
    world.tick();
    assertThat(changes).containsExactly(3);
  }

  @Test
  void listAsTextCallsUsersCodeSoIsSerial() {
    world.schedule(
        each((Multi<Stop> stops) -> new Rank(stops.toString().length())).typed(Stop.class));
    assertThat(world.explain()).contains("is serial");
  }

  private static Rank extend(Multi<Stop> stops) {
    stops.add(new Stop(stops.get(0).x(), stops.size()));
    return new Rank(stops.size());
  }
}
