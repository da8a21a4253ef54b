package dev.furrow.snapshot;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.LIST;

import dev.furrow.Entity;
import dev.furrow.SpawnedAs;
import dev.furrow.World;
import dev.furrow.snapshot.Harbour.Berth;
import dev.furrow.snapshot.Harbour.Crate;
import dev.furrow.snapshot.Harbour.Flag;
import dev.furrow.snapshot.Harbour.Papers;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/**
 * A file of {@link Harbour#stocked} in the first format. Never write it again, nor change these
 * values.
 */
class VersionOneTest {
  @Test
  void loadsAndGoesOnAsItDid() throws IOException {
    try (World world = Harbour.empty(World.builder(), Harbour.TYPES);
        InputStream file = getClass().getResourceAsStream("harbour-1.snapshot")) {
      Snapshots.load(world, requireNonNull(file));

      Entity berthed = world.query(Berth.class).entities().get(0);
      Entity piloted = world.query(Papers.class).entities().get(0);
      Entity laden = world.query(Crate.class).entities().get(0);
      Papers papers = world.get(piloted, Papers.class);
      assertThat(world.get(berthed, Berth.class))
          .isEqualTo(
              new Berth(
                  new Harbour.Spot(Float.NaN, -0.0),
                  true,
                  (byte) -1,
                  (short) 9,
                  'k',
                  1L << 40,
                  Flag.BLUE));
      assertThat(world.get(piloted, Harbour.Pilot.class))
          .isEqualTo(new Harbour.Pilot(berthed, "Ada"));
      assertThat(world.has(piloted, Harbour.Sprite.class)).isFalse();
      assertThat(world.multi(laden, Crate.class))
          .containsExactly(new Crate(5, Flag.RED), new Crate(6, Flag.BLUE));
      assertThat(world.links(Harbour.Tows.class).sources(berthed).stream())
          .containsExactly(laden, piloted);
      assertThat(world.get(laden, SpawnedAs.class).prefab().name()).isEqualTo("Tug");
      assertThat(papers.copy).isSameAs(papers);
      assertThat(papers.stamps)
          .containsExactly(
              "\ud800",
              "é".repeat(70),
              new int[] {1, 2},
              new Harbour.Spot[] {new Harbour.Spot(1, 2)},
              Optional.of('c'));
      assertThat(world.resource(Harbour.Tide.class)).isEqualTo(new Harbour.Tide(1.5));
      assertThat(world.resource(Harbour.Log.class).curios)
          .asInstanceOf(LIST)
          .startsWith(
              Map.of("a", 1L, "b", 2L),
              Set.of(Harbour.Notice.LATE),
              Map.of(1, 2f),
              Harbour.Days.class,
              world,
              new UUID(1, 2))
          .endsWith(papers);
      assertThat(Harbour.run(world, 20)).isEqualTo(-3717836792629971594L);
      assertThat(world.count()).isEqualTo(27);
    }
  }
}
