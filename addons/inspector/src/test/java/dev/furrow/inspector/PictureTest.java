package dev.furrow.inspector;

import static dev.furrow.inspector.Client.field;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.furrow.Component;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.Name;
import dev.furrow.World;
import dev.furrow.inspector.Client.Frame;
import dev.furrow.inspector.Client.Point;
import dev.furrow.inspector.Village.Position;
import dev.furrow.inspector.Village.Trade;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PictureTest {
  private static final String X = field(Position.class, "x");
  private static final String Y = field(Position.class, "y");

  private record Odd(byte small, long large, boolean flag, double fine) implements Component {}

  private final World world = World.create();
  private final Client client = Client.of(world);

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void hasEachLivingEntityThatHasAPlace() {
    Entity plain = world.spawn(new Position(1, 2));
    Entity dead = world.spawn(new Position(9, 9));
    Entity baker = world.spawn(new Position(3, 4), Trade.BAKER);
    world.spawn(new Position(Float.NaN, 0));
    world.spawn(new Position(0, Float.NEGATIVE_INFINITY));
    world.spawn(Trade.SMITH);
    world.destroy(dead);

    Frame frame = client.picture("x", X, "y", Y, "colour", field(Trade.class, ""));

    assertThat(frame.points())
        .containsExactly(new Point(1, 2, Double.NaN, plain), new Point(3, 4, 1, baker));
    assertThat(frame.summary().get("share").asDouble()).isEqualTo(1);
    assertThat(frame.summary().get("notFinite").asInt()).isEqualTo(2);
    assertThat(client.picture("x", X, "y", Y, "q", "trade").points())
        .extracting(Point::entity)
        .containsExactly(baker);
  }

  @Test
  void plotsAnyKindOfNumberFromAnyComponent() {
    Entity entity = world.spawn(new Position(1, 2), new Odd((byte) -3, 1L << 40, true, 1e-300));

    assertThat(
            client
                .picture("x", field(Odd.class, "small"), "y", Y, "colour", field(Odd.class, "flag"))
                .points())
        .containsExactly(new Point(-3, 2, 1, entity));
    assertThat(
            client.picture("x", field(Odd.class, "large"), "y", field(Odd.class, "fine")).points())
        .containsExactly(new Point(0x1p40, 1e-300, Double.NaN, entity));
  }

  @Test
  void coloursArchetypesFromTheLargestAndNamesWhatTellsThemApart() {
    world.spawn(new Position(0, 0), Trade.SMITH);
    world.spawn(2, _ -> new Village.Walker(new Position(1, 1), new Village.Velocity(0, 0)));

    Frame frame = client.picture("x", X, "y", Y, "colour", "archetype");

    assertThat(frame.summary().get("legend").toString()).isEqualTo("[\"Velocity\",\"Trade\"]");
    assertThat(frame.points()).hasSize(3).allMatch(point -> point.colour() == 1 - point.x());
  }

  @Test
  void aSampleKeepsRareArchetypesWholeAndOnTop() {
    Entity sun = world.spawn(new Position(5, 5), new Name("sun"));
    Village.crowd(world, 300_000);

    assertThat(client.picture("x", X, "y", Y).points().getLast().entity()).isEqualTo(sun);
  }

  @Test
  void aSampleIsEvenAndSteadyAndGrowsAsTheViewNarrows() {
    Entities all = Village.crowd(world, 400_000);

    Frame whole = client.picture("x", X, "y", Y, "keep", all.get(123_456));
    double share = whole.summary().get("share").asDouble();

    assertThat(whole.points().size()).isBetween(Scatter.MOST_POINTS / 3, Scatter.MOST_POINTS);
    assertThat(whole.summary().get("inView").asLong()).isCloseTo(400_000, withinPercentage(2));
    assertThat(whole.points())
        .allMatch(p ->
            world
                .get(p.entity(), Position.class)
                .equals(new Position((float) p.x(), (float) p.y())));
    // No column of the grid is left out, as most would be by an even stride.
    assertThat(whole.points().stream().map(Point::x).distinct().count()).isEqualTo(1000);
    assertThat(whole.summary().get("kept").toString()).isEqualTo("[456.0,123.0]");
    assertThat(client.picture("x", X, "y", Y).points().equals(whole.points())).isTrue();

    Frame corner = client.picture("x", X, "y", Y, "x0", 0, "x1", 299, "y0", 0, "y1", 199);
    assertThat(corner.summary().get("share").asDouble()).isGreaterThan(3 * share).isLessThan(1);

    Frame close = client.picture("x", X, "y", Y, "x0", 10, "x1", 59, "y0", 20, "y1", 39);
    assertThat(close.summary().get("share").asDouble()).isEqualTo(1);
    assertThat(close.points()).hasSize(50 * 20);
  }
}
