package dev.furrow.bench.peers;

import static dev.furrow.bench.model.Rules.AMBIENT;
import static dev.furrow.bench.model.Rules.COOLING;
import static dev.furrow.bench.model.Rules.DRAG;
import static dev.furrow.bench.model.Rules.DT;
import static dev.furrow.bench.model.Rules.GRAVITY;
import static dev.furrow.bench.model.Rules.KICK;
import static dev.furrow.bench.model.Rules.LIFESPAN;
import static dev.furrow.bench.model.Rules.RESTITUTION;

import dev.furrow.bench.model.Sample;
import dev.furrow.bench.model.Scene;
import dev.furrow.bench.model.Simulation;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** The iterate and frame scenes by hand on columns, in loops simple enough for C2 to vectorise. */
public final class ArraysSimulation implements Simulation {
  private final boolean frame;
  private final float[] x;
  private final float[] y;
  private final float[] z;
  private final float[] vx;
  private final float[] vy;
  private final float[] vz;
  private final float[] life;
  private final float[] heat;

  public ArraysSimulation(Scene scene, int size) {
    frame = scene == Scene.FRAME;
    if (!frame && scene != Scene.ITERATE) {
      throw new IllegalArgumentException("Arrays run only iterate and frame, not " + scene);
    }
    float[][] columns = new float[8][size];
    IntFunction<Sample> entities = scene.entities(size);
    for (int i = 0; i < size; i++) {
      float[] values = entities.apply(i).values();
      for (int column = 0; column < columns.length; column++) {
        columns[column][i] = values[column];
      }
    }
    x = columns[0];
    y = columns[1];
    z = columns[2];
    vx = columns[3];
    vy = columns[4];
    vz = columns[5];
    life = columns[6];
    heat = columns[7];
  }

  @Override
  public void tick() {
    if (frame) {
      gravity();
      drag();
      move();
      bounce();
      age();
      cool();
    } else {
      move();
    }
  }

  private void gravity() {
    for (int i = 0; i < vy.length; i++) {
      vy[i] -= GRAVITY * DT;
    }
  }

  private void drag() {
    for (int i = 0; i < vx.length; i++) {
      float a = vx[i];
      float b = vy[i];
      float c = vz[i];
      float kept = 1 - DRAG * DT * (float) Math.sqrt(a * a + b * b + c * c);
      vx[i] = a * kept;
      vy[i] = b * kept;
      vz[i] = c * kept;
    }
  }

  private void move() {
    advance(x, vx);
    advance(y, vy);
    advance(z, vz);
  }

  private static void advance(float[] position, float[] velocity) {
    for (int i = 0; i < position.length; i++) {
      position[i] += velocity[i] * DT;
    }
  }

  private void bounce() {
    for (int i = 0; i < y.length; i++) {
      if (y[i] < 0) {
        y[i] = -y[i];
        vx[i] = x[i] > 0 ? -KICK : KICK;
        vy[i] = KICK - vy[i] * RESTITUTION;
        vz[i] = z[i] > 0 ? -KICK : KICK;
      }
    }
  }

  private void age() {
    for (int i = 0; i < life.length; i++) {
      float left = life[i] - DT;
      life[i] = left < 0 ? left + LIFESPAN : left;
    }
  }

  private void cool() {
    for (int i = 0; i < heat.length; i++) {
      heat[i] -= (heat[i] - AMBIENT) * (COOLING * DT);
    }
  }

  @Override
  public void forEach(Consumer<Sample> action) {
    for (int i = 0; i < x.length; i++) {
      action.accept(new Sample(x[i], y[i], z[i], vx[i], vy[i], vz[i], life[i], heat[i], 0));
    }
  }

  /** Does nothing: the columns are heap objects. */
  @Override
  public void close() {}
}
