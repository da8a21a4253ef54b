package dev.furrow.examples.colony.food;

import dev.furrow.Component;
import dev.furrow.Requires;
import dev.furrow.examples.colony.land.Position;

/** Something to carry home, a crumb at a time. */
@Requires(Position.class)
public record Food(int crumbs) implements Component {
  /** What this throws for a scene's value is reported with the file and the line. */
  public Food {
    if (crumbs < 1) {
      throw new IllegalArgumentException("Food cannot have " + crumbs + " crumbs. Give 1 or more.");
    }
  }
}
