package dev.furrow.examples.rollback;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.visit;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.Lookup;
import dev.furrow.Rng;
import dev.furrow.Tick;
import dev.furrow.Transient;
import dev.furrow.Vec2;
import dev.furrow.World;
import dev.furrow.snapshot.KeyedChecksum;
import java.util.List;

/** Two shepherds, and sheep that follow them. It knows nothing of the network. */
final class Game {
  static final double DT = 1.0 / 60;

  /** What all players must agree on. */
  static final KeyedChecksum CHECKSUM =
      KeyedChecksum.by(NetId.class, Position.class, Velocity.class, Shepherd.class, Sheep.class);

  private static final float SPEED = 8;
  private static final float DRAG = 0.99f;

  /** Names an entity on every machine, as its handle does not. */
  record NetId(int number) implements Component {}

  record Position(Vec2 at) implements Component {}

  record Velocity(Vec2 rate) implements Component {}

  record Shepherd(int player) implements Component {}

  record Sheep(Entity shepherd) implements Component {}

  record Body(NetId id, Position position, Velocity velocity) implements Bundle {
    Body(int id, Vec2 at) {
      this(new NetId(id), new Position(at), new Velocity(Vec2.ZERO));
    }
  }

  record Grazer(Body body, Sheep sheep) implements Bundle {}

  /** The resource that drives a tick. */
  record Inputs(Input first, Input second) {
    Input of(Shepherd shepherd) {
      return shepherd.player() == 0 ? first : second;
    }
  }

  /** It belongs to one machine, and a rewind leaves it as it is. */
  @Transient
  static final class Speaker implements Component {
    int sounds;
  }

  private Game() {}

  /** Returns the shepherds, by player. */
  static List<Entity> setUp(World world, int sheep) {
    List<Entity> shepherds =
        List.of(
            world.spawn(new Body(0, new Vec2(-10, 0)), new Shepherd(0)),
            world.spawn(new Body(1, new Vec2(10, 0)), new Shepherd(1)));
    Rng rng = world.rng();
    world.spawn(
        sheep,
        i ->
            new Grazer(
                new Body(2 + i, new Vec2(rng.nextFloat(-50, 50), rng.nextFloat(-50, 50))),
                new Sheep(shepherds.get(i % 2))));
    world.schedule(each(Game::steer));
    world.schedule(each(Game::follow));
    world.schedule(each(Game::move));
    world.schedule(visit(Game::whistle));
    return shepherds;
  }

  static void tick(World world, Inputs inputs) {
    world.setResource(inputs);
    world.tick(DT);
  }

  static Velocity steer(Shepherd shepherd, Velocity old, Inputs inputs) {
    return new Velocity(old.rate().lerp(inputs.of(shepherd).stick().times(SPEED), 0.2f));
  }

  static Velocity follow(
      Sheep sheep, Position p, Velocity v, Lookup<Position> positions, Tick tick) {
    Vec2 pull = positions.get(sheep.shepherd()).at().minus(p.at());
    return new Velocity(v.rate().times(DRAG).plus(pull.times(tick.dt())));
  }

  static Position move(Position p, Velocity v, Tick tick) {
    return new Position(p.at().plus(v.rate().times(tick.dt())));
  }

  /** The player heard it when the tick first ran. */
  static void whistle(Shepherd shepherd, Speaker speaker, Inputs inputs, Tick tick) {
    if (inputs.of(shepherd).whistles() && !tick.isReplay()) {
      speaker.sounds++;
    }
  }
}
