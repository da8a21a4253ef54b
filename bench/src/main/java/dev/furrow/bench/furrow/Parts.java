package dev.furrow.bench.furrow;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.Systems;
import dev.furrow.World;
import dev.furrow.bench.model.Rules;
import dev.furrow.bench.model.Sample;
import java.util.List;
import java.util.function.Consumer;

/** The components, and their translation to and from samples. */
final class Parts {
  record Position(float x, float y, float z) implements Component {}

  record Velocity(float x, float y, float z) implements Component {}

  record Life(float seconds) implements Component {}

  record Heat(float degrees) implements Component {}

  record Particle(Position position, Velocity velocity) implements Bundle {}

  record Spark(Particle particle, Life life, Heat heat) implements Bundle {}

  record Tag0() implements Component {}

  record Tag1() implements Component {}

  record Tag2() implements Component {}

  record Tag3() implements Component {}

  record Tag4() implements Component {}

  record Tag5() implements Component {}

  static final List<Component> TAGS =
      List.of(new Tag0(), new Tag1(), new Tag2(), new Tag3(), new Tag4(), new Tag5());

  private Parts() {}

  static Particle newborn(int i) {
    return new Particle(new Position(i, Rules.Y, 0), new Velocity(Rules.vx(i), Rules.VY, Rules.VZ));
  }

  static Particle particle(Sample s) {
    return new Particle(new Position(s.x(), s.y(), s.z()), new Velocity(s.vx(), s.vy(), s.vz()));
  }

  static Spark spark(Sample s) {
    return new Spark(particle(s), new Life(s.life()), new Heat(s.heat()));
  }

  static void forEach(World world, Consumer<Sample> action) {
    world.run(
        Systems.visit((Entity e, Position p, Velocity v) -> action.accept(sample(world, e, p, v))));
  }

  private static Sample sample(World world, Entity e, Position p, Velocity v) {
    float life = world.has(e, Life.class) ? world.get(e, Life.class).seconds() : Sample.ABSENT;
    float heat =
        world.isEnabled(e, Heat.class) ? world.get(e, Heat.class).degrees() : Sample.ABSENT;
    int tags = 0;
    for (int tag = 0; tag < Sample.TAGS; tag++) {
      tags |= world.has(e, TAGS.get(tag).getClass()) ? 1 << tag : 0;
    }
    return new Sample(p.x(), p.y(), p.z(), v.x(), v.y(), v.z(), life, heat, tags);
  }
}
