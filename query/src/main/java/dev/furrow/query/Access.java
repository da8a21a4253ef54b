package dev.furrow.query;

import dev.furrow.archetype.Layout;
import java.util.Collections;
import java.util.List;

/** The components whose values a system reads and writes. */
public record Access(List<Layout> reads, List<Layout> writes) {
  static final Access NONE = new Access(List.of(), List.of());

  /** Returns whether the order of two systems on one entity can matter. */
  public boolean conflictsWith(Access other) {
    return !Collections.disjoint(writes, other.writes)
        || !Collections.disjoint(writes, other.reads)
        || !Collections.disjoint(reads, other.writes);
  }
}
