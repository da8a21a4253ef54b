package dev.furrow.bench.peers;

import com.badlogic.ashley.core.Engine;
import com.badlogic.ashley.core.Entity;
import dev.furrow.bench.model.Rules;
import dev.furrow.bench.model.Sample;
import dev.furrow.bench.model.Scene;
import dev.furrow.bench.model.Simulation;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** The iterate and frame scenes in Ashley. */
public final class AshleySimulation implements Simulation {
  private final Engine engine = new Engine();

  public AshleySimulation(Scene scene, int size) {
    AshleySystems.addTo(engine, scene);
    IntFunction<Sample> entities = scene.entities(size);
    for (int i = 0; i < size; i++) {
      Entity entity = engine.createEntity();
      Parts.of(entities.apply(i)).forEach(entity::add);
      engine.addEntity(entity);
    }
  }

  @Override
  public void tick() {
    engine.update(Rules.DT);
  }

  @Override
  public void forEach(Consumer<Sample> action) {
    for (Entity entity : engine.getEntities()) {
      action.accept(Parts.sample(entity::getComponent));
    }
  }

  /** Does nothing: Ashley holds only heap objects. */
  @Override
  public void close() {}
}
