package dev.furrow.bench.furrow;

import static dev.furrow.Systems.each;

import dev.furrow.Bundle;
import dev.furrow.ChildOf;
import dev.furrow.Component;
import dev.furrow.Entities;
import dev.furrow.World;
import dev.furrow.bench.model.Digest;
import dev.furrow.bench.model.Forest;
import dev.furrow.bench.model.Task;
import dev.furrow.bench.model.Transform;

/** Passes transforms down a forest in Furrow. */
public final class FurrowHierarchy implements Task {
  record Local(float x, float y, float re, float im) implements Component {}

  record Global(float x, float y, float re, float im) implements Component {}

  record Node(Local local, Global global) implements Bundle {}

  private final World world = World.builder().threads(1).build();
  private final Forest forest;
  private final Entities nodes;

  public FurrowHierarchy(Forest forest) {
    this.forest = forest;
    nodes = world.spawn(forest.size(), i -> node(forest.local(i)));
    for (int i = 0; i < forest.size(); i++) {
      if (!forest.isRoot(i)) {
        world.setParent(nodes.get(i), nodes.get(forest.parent(i)));
      }
    }
    world.schedule(each(FurrowHierarchy::placeRoot).without(ChildOf.class));
    world.schedule(each(FurrowHierarchy::placeChild).fromParent(Global.class));
  }

  private static Node node(Transform t) {
    return new Node(new Local(t.x(), t.y(), t.re(), t.im()), new Global(0, 0, 0, 0));
  }

  static Global placeRoot(Local l) {
    return new Global(l.x(), l.y(), l.re(), l.im());
  }

  static Global placeChild(Local l, Global parent) {
    return new Global(
        parent.x() + (parent.re() * l.x() - parent.im() * l.y()),
        parent.y() + (parent.re() * l.y() + parent.im() * l.x()),
        parent.re() * l.re() - parent.im() * l.im(),
        parent.re() * l.im() + parent.im() * l.re());
  }

  @Override
  public void run() {
    world.tick();
  }

  @Override
  public Digest result() {
    return forest.digest(i -> {
      Global g = world.get(nodes.get(i), Global.class);
      return new Transform(g.x(), g.y(), g.re(), g.im());
    });
  }

  @Override
  public void close() {
    world.close();
  }
}
