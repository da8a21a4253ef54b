package dev.furrow.bench.furrow;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.pairs;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.Tick;
import dev.furrow.Vec3d;
import dev.furrow.World;
import dev.furrow.bench.model.Cluster;
import dev.furrow.bench.model.Stars;
import dev.furrow.bench.model.Stars.Star;
import java.util.List;
import java.util.stream.IntStream;

/** A cluster whose forces come from {@code pairs}. */
public final class FurrowCluster implements Cluster {
  record Position(Vec3d at) implements Component {}

  record Velocity(Vec3d rate) implements Component {}

  record Mass(double amount) implements Component {}

  record Force(Vec3d sum) implements Component {}

  record Body(Position position, Velocity velocity, Mass mass, Force force) implements Bundle {}

  record Stepped(Position position, Velocity velocity, Force force) implements Bundle {}

  private final World world = World.builder().threads(1).build();
  private final Entities bodies;

  public FurrowCluster(int size) {
    bodies = world.spawn(size, i -> body(Stars.star(i, size)));
    world.schedule(pairs(FurrowCluster::attract));
    world.schedule(each(FurrowCluster::step));
  }

  static Force attract(Position p, Mass m, Position q, Mass n) {
    Vec3d apart = q.at().minus(p.at());
    double squared = apart.lengthSquared() + Stars.SOFTENING;
    return new Force(apart.times(m.amount() * n.amount() / (squared * Math.sqrt(squared))));
  }

  static Stepped step(Position p, Velocity v, Mass mass, Force force, Tick tick) {
    Vec3d rate = v.rate().plus(force.sum().times(tick.seconds() / mass.amount()));
    Vec3d at = p.at().plus(rate.times(tick.seconds()));
    return new Stepped(new Position(at), new Velocity(rate), new Force(Vec3d.ZERO));
  }

  @Override
  public void run() {
    world.tick(Stars.DT);
  }

  @Override
  public void warmUp() {
    WarmUp.await(world, Stars.pairs(bodies.size()), this::run);
  }

  @Override
  public List<Star> result() {
    return IntStream.range(0, bodies.size()).mapToObj(i -> star(bodies.get(i))).toList();
  }

  @Override
  public void close() {
    world.close();
  }

  private static Body body(Star s) {
    return new Body(
        new Position(new Vec3d(s.x(), s.y(), s.z())),
        new Velocity(new Vec3d(s.vx(), s.vy(), s.vz())),
        new Mass(s.mass()),
        new Force(Vec3d.ZERO));
  }

  private Star star(Entity body) {
    Vec3d p = world.get(body, Position.class).at();
    Vec3d v = world.get(body, Velocity.class).rate();
    return new Star(p.x(), p.y(), p.z(), v.x(), v.y(), v.z(), world.get(body, Mass.class).amount());
  }
}
