package dev.furrow.examples.particles;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.visit;

import dev.furrow.Bundle;
import dev.furrow.Commands;
import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.Tick;
import dev.furrow.World;
import dev.furrow.examples.Report;
import dev.furrow.examples.Run;

/**
 * Sparks fly from a fountain, slow in the air, bounce, cool and die, and each death makes room for
 * a birth. Every system is a plain function, which Furrow turns into a parallel SIMD loop.
 *
 * <p>Units are metres and seconds. The floor is at y = 0.
 */
public final class Particles {
  /** The length of a tick. */
  public static final double DT = 1.0 / 120;

  private static final float GRAVITY = 9.81f;
  private static final float DRAG = 0.02f;
  private static final float BOUNCINESS = 0.45f;
  private static final float GRIP = 0.15f;
  private static final float COOLING = 0.55f;

  /** The components take 32 bytes. The rest is handles, the index, and padding. */
  private static final int BYTES_EACH = 64;

  private Particles() {}

  record Position(float x, float y, float z) implements Component {}

  record Velocity(float x, float y, float z) implements Component {}

  record Life(float remaining) implements Component {}

  /** From 1, white hot, down to 0. */
  record Heat(float level) implements Component {}

  record Motion(Position position, Velocity velocity) implements Bundle {}

  record Spark(Position position, Velocity velocity, Life life, Heat heat) implements Bundle {}

  /** Runs the fountain. */
  public static Report run(Run run) {
    int count = run.entities(1_000_000, BYTES_EACH);
    try (World world = run.newWorld()) {
      setUp(world, count);
      run.figures(Census::of);
      run.tick(world, 1_500, DT);

      Census census = Census.of(world);
      run.result("meanHeight", census.meanHeight());
      run.result("meanHeat", census.meanHeat());
      run.draw(world, Camera::photograph);
      return run.report(world);
    }
  }

  /** Gives a world its sparks and its systems. */
  public static void setUp(World world, int count) {
    long seed = world.seed();
    world.spawn(count, i -> Fountain.firstSpark(seed, i));

    world.schedule(each(Particles::gravity));
    world.schedule(each(Particles::drag));
    world.schedule(each(Particles::move));
    world.schedule(each(Particles::bounce));
    world.schedule(each(Particles::age));
    world.schedule(each(Particles::cool));
    world.schedule(
        visit(
                (Entity spark, Life life, Tick tick, Commands commands) -> {
                  if (life.remaining() <= 0) {
                    commands.destroy(spark);
                    commands.spawn(Fountain.nextSpark(seed, tick, spark));
                  }
                })
            .named("renew")
            .requireVector());
  }

  static Velocity gravity(Velocity v, Tick tick) {
    return new Velocity(v.x(), v.y() - GRAVITY * tick.dt(), v.z());
  }

  static Velocity drag(Velocity v, Tick tick) {
    float speed = (float) Math.sqrt(v.x() * v.x() + v.y() * v.y() + v.z() * v.z());
    float kept = 1 - DRAG * speed * tick.dt();
    return new Velocity(v.x() * kept, v.y() * kept, v.z() * kept);
  }

  static Position move(Position p, Velocity v, Tick tick) {
    float dt = tick.dt();
    return new Position(p.x() + v.x() * dt, p.y() + v.y() * dt, p.z() + v.z() * dt);
  }

  /** Returning a bundle writes each of its components. */
  static Motion bounce(Position p, Velocity v) {
    if (p.y() >= 0) {
      return new Motion(p, v);
    }
    return new Motion(
        new Position(p.x(), -p.y() * BOUNCINESS, p.z()),
        new Velocity(v.x() * (1 - GRIP), Math.abs(v.y()) * BOUNCINESS, v.z() * (1 - GRIP)));
  }

  static Life age(Life life, Tick tick) {
    return new Life(life.remaining() - tick.dt());
  }

  static Heat cool(Heat heat, Tick tick) {
    return new Heat(heat.level() * (1 - COOLING * tick.dt()));
  }
}
