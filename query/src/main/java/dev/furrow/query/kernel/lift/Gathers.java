package dev.furrow.query.kernel.lift;

import dev.furrow.Entity;
import dev.furrow.archetype.Field;
import dev.furrow.query.kernel.graph.Gather;
import dev.furrow.query.kernel.graph.Graph;
import dev.furrow.query.kernel.graph.Node;
import dev.furrow.query.kernel.graph.Op;
import dev.furrow.query.kernel.graph.Type;
import dev.furrow.query.kernel.lift.Value.Primitive;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns calls on a {@link Lookup} into reads of other entities' columns. */
final class Gathers {
  /** A location, which is -1 for the rows that were not on the path. */
  private record Located(Node view, Node handle, Path path, Node location) {}

  private final Inliner inliner;
  private final Graph graph;
  private final List<Located> located = new ArrayList<>();

  Gathers(Inliner inliner) {
    this.inliner = inliner;
    this.graph = inliner.graph;
  }

  /** Returns the result of {@code has} or {@code get}, or null if every row escapes. */
  @Nullable Value call(Value.Finder lookup, String method, Value entity, Path path) {
    Node location =
        locate(
            lookup.view(),
            inliner.values.field(entity, Entity.class, "bits", long.class).number(),
            path);
    Node present = graph.compare(Op.LE, graph.constant(0), location);
    if (method.equals("has")) {
      return new Primitive(graph.toInt(present));
    }
    inliner.escapes.where(path, graph.not(present));
    List<Node> place = List.of(inliner.shared.blockAt(lookup.view(), location), location);
    List<Value> fields = new ArrayList<>();
    for (Field field : lookup.type().fields()) {
      fields.add(
          field.isReference()
              ? new Value.Unknown("it uses a " + field.type().getSimpleName())
              : new Primitive(
                  graph.node(
                      Op.GATHER,
                      Type.of(field.kind()),
                      place,
                      new Gather(field, lookup.type().rowBytes()))));
    }
    return inliner.build(lookup.type().type(), fields.iterator(), path);
  }

  private Node locate(Node view, Node handle, Path path) {
    for (Located earlier : located) {
      if (earlier.view == view
          && earlier.handle == handle
          && earlier.path.tests().stream().allMatch(path::implies)) {
        return earlier.location;
      }
    }
    // Rows that skip the call must not miss the cache for it.
    Path reaching = handle.varies() ? path : Path.EVERY_ROW;
    Node location =
        inliner.shared.locate(
            view, graph.select(reaching.rows(graph), handle, graph.constant(Entity.NONE.bits())));
    located.add(new Located(view, handle, reaching, location));
    return location;
  }
}
