package dev.furrow.world;

import static dev.furrow.Systems.chunks;
import static dev.furrow.Systems.each;
import static dev.furrow.Systems.visit;
import static dev.furrow.world.Parts.checkInvariants;
import static dev.furrow.world.Parts.inStorageOrder;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Commands;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.World;
import dev.furrow.world.Parts.Frozen;
import dev.furrow.world.Parts.Position;
import dev.furrow.world.Parts.Rank;
import dev.furrow.world.Parts.Velocity;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DisablingTest {
  private final World world = Parts.world(2);

  @AfterEach
  void close() {
    checkInvariants(world);
    world.close();
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 500})
  void vectorLoopSkipsDisabledRowsAndNothingMoves(int every) {
    Entities all = world.spawn(2_500, Parts::mover);
    world.schedule(
        each((Position p, Velocity v) -> new Position(p.x() + v.y(), 0)).requireVector());
    for (int i = 0; i < all.size(); i++) {
      if (i % every != 0) {
        world.disable(all.get(i), Velocity.class);
      }
    }
    world.tick();
    for (int i = 0; i < all.size(); i++) {
      assertThat(world.get(all.get(i), Position.class).x())
          .isEqualTo(i % every == 0 ? i + 0.5f : i);
    }
    assertThat(inStorageOrder(world)).containsExactlyElementsOf(all);
  }

  @Test
  void scheduledWithoutStartsToMatchOnceItsTypeIsDisabled() {
    Entity entity = world.spawn(new Rank(0), new Frozen());
    world.schedule(each((Rank r) -> new Rank(r.value() + 1)).without(Frozen.class));
    world.tick();
    world.run(visit((Entity e, Commands commands) -> commands.disable(e, Frozen.class)));
    world.tick();
    assertThat(world.get(entity, Rank.class)).isEqualTo(new Rank(1));
  }

  @Test
  void bitsFollowTheirEntityAndNeverReachTheNextInTheRow() {
    Entities all = world.spawn(3, Parts::mover);
    world.disable(all.get(2));
    world.disable(all.get(0), Rank.class);
    world.destroy(all.get(0));
    world.set(all.get(2), new Frozen());
    Entity next = world.spawn(Parts.mover(9));
    assertThat(world.query(Rank.class)).containsExactlyInAnyOrder(all.get(1), next);
    assertThat(world.isEnabled(all.get(2))).isFalse();
    assertThat(world.query().includeDisabled().count()).isEqualTo(3);
  }

  @Test
  void chunksAreGivenStretchesOfEnabledRows() {
    Entities all = world.spawn(6, Rank::new);
    world.disable(all.get(2));
    List<String> seen = new ArrayList<>();
    world.run(
        chunks(c ->
                seen.add(c.entity(0) + " " + c.ints(Rank.class, "value").get(0) + " " + c.size()))
            .reads(Rank.class));
    assertThat(seen).containsExactly("0v1 0 2", "3v1 3 3");
  }

  @Test
  void checksumCountsWhatIsDisabledAndNotWhatOnceWas() {
    Entity entity = world.spawn(new Rank(1));
    long enabled = world.checksum();
    world.disable(entity, Rank.class);
    assertThat(world.checksum()).isNotEqualTo(enabled);
    world.enable(entity, Rank.class);
    assertThat(world.checksum()).isEqualTo(enabled);
  }

  @Test
  void disablingWhatIsNotThereIsNamed() {
    Entity entity = world.spawn(new Rank(1));
    assertThatThrownBy(() -> world.disable(entity, Frozen.class))
        .hasMessageContaining("0v1 has no Frozen");
    world.destroy(entity);
    assertThatThrownBy(() -> world.disable(entity))
        .hasMessageContaining("Cannot disable entity 0v1");
  }
}
