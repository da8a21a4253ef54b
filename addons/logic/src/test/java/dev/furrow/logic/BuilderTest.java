package dev.furrow.logic;

import static dev.furrow.Systems.visit;
import static dev.furrow.logic.Fixtures.NOTHING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Commands;
import dev.furrow.Entities;
import dev.furrow.Prefab;
import dev.furrow.logic.Fixtures.Drift;
import dev.furrow.logic.Fixtures.First;
import dev.furrow.logic.Fixtures.Health;
import dev.furrow.logic.Fixtures.Position;
import dev.furrow.logic.Fixtures.Second;
import dev.furrow.logic.Fixtures.Team;
import java.util.List;
import org.junit.jupiter.api.Test;

class BuilderTest extends InWorld {
  private static final Prefab TURRET = Prefab.of("turret", new Position(9));
  private static final Prefab TANK =
      Prefab.of("tank", new Health(50), new Position(1)).child(TURRET);

  @Test
  void builderAddsToItsPrefabForEachEntity() {
    Entities tanks =
        logics.spawn(
            2_000,
            Builder.of(TANK, draft -> draft.set(new Position(draft.index())).add(new Drift())));

    world.tick();

    Actor last = logics.actor(tanks.get(1_999));
    assertThat(last.get(Position.class)).isEqualTo(new Position(2_000));
    assertThat(last.get(Health.class)).isEqualTo(new Health(50));
    assertThat(world.children(last.entity())).hasSize(1);
    assertThat(world.query().spawnedAs(TANK).count()).isEqualTo(2_000);
    assertThat(world.query().spawnedAs(TURRET).count()).isEqualTo(2_000);
  }

  @Test
  void buildersComposeAndTheLaterWins() {
    Builder base =
        Builder.of(
            TANK, draft -> draft.set(new Health(1)).add(new First(say("base"))).addTag(Team.RED));
    Builder boss =
        base.then(draft ->
            draft
                .from(Prefab.of("boss", new Position(5), new Health(99)))
                .add(new Second(say("boss")))
                .addTag(Team.RED));

    Actor actor = logics.spawn(boss);
    world.tick();

    assertThat(log).containsExactly("base", "boss");
    assertThat(List.of(actor.get(Health.class), actor.get(Position.class)))
        .containsExactly(new Health(1), new Position(5));
    assertThat(actor.tagCount(Team.RED)).isEqualTo(2);
    assertThat(world.children(actor.entity())).hasSize(1);
  }

  @Test
  void builderThatThrowsAtAnyIndexLeavesTheWorldAsItWas() {
    world.destroy(world.spawn());
    world.onAdd(Health.class, (_, _, _) -> log.add("observed"));
    long before = world.checksum();
    for (int failing : new int[] {0, 1, 16, 1_024, 1_499}) {
      Builder builder =
          Builder.of(
              TANK,
              draft -> {
                draft.add(traced(new First(NOTHING), "a"));
                if (draft.index() == failing) {
                  throw new IllegalStateException("no");
                }
              });

      assertThatThrownBy(() -> logics.spawn(1_500, builder)).hasMessage("no");

      assertThat(world.checksum()).isEqualTo(before);
    }
    world.tick();
    assertThat(log).isEmpty();
  }

  @Test
  void builderCannotChangeTheWorldOrKeepItsDraft() {
    Actor other = spawn();
    Draft[] kept = new Draft[1];

    assertThatThrownBy(() ->
            logics.spawn(draft -> {
              kept[0] = draft;
              other.addTag(Team.RED);
            }))
        .hasMessageContaining("can only read");

    assertThatThrownBy(() -> kept[0].add(new Drift())).hasMessageContaining("kept after");
    assertThat(other.tags()).isEmpty();
  }

  @Test
  void parallelSystemSpawnsThroughCommands() {
    world.spawn(3, i -> new Health(i));
    world.schedule(
        visit((Health h, Commands commands) ->
                Logics.spawn(
                    commands, draft -> draft.set(new Position(h.points())).add(new Drift())))
            .requireParallel());

    world.tick();
    world.tick();

    assertThat(
            world.query(Position.class).stream()
                .map(entity -> world.get(entity, Position.class).x()))
        .containsExactly(1f, 2f, 3f, 0f, 1f, 2f);
  }
}
