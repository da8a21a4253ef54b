package dev.furrow.bench.model;

import dev.furrow.bench.model.Stars.Star;
import java.util.List;

/** {@link Stars} that all attract each other. A run sums the forces, kicks, and then moves. */
public interface Cluster extends Task {
  /** Returns the bodies, in the order of their indexes. */
  @Override
  List<Star> result();
}
