package dev.furrow.bench.systems;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.measure;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Quat;
import dev.furrow.Rng;
import dev.furrow.Tick;
import dev.furrow.Vec2;
import dev.furrow.Vec3;
import dev.furrow.World;
import java.util.List;

/** What a frame needs before it is drawn. */
final class Rendering {
  private static final float DEAD_ZONE = 0.5f;
  private static final int SPARK_BIRTH = 0xFFFFE080;
  private static final int SPARK_DEATH = 0x00802010;
  private static final float[] LOD_DISTANCES = {40, 100, 220};

  record Camera(Vec2 focus, Vec2 shake, float zoom, float trauma) implements Component {}

  record Subject(Vec2 centre, float radius, float pace) implements Component {}

  record Rig(Camera camera, Subject subject) implements Bundle {}

  record Spark(Vec3 position, Vec3 velocity, float age, float lifetime) implements Component {}

  record Look(int argb, float size) implements Component {}

  record Particle(Spark spark, Look look) implements Bundle {}

  record Emitter(Vec3 origin, float speed, float spread) {}

  record Mesh(Vec3 centre, float radius, int triangles) implements Component {}

  record Viewer(Vec3 eye, float halfAngle, float far, float panRate) {}

  record TriangleLoad(long triangles) {}

  private Rendering() {}

  static List<Specimen> specimens() {
    return List.of(
        Specimen.of("camera-follow", each(Rendering::follow), Rendering::rigs),
        Specimen.of("sparks", each(Rendering::burn), Rendering::sparks),
        Specimen.of(
            "visible-triangles",
            measure(Rendering::triangles).longSum().into(TriangleLoad::new),
            Rendering::meshes));
  }

  static Camera follow(Camera camera, Subject subject, Tick tick, Rng rng) {
    float lap = (float) (tick.number() * tick.seconds() * subject.pace());
    Vec2 target = subject.centre().plus(Vec2.ofAngle(lap).times(subject.radius()));
    float blend = 1 - (float) Math.exp(-4 * tick.dt());
    float lag = camera.focus().distance(target);
    Vec2 focus = lag > DEAD_ZONE ? camera.focus().lerp(target, blend) : camera.focus();
    float zoom = Maths.lerp(camera.zoom(), 1 / (1 + 0.1f * lag), blend);
    float trauma = Math.max(0, camera.trauma() - tick.dt());
    if (rng.chance(0.005)) {
      trauma = Math.min(1, trauma + 0.6f);
    }
    Vec2 shake = trauma > 0 ? Maths.inSquare(rng, 1).times(trauma * trauma) : Vec2.ZERO;
    return new Camera(focus, shake, zoom, trauma);
  }

  static Particle burn(Spark spark, Emitter emitter, Tick tick, Rng rng) {
    float dt = tick.dt();
    float age = spark.age() + dt;
    if (age >= spark.lifetime()) {
      return emit(emitter, rng);
    }
    Vec3 velocity = spark.velocity().times(1 - 0.8f * dt).minus(Vec3.Y.times(9.81f * dt));
    float t = age / spark.lifetime();
    return new Particle(
        new Spark(spark.position().plus(velocity.times(dt)), velocity, age, spark.lifetime()),
        new Look(blend(SPARK_BIRTH, SPARK_DEATH, t), 0.4f * t * (1 - t)));
  }

  private static Particle emit(Emitter emitter, Rng rng) {
    Vec3 direction = Vec3.Y.plus(Maths.inCube(rng, emitter.spread())).normalized();
    return new Particle(
        new Spark(emitter.origin(), direction.times(emitter.speed()), 0, rng.nextFloat(0.4f, 2)),
        new Look(SPARK_BIRTH, 0));
  }

  private static int blend(int from, int to, float t) {
    int argb = 0;
    for (int shift = 0; shift < 32; shift += 8) {
      argb |= (int) Maths.lerp((from >>> shift) & 0xFF, (to >>> shift) & 0xFF, t) << shift;
    }
    return argb;
  }

  static int triangles(Mesh mesh, Viewer viewer, Tick tick) {
    float yaw = (float) (tick.number() * tick.seconds() * viewer.panRate());
    Vec3 forward = Quat.ofAxisAngle(Vec3.Y, yaw).rotate(Vec3.Z);
    Vec3 offset = mesh.centre().minus(viewer.eye());
    float distance = offset.length();
    if (distance - mesh.radius() > viewer.far()
        || offset.dot(forward) + mesh.radius() < distance * Math.cos(viewer.halfAngle())) {
      return 0;
    }
    int lod = 0;
    while (lod < LOD_DISTANCES.length && distance > LOD_DISTANCES[lod]) {
      lod++;
    }
    return mesh.triangles() >> (2 * lod);
  }

  private static void rigs(World world, int n) {
    Rng rng = world.rng();
    world.spawn(
        n,
        _ -> {
          Vec2 centre = Maths.inSquare(rng, 200);
          return new Rig(
              new Camera(centre, Vec2.ZERO, 1, 0),
              new Subject(centre, rng.nextFloat(2, 20), rng.nextFloat(0.1f, 0.8f)));
        });
  }

  private static void sparks(World world, int n) {
    Rng rng = world.rng();
    Emitter emitter = new Emitter(new Vec3(0, 1, 0), 9, 0.5f);
    world.setResource(emitter);
    world.spawn(n, _ -> emit(emitter, rng));
  }

  private static void meshes(World world, int n) {
    Rng rng = world.rng();
    world.setResource(new Viewer(new Vec3(0, 2, 0), 0.8f, 300, 0.4f));
    world.spawn(
        n,
        _ -> {
          Vec2 spot = Maths.inSquare(rng, 250);
          return new Mesh(
              new Vec3(spot.x(), rng.nextFloat(20), spot.y()),
              rng.nextFloat(0.5f, 8),
              rng.nextInt(200, 20_000));
        });
  }
}
