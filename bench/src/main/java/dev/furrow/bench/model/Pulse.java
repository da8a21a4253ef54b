package dev.furrow.bench.model;

/** A message that is used again. Its sum depends on the order in which nodes hear it. */
public final class Pulse {
  public long sum;

  /** Returns the position of a node's parent, in a tree with four children to a node. */
  public static int parentOf(int node) {
    return (node - 1) / 4;
  }
}
