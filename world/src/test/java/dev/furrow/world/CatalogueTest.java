package dev.furrow.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Component;
import dev.furrow.Name;
import dev.furrow.Prefab;
import dev.furrow.Requires;
import dev.furrow.World;
import dev.furrow.world.Parts.Frozen;
import dev.furrow.world.Parts.Mover;
import dev.furrow.world.Parts.Position;
import dev.furrow.world.Parts.Rank;
import dev.furrow.world.Parts.Velocity;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class CatalogueTest {
  record Rang(int times) {}

  record Knocked() {}

  @Requires(Frozen.class)
  record Ice() implements Component {}

  record Loop(Loop next) implements Component {}

  private final World world = World.create();

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void listsWhatWasRegisteredOrUsedByName() {
    world.register(Mover.class, Rang.class, Ice.class);
    world.send(new Knocked());
    world.spawn(new Rank(1), new Name("a"));

    assertThat(world.catalogue().types())
        .containsExactly(
            Name.class,
            Ice.class,
            Knocked.class,
            Rang.class,
            Frozen.class,
            Position.class,
            Rank.class,
            Velocity.class);
  }

  @Test
  void typeThatCannotBeStoredEntersNone() {
    assertThatThrownBy(() -> world.register(Rank.class, Loop.class))
        .hasMessageContaining("contains itself");
    assertThat(world.catalogue().types()).isEmpty();
  }

  @Test
  void nameHasOnePrefab() {
    Prefab wolf = Prefab.of("Wolf").child(Prefab.of("Tail", new Rank(1)));
    world.register(wolf);
    world.register(wolf);

    assertThatThrownBy(() -> world.register(Prefab.of("Wolf")))
        .hasMessageContaining("a different prefab named Wolf");
    assertThat(world.catalogue().prefabs()).containsExactly(wolf);
    assertThat(world.catalogue().types()).contains(Rank.class);
  }
}
