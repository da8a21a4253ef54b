package dev.furrow.examples.colony.ants;

import dev.furrow.Bundle;
import dev.furrow.Entity;
import dev.furrow.Name;
import dev.furrow.Vec2;
import dev.furrow.app.Scene;
import dev.furrow.app.SceneException;
import dev.furrow.app.Subsystem;
import dev.furrow.examples.colony.ants.Ants.Population;
import dev.furrow.examples.colony.food.Food;
import dev.furrow.examples.colony.land.Position;
import java.util.ArrayList;
import java.util.List;

/** Shares the population between the nests of a scene, once that is loaded. */
final class Nursery extends Subsystem {
  private final List<Entity> nests = new ArrayList<>();
  private final Dispatcher dispatcher;

  Nursery(Dispatcher dispatcher) {
    this.dispatcher = dispatcher;
  }

  private record Ant(Position position, Errand errand) implements Bundle {}

  @Override
  protected void initialize() {
    collect(Nest.class, (nest, _) -> nests.add(nest), (nest, _) -> nests.remove(nest));
    listen(Scene.Loaded.class, (loaded, _) -> populate(loaded.scene()));
  }

  private void populate(Scene scene) {
    check(scene);
    int ants = world().resource(Population.class).ants();
    for (int i = 0; i < nests.size(); i++) {
      Entity nest = nests.get(i);
      int share = ants / nests.size() + (i < ants % nests.size() ? 1 : 0);
      // Providers suit the few entities that are designed. A crowd is far quicker in one spawn.
      edit().spawn(share, _ -> hatch(nest));
    }
  }

  /** An ant starts part of the way out, or they would all march in one wave. */
  private Ant hatch(Entity nest) {
    Errand errand = dispatcher.outFrom(nest);
    Vec2 home = edit().get(nest, Position.class).point();
    return new Ant(Position.of(home.lerp(errand.goal(), world().rng().nextFloat())), errand);
  }

  /** These rules span entities, so no component's constructor can check them. */
  private void check(Scene scene) {
    if (nests.isEmpty()) {
      throw new SceneException(scene.file(), 0, "The ants have no home. Give an entity a Nest.");
    }
    if (!edit().query(Errand.class).isEmpty()) {
      throw new SceneException(scene.file(), 0, "Only nests hatch ants. Remove each Errand.");
    }
    for (Entity from : edit().query(Trail.class)) {
      for (Entity to : edit().links(Trail.class).targets(from)) {
        if (!nests.contains(from) || !edit().has(to, Food.class)) {
          String name = edit().get(to, Name.class).text();
          String problem = "A Trail to \"" + name + "\" is wrong. Lay it from a Nest to a Food.";
          throw new SceneException(scene.file(), 0, problem);
        }
      }
    }
  }
}
