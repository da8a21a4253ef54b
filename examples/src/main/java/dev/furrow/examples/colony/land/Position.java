package dev.furrow.examples.colony.land;

import dev.furrow.Component;
import dev.furrow.Vec2;

/** A place on the {@link Terrain}, in paces from its top left corner. */
public record Position(float x, float y) implements Component {
  /** Returns the position at a point. */
  public static Position of(Vec2 point) {
    return new Position(point.x(), point.y());
  }

  /** Returns it as a vector, to do sums with. */
  public Vec2 point() {
    return new Vec2(x, y);
  }
}
