package dev.furrow.world;

import static dev.furrow.Systems.each;
import static dev.furrow.world.Parts.checkInvariants;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.Link;
import dev.furrow.Name;
import dev.furrow.Prefab;
import dev.furrow.SpawnedAs;
import dev.furrow.World;
import dev.furrow.world.Parts.Frozen;
import dev.furrow.world.Parts.Rank;
import dev.furrow.world.Parts.Target;
import dev.furrow.world.Parts.Velocity;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PrefabsTest {
  static final class Brain implements Component {}

  record Knows() implements Link {}

  private static final Prefab WHEEL = Prefab.of("wheel", new Rank(1), new Name("wheel"));
  private static final Prefab CART =
      Prefab.of("cart", new Rank(2), new Frozen()).child(WHEEL).child(WHEEL, new Name("spare"));

  private final World world = World.create();

  @AfterEach
  void close() {
    checkInvariants(world);
    world.close();
  }

  @Test
  void laterValuesWinAndAVariantIsOfItsBasesType() {
    Prefab racer = CART.variant("racer", new Rank(3), new Velocity(1, 1)).without(Frozen.class);
    Entity cart = world.spawn(CART);
    Entity fast = world.spawn(racer, new Velocity(9, 9));
    assertThat(world.get(fast, Rank.class)).isEqualTo(new Rank(3));
    assertThat(world.get(fast, Velocity.class)).isEqualTo(new Velocity(9, 9));
    assertThat(world.get(fast, SpawnedAs.class).prefab().name()).isEqualTo("racer");
    assertThat(world.query(Frozen.class)).containsExactly(cart);
    assertThat(world.query().spawnedAs(CART)).containsExactlyInAnyOrder(cart, fast);
    assertThat(world.children(fast))
        .map(e -> world.get(e, Name.class).text())
        .containsExactly("wheel", "spare");
  }

  @Test
  void aMillionEachGetTheirOverrideAndTheirOwnObject() {
    Entities all =
        world.spawn(
            Prefab.of("bee", new Rank(7), new Frozen()).withNew(Brain.class, Brain::new),
            1_000_000,
            Rank::new);
    assertThat(world.get(all.get(999_999), Rank.class)).isEqualTo(new Rank(999_999));
    assertThat(world.get(all.get(5), Brain.class)).isNotSameAs(world.get(all.get(6), Brain.class));
    assertThat(world.query(Frozen.class, Brain.class).count()).isEqualTo(1_000_000);
  }

  @Test
  void failureInAChildLeavesNoEntityAndNoLink() {
    world.spawn(CART);
    long before = world.checksum();
    int[] made = {0};
    Prefab doomed =
        CART.child(
            Prefab.of("driver").withNew(Brain.class, () -> ++made[0] < 1_500 ? new Brain() : null));
    assertThatThrownBy(() -> world.spawn(doomed, 2_000)).hasMessageContaining("Pass a Brain");
    assertThat(world.checksum()).isEqualTo(before);
  }

  @Test
  void prefabThatContainsItselfOrSharesAnObjectIsNamed() {
    assertThatThrownBy(() -> WHEEL.child(CART))
        .hasMessageContaining("Prefab wheel would contain itself");
    assertThatThrownBy(() -> CART.variant("wheel"))
        .hasMessageContaining("Prefab wheel would contain itself");
    assertThatThrownBy(() -> world.spawn(CART.with(new Brain())))
        .hasMessageContaining("In prefab cart, give it with withNew()");
    assertThat(world.count()).isZero();
  }

  @Test
  void findFollowsEveryWayOfChangingAName() {
    Entity entity = world.spawn(new Name("a"));
    assertThat(world.find("a")).contains(entity);
    world.run(each((Name n) -> new Name(n.text() + "b")));
    assertThat(world.find("a")).isEmpty();
    Entity twin = world.spawn(new Name("ab"));
    assertThatThrownBy(() -> world.find("ab"))
        .hasMessageContaining("Several entities are named \"ab\"");
    world.destroy(entity);
    assertThat(world.find("ab")).contains(twin);
  }

  @Test
  void copyPointsWithinItselfAndKeepsWhatPointsOutside() {
    Entity yard = world.spawn();
    Entity cart = world.spawn(CART, new Name("first"));
    Entity spare = world.find(cart, "spare").orElseThrow();
    world.setParent(cart, yard);
    world.set(cart, new Target(spare, 1, (byte) 2));
    world.link(spare, new Knows(), cart);
    world.link(spare, new Knows(), yard);
    world.disable(spare);

    Entity copy = world.copy(cart, new Rank(9));
    Entity copiedSpare = world.find(copy, "spare").orElseThrow();
    assertThat(world.children(yard)).containsExactly(cart, copy);
    assertThat(world.get(copy, Target.class)).isEqualTo(new Target(copiedSpare, 1, (byte) 2));
    assertThat(world.links(Knows.class).targets(copiedSpare)).containsExactly(copy, yard);
    assertThat(world.isEnabled(copiedSpare)).isFalse();
    assertThat(world.get(copy, Rank.class)).isEqualTo(new Rank(9));
    assertThat(world.find("first")).contains(cart);
  }

  @Test
  void handleFromBeforeAClearIsDead() {
    Entities carts = world.spawn(CART, 2_000);
    world.disable(carts.get(0));
    world.clear();
    assertThat(world.count()).isZero();
    world.spawn(CART, 2_000);
    assertThat(carts).noneMatch(world::isAlive);
  }

  @Test
  void aBundleOfNothingSpawnsBareEntitiesInBulk() {
    record Nothing() implements Bundle {}
    try (World world = Parts.world(1)) {
      assertThat(world.spawn(3, _ -> new Nothing())).hasSize(3).allMatch(world::isAlive);
      Parts.checkInvariants(world);
    }
  }

  @Test
  void aCopysOverridesAreForItsRootAlone() {
    try (World world = Parts.world(1)) {
      Entity root = world.spawn(new Rank(1));
      world.setParent(world.spawn(new Rank(2)), root);

      Entity copy = world.copy(root, new Rank(9));

      assertThat(world.get(copy, Rank.class)).isEqualTo(new Rank(9));
      assertThat(world.get(world.children(copy).get(0), Rank.class)).isEqualTo(new Rank(2));
    }
  }

  @Test
  void addingATypeGivesItsDefaultOnlyToThoseThatLackIt() {
    record Fuel(int litres) implements Component {
      Fuel() {
        this(50);
      }
    }
    try (World world = Parts.world(1)) {
      Entity low = world.spawn(new Fuel(3));
      Entity bare = world.spawn();

      assertThat(world.add(low, Fuel.class)).isFalse();
      assertThat(world.add(bare, Fuel.class)).isTrue();
      assertThat(world.get(low, Fuel.class)).isEqualTo(new Fuel(3));
      assertThat(world.get(bare, Fuel.class)).isEqualTo(new Fuel());
    }
  }
}
