package dev.furrow.bench.systems;

import static dev.furrow.Systems.each;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Quat;
import dev.furrow.Rng;
import dev.furrow.Tick;
import dev.furrow.Vec3;
import dev.furrow.World;
import java.util.List;

/** Values that play out over time. */
final class Animation {
  private static final float[] FRAME_SECONDS = {
    0.12f, 0.08f, 0.08f, 0.15f, 0.1f, 0.06f, 0.06f, 0.2f
  };

  record Sprite(int frame, int frames, int direction, float shown, boolean pingPong)
      implements Component {}

  enum Easing {
    LINEAR,
    QUAD_IN,
    CUBIC_IN_OUT,
    SINE_OUT,
    ELASTIC_OUT;

    float apply(float t) {
      return switch (this) {
        case LINEAR -> t;
        case QUAD_IN -> t * t;
        case CUBIC_IN_OUT -> t < 0.5f ? 4 * t * t * t : 1 - (float) Math.pow(2 - 2 * t, 3) / 2;
        case SINE_OUT -> (float) Math.sin(t * Math.PI / 2);
        case ELASTIC_OUT ->
            (float) (Math.pow(2, -10 * t) * Math.sin((10 * t - 0.75) * Math.TAU / 3) + 1);
      };
    }
  }

  record Tween(float from, float to, float elapsed, float duration, Easing easing)
      implements Component {}

  record Offset(float pixels) implements Component {}

  record Widget(Tween tween, Offset offset) implements Bundle {}

  record Keys(Quat first, Quat second, float length, float rate) implements Component {}

  record Pose(float phase, Quat rotation, Vec3 tip) implements Component {}

  record Bone(Keys keys, Pose pose) implements Bundle {}

  private Animation() {}

  static List<Specimen> specimens() {
    return List.of(
        Specimen.of("sprite-frames", each(Animation::flip), Animation::sprites),
        Specimen.of("tween", each(Animation::tween), Animation::widgets),
        Specimen.of(
            "bone-blend",
            each((Pose pose, Keys keys, Tick tick) -> {
              float phase = (pose.phase() + keys.rate() * tick.dt()) % 1;
              float weight = Maths.smoothstep(0, 1, 1 - Math.abs(2 * phase - 1));
              Quat rotation = keys.first().slerp(keys.second(), weight);
              return new Pose(phase, rotation, rotation.rotate(Vec3.Y.times(keys.length())));
            }),
            Animation::bones));
  }

  static Sprite flip(Sprite sprite, Tick tick) {
    int frame = sprite.frame();
    int direction = sprite.direction();
    float shown = sprite.shown() + tick.dt();
    if (shown >= FRAME_SECONDS[frame]) {
      shown -= FRAME_SECONDS[frame];
      if (sprite.pingPong() && (frame + direction < 0 || frame + direction >= sprite.frames())) {
        direction = -direction;
      }
      frame = Math.floorMod(frame + direction, sprite.frames());
    }
    return new Sprite(frame, sprite.frames(), direction, shown, sprite.pingPong());
  }

  static Widget tween(Tween tween, Tick tick) {
    float elapsed = tween.elapsed() + tick.dt();
    if (elapsed >= tween.duration()) {
      return new Widget(
          new Tween(tween.to(), tween.from(), 0, tween.duration(), tween.easing()),
          new Offset(tween.to()));
    }
    float eased = tween.easing().apply(elapsed / tween.duration());
    return new Widget(
        new Tween(tween.from(), tween.to(), elapsed, tween.duration(), tween.easing()),
        new Offset(Maths.lerp(tween.from(), tween.to(), eased)));
  }

  private static void sprites(World world, int n) {
    Rng rng = world.rng();
    world.spawn(
        n,
        _ -> {
          int frames = rng.nextInt(3, FRAME_SECONDS.length + 1);
          return new Sprite(rng.nextInt(frames), frames, 1, rng.nextFloat(0.05f), rng.chance(0.3));
        });
  }

  private static void widgets(World world, int n) {
    Rng rng = world.rng();
    world.spawn(
        n,
        _ -> {
          float duration = rng.nextFloat(0.2f, 2);
          Tween tween =
              new Tween(
                  rng.nextFloat(800),
                  rng.nextFloat(800),
                  rng.nextFloat(duration),
                  duration,
                  Maths.pick(rng, Easing.values()));
          return new Widget(tween, new Offset(tween.from()));
        });
  }

  private static void bones(World world, int n) {
    Rng rng = world.rng();
    world.spawn(
        n,
        _ ->
            new Bone(
                new Keys(
                    randomTurn(rng),
                    randomTurn(rng),
                    rng.nextFloat(0.1f, 0.5f),
                    rng.nextFloat(0.5f, 2)),
                new Pose(rng.nextFloat(), Quat.IDENTITY, Vec3.ZERO)));
  }

  private static Quat randomTurn(Rng rng) {
    return Quat.ofAxisAngle(Maths.inCube(rng, 1).normalized(), rng.nextFloat(1.5f));
  }
}
