package dev.furrow.examples.colony.land;

import dev.furrow.Rng;
import dev.furrow.Vec2;

/** Hills and hollows, as a grid of heights. It never changes, so any thread may read it. */
public final class Terrain {
  /** In paces, from left to right. */
  public static final int WIDTH = 160;

  /** In paces, from top to bottom. */
  public static final int DEPTH = 90;

  private static final int HILLS = 260;
  private static final int STRIDE = WIDTH + 1;

  private final float[] heights = new float[STRIDE * (DEPTH + 1)];

  private Terrain() {}

  static Terrain rolling(Rng rng) {
    var terrain = new Terrain();
    for (int i = 0; i < HILLS; i++) {
      float radius = rng.nextFloat(5, 20);
      terrain.raise(anywhere(rng), radius, radius * rng.nextFloat(-0.2f, 0.2f));
    }
    return terrain;
  }

  /** Returns a random point. */
  public static Vec2 anywhere(Rng rng) {
    return new Vec2(rng.nextFloat(WIDTH), rng.nextFloat(DEPTH));
  }

  /** Returns the height at a point. Beyond an edge, it is that of the edge. */
  public float height(Vec2 at) {
    float x = Math.clamp(at.x(), 0, WIDTH - 0.01f);
    float y = Math.clamp(at.y(), 0, DEPTH - 0.01f);
    int corner = ((int) y) * STRIDE + (int) x;
    float right = x - (int) x;
    float above = mix(heights[corner], heights[corner + 1], right);
    float below = mix(heights[corner + STRIDE], heights[corner + STRIDE + 1], right);
    return mix(above, below, y - (int) y);
  }

  /** Returns the way uphill, longer where it is steeper. */
  public Vec2 slope(Vec2 at) {
    float here = height(at);
    return new Vec2(height(at.plus(Vec2.X)) - here, height(at.plus(Vec2.Y)) - here);
  }

  /** Does the same for the grid's cell as a whole, which is quick enough for every ant. */
  public Vec2 roughSlope(Vec2 at) {
    int x = Math.max(0, Math.min((int) at.x(), WIDTH - 1));
    int y = Math.max(0, Math.min((int) at.y(), DEPTH - 1));
    int corner = y * STRIDE + x;
    float here = heights[corner];
    return new Vec2(heights[corner + 1] - here, heights[corner + STRIDE] - here);
  }

  private void raise(Vec2 centre, float radius, float height) {
    for (int y = 0; y <= DEPTH; y++) {
      for (int x = 0; x <= WIDTH; x++) {
        float share = Math.max(0, 1 - centre.distanceSquared(new Vec2(x, y)) / (radius * radius));
        heights[y * STRIDE + x] += height * share * share;
      }
    }
  }

  private static float mix(float from, float to, float share) {
    return from + (to - from) * share;
  }
}
