package dev.furrow.bench.app;

import dev.furrow.World;
import dev.furrow.bench.model.Task;
import java.util.ArrayList;
import java.util.List;

/**
 * Sets up the world of {@link FiftyFeatures} with direct calls, in an order that needs no waiting.
 */
public final class HandWiring implements Task {
  private final List<Object> resources = new ArrayList<>();

  public HandWiring() {
    for (Class<?> type : FiftyFeatures.ALL) {
      try {
        resources.add(type.getDeclaredConstructor().newInstance());
      } catch (ReflectiveOperationException e) {
        throw new LinkageError(type.getName(), e);
      }
    }
  }

  @Override
  public void run() {
    start().close();
  }

  @Override
  public Object result() {
    try (World world = start()) {
      return world.systems().toString();
    }
  }

  private World start() {
    World world = World.builder().threads(1).build();
    for (int i = 0; i < resources.size(); i++) {
      world.register(FiftyFeatures.COMPONENTS.get(i));
      world.setResource(resources.get(i));
      world.schedule(FiftyFeatures.system(i));
    }
    return world;
  }
}
