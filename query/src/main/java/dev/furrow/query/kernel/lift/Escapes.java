package dev.furrow.query.kernel.lift;

import dev.furrow.query.bytecode.Obstacle;
import dev.furrow.query.kernel.graph.Graph;
import dev.furrow.query.kernel.graph.Node;
import org.jspecify.annotations.Nullable;

/** The rows that a loop leaves to the user's method. */
final class Escapes {
  private final Graph graph;
  private Node rows;
  private @Nullable Obstacle firstCause;
  private @Nullable String unbounded;
  private boolean anyCut;

  Escapes(Graph graph) {
    this.graph = graph;
    this.rows = graph.mask(false);
  }

  Node rows() {
    return rows;
  }

  /** Returns why no row gets through, for when that is so. */
  Obstacle ofEveryRow() {
    return firstCause != null
        ? firstCause
        : new Obstacle("it always throws, uses Commands or sends an event");
  }

  /** Adds the rows of a path for which a test holds. */
  void where(Path path, Node test) {
    if (!Graph.isFalse(test) && !path.implies(graph.not(test))) {
      rows = graph.or(rows, path.then(test).rows(graph));
    }
  }

  /**
   * Adds the rows that need more turns than were unrolled.
   *
   * @param reason null if the turns have a constant bound
   */
  void cutShort(Path path, @Nullable String reason) {
    where(path, graph.mask(true));
    anyCut = true;
    unbounded = unbounded != null ? unbounded : reason;
    firstCause = firstCause != null || reason == null ? firstCause : new Obstacle(reason);
  }

  boolean anyCutShort() {
    return anyCut;
  }

  /** Returns the first reason that no number of turns would be sure to be enough, or null. */
  @Nullable String unbounded() {
    return unbounded;
  }

  void add(Path path, Obstacle cause) {
    where(path, graph.mask(true));
    firstCause = firstCause != null ? firstCause : cause;
  }
}
