package dev.furrow.examples.colony.ants;

import dev.furrow.Component;
import dev.furrow.Requires;
import dev.furrow.examples.colony.land.Position;

/** A home for ants, with the crumbs that they have brought. */
@Requires(Position.class)
public record Nest(long crumbs) implements Component {
  /** An empty nest, which a scene writes as {@code {}}. */
  public Nest() {
    this(0);
  }
}
