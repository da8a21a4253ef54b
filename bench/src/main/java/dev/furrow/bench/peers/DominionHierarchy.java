package dev.furrow.bench.peers;

import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;
import dev.dominion.ecs.api.Results;
import dev.furrow.bench.model.Digest;
import dev.furrow.bench.model.Forest;
import dev.furrow.bench.model.Task;
import dev.furrow.bench.peers.Transforms.Global;
import dev.furrow.bench.peers.Transforms.Local;
import dev.furrow.bench.peers.Transforms.Root;
import java.util.ArrayList;
import java.util.List;

/** Passes transforms down a forest in Dominion, by recursion from the roots. */
public final class DominionHierarchy implements Task {
  /** A leaf has none, which spares it a load. */
  private static final class Children {
    final Entity[] entities;

    Children(int count) {
      entities = new Entity[count];
    }
  }

  private final Dominion dominion = DominionWorld.newDominion();
  private final Results<Results.With3<Root, Local, Global>> roots;
  private final Forest forest;
  private final Entity[] nodes;

  public DominionHierarchy(Forest forest) {
    this.forest = forest;
    nodes = new Entity[forest.size()];
    for (int i = 0; i < nodes.length; i++) {
      nodes[i] = create(i);
    }
    int[] linked = new int[nodes.length];
    for (int i = 0; i < nodes.length; i++) {
      if (!forest.isRoot(i)) {
        int parent = forest.parent(i);
        nodes[parent].get(Children.class).entities[linked[parent]++] = nodes[i];
      }
    }
    roots = dominion.findEntitiesWith(Root.class, Local.class, Global.class);
  }

  private Entity create(int node) {
    List<Object> parts = new ArrayList<>();
    parts.add(new Local().set(forest.local(node)));
    parts.add(new Global());
    if (forest.childCount(node) > 0) {
      parts.add(new Children(forest.childCount(node)));
    }
    if (forest.isRoot(node)) {
      parts.add(new Root());
    }
    return dominion.createEntity(parts.toArray());
  }

  @Override
  public void run() {
    for (var root : roots) {
      root.comp3().placeRoot(root.comp2());
      Children children = root.entity().get(Children.class);
      if (children != null) {
        place(children, root.comp3());
      }
    }
  }

  private static void place(Children siblings, Global parent) {
    for (Entity entity : siblings.entities) {
      Global global = entity.get(Global.class);
      global.placeChild(entity.get(Local.class), parent);
      Children children = entity.get(Children.class);
      if (children != null) {
        place(children, global);
      }
    }
  }

  @Override
  public Digest result() {
    return forest.digest(i -> nodes[i].get(Global.class).value());
  }

  @Override
  public void close() {
    dominion.close();
  }
}
