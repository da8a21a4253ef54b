package dev.furrow.bench.peers;

import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.artemis.systems.IteratingSystem;
import dev.furrow.bench.model.Digest;
import dev.furrow.bench.model.Forest;
import dev.furrow.bench.model.Task;
import dev.furrow.bench.peers.Transforms.Global;
import dev.furrow.bench.peers.Transforms.Local;
import dev.furrow.bench.peers.Transforms.Root;

/** Passes transforms down a forest in Artemis-odb, by recursion from the roots. */
public final class ArtemisHierarchy implements Task {
  /** A leaf has none, which spares it a load. */
  public static final class Children extends Component {
    int[] ids = {};
  }

  private final World world;
  private final Forest forest;
  private final int[] nodes;

  public ArtemisHierarchy(Forest forest) {
    this.forest = forest;
    nodes = new int[forest.size()];
    world =
        new World(
            new WorldConfiguration().expectedEntityCount(nodes.length).setSystem(new Place()));
    for (int i = 0; i < nodes.length; i++) {
      nodes[i] = create(i);
    }
    int[] linked = new int[nodes.length];
    for (int i = 0; i < nodes.length; i++) {
      if (!forest.isRoot(i)) {
        int parent = forest.parent(i);
        world.getMapper(Children.class).get(nodes[parent]).ids[linked[parent]++] = nodes[i];
      }
    }
  }

  private int create(int node) {
    int id = world.create();
    world.getMapper(Local.class).create(id).set(forest.local(node));
    world.getMapper(Global.class).create(id);
    if (forest.childCount(node) > 0) {
      world.getMapper(Children.class).create(id).ids = new int[forest.childCount(node)];
    }
    if (forest.isRoot(node)) {
      world.getMapper(Root.class).create(id);
    }
    return id;
  }

  @Override
  public void run() {
    world.process();
  }

  @Override
  public Digest result() {
    return forest.digest(i -> world.getMapper(Global.class).get(nodes[i]).value());
  }

  @Override
  public void close() {
    world.dispose();
  }

  @SuppressWarnings("NullAway.Init") // Artemis injects the mappers.
  private static final class Place extends IteratingSystem {
    ComponentMapper<Local> locals;
    ComponentMapper<Global> globals;
    ComponentMapper<Children> families;

    Place() {
      super(Aspect.all(Root.class));
    }

    @Override
    protected void process(int root) {
      Global global = globals.get(root);
      global.placeRoot(locals.get(root));
      Children children = families.get(root);
      if (children != null) {
        place(children, global);
      }
    }

    private void place(Children siblings, Global parent) {
      for (int id : siblings.ids) {
        Global global = globals.get(id);
        global.placeChild(locals.get(id), parent);
        Children children = families.get(id);
        if (children != null) {
          place(children, global);
        }
      }
    }
  }
}
