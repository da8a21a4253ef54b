package dev.furrow.bench.model;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntFunction;

/**
 * Trees of {@link #LEVELS} levels, in which each node above the last level has one to four
 * children. The last tree is cut short at the size. A node's index is its place in the order in
 * which every side creates the entities, and then links them.
 */
public final class Forest {
  public static final int LEVELS = 8;

  /** The parent of a root. */
  public static final int NONE = -1;

  private static final int MOST_CHILDREN = 4;

  private final int[] parents;
  private final int[] childCounts;

  private Forest(int[] parents) {
    this.parents = parents;
    childCounts = new int[parents.length];
    Arrays.stream(parents)
        .filter(parent -> parent != NONE)
        .forEach(parent -> childCounts[parent]++);
  }

  /** Returns a forest that is numbered depth first, each tree in turn. */
  public static Forest depthFirst(int size) {
    SplittableRandom random = new SplittableRandom(1);
    int[] parents = new int[size];
    int next = 0;
    while (next < size) {
      next = grow(parents, next, NONE, LEVELS, random);
    }
    return new Forest(parents);
  }

  /** Returns the same trees, numbered in a random order. */
  public static Forest shuffled(int size) {
    Forest ordered = depthFirst(size);
    int[] places = Indexes.shuffled(size);
    int[] parents = new int[size];
    for (int node = 0; node < size; node++) {
      parents[places[node]] = ordered.isRoot(node) ? NONE : places[ordered.parent(node)];
    }
    return new Forest(parents);
  }

  /** Numbers a node and its descendants, and returns the next free index. */
  private static int grow(
      int[] parents, int node, int parent, int levels, SplittableRandom random) {
    parents[node] = parent;
    int next = node + 1;
    int children = levels == 1 ? 0 : 1 + random.nextInt(MOST_CHILDREN);
    for (int i = 0; i < children && next < parents.length; i++) {
      next = grow(parents, next, node, levels - 1, random);
    }
    return next;
  }

  public int size() {
    return parents.length;
  }

  public int parent(int node) {
    return parents[node];
  }

  public boolean isRoot(int node) {
    return parents[node] == NONE;
  }

  public int childCount(int node) {
    return childCounts[node];
  }

  /** Returns a node's transform relative to its parent. Its scale is near 1, so none decays. */
  public Transform local(int node) {
    double angle = 0.01 * node;
    double scale = 0.9 + 0.025 * (node & 7);
    return new Transform(
        1 + node % 5,
        node % 3,
        (float) (scale * StrictMath.cos(angle)),
        (float) (scale * StrictMath.sin(angle)));
  }

  /** Digests a side's global transforms, given the way to get a node's. */
  public Digest digest(IntFunction<Transform> globals) {
    int[] bits = new int[size()];
    Arrays.setAll(bits, node -> globals.apply(node).bits());
    return Digest.of(bits);
  }
}
