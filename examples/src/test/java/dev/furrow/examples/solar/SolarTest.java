package dev.furrow.examples.solar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.furrow.Entity;
import dev.furrow.Name;
import dev.furrow.Tick;
import dev.furrow.World;
import dev.furrow.examples.Picture;
import dev.furrow.examples.solar.Bodies.Look;
import dev.furrow.examples.solar.Solar.Bearing;
import dev.furrow.examples.solar.Solar.Orbit;
import dev.furrow.examples.solar.Solar.Pace;
import dev.furrow.examples.solar.Solar.Position;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SolarTest {
  private static final double DT = 0.01;

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2_000})
  void everyBodyIsAtItsRadiusFromItsParent(int ticks) {
    try (World world = sky(0, ticks)) {
      assertThat(world.query(Orbit.class).entities())
          .hasSize(499)
          .allSatisfy(body ->
              assertThat(Solar.distanceToParent(world, body))
                  .isCloseTo(world.get(body, Orbit.class).radius(), within(1e-9)));
    }
  }

  @Test
  void earthIsBackAfterAYearAtTheResourcesPace() {
    try (World world = sky(0, 0)) {
      Entity earth = world.find("Earth").orElseThrow();
      Position start = world.get(earth, Position.class);
      world.setResource(new Pace(1 / (2 * DT)));

      tick(world, 365);
      assertThat(world.get(earth, Position.class).distanceTo(start)).isCloseTo(4.4, within(1e-3));
      tick(world, 365);
      assertThat(world.get(earth, Position.class).distanceTo(start)).isLessThan(1e-3);
    }
  }

  @Test
  void turnIsAnticlockwiseAndKeepsTheLengthForAnyStep() {
    Bearing after = Solar.turn(new Bearing(1, 0), new Orbit(1, 1), new Pace(1), Tick.of(50, 0));

    assertThat(after.y()).isPositive();
    assertThat(Math.hypot(after.x(), after.y())).isCloseTo(1, within(1e-12));
  }

  @Test
  void moonsComeInOrderAndOverrideTheirPrefabOneByOne() {
    try (World world = sky(0, 0)) {
      var moons = world.children(world.find("Jupiter").orElseThrow());

      assertThat(moons)
          .extracting(moon -> world.get(moon, Name.class).text())
          .containsExactly("Io", "Europa", "Ganymede", "Callisto");
      assertThat(world.get(moons.get(1), Look.class))
          .isEqualTo(world.get(moons.get(2), Look.class))
          .isNotEqualTo(world.get(moons.get(0), Look.class));
    }
  }

  @Test
  void seedDecidesTheChecksum() {
    try (World one = sky(1, 10);
        World same = sky(1, 10);
        World other = sky(2, 10)) {
      assertThat(one.checksum()).isEqualTo(same.checksum()).isNotEqualTo(other.checksum());
    }
  }

  @Test
  void photographShowsBodiesAgainstTheNightAndChangesNothing() {
    try (World world = sky(0, 10)) {
      long before = world.checksum();

      Picture picture = Telescope.photograph(world);

      long lit = Arrays.stream(picture.pixels()).filter(rgb -> rgb >> 16 > 128).count();
      assertThat(lit).isBetween(5_000L, picture.pixels().length / 10L);
      assertThat(world.checksum()).isEqualTo(before);
    }
  }

  private static World sky(long seed, int ticks) {
    World world = World.builder().seed(seed).build();
    Solar.setUp(world, 500);
    tick(world, ticks);
    return world;
  }

  private static void tick(World world, int ticks) {
    for (int i = 0; i < ticks; i++) {
      world.tick(DT);
    }
  }
}
