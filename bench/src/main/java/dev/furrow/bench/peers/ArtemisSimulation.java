package dev.furrow.bench.peers;

import com.artemis.InvocationStrategy;
import dev.furrow.bench.model.Rules;
import dev.furrow.bench.model.Sample;
import dev.furrow.bench.model.Scene;
import dev.furrow.bench.model.Simulation;
import dev.furrow.bench.peers.Parts.Heat;
import dev.furrow.bench.peers.Parts.Life;
import java.util.function.IntFunction;

/** A scene in Artemis-odb. */
public final class ArtemisSimulation extends ArtemisWorld implements Simulation {
  public ArtemisSimulation(Scene scene, int size) {
    super(
        size,
        ArtemisSystems.of(scene, size),
        scene == Scene.MANY_SYSTEMS ? new ArtemisRounds() : new InvocationStrategy());
    IntFunction<Sample> entities = scene.entities(size);
    for (int i = 0; i < size; i++) {
      add(entities.apply(i));
    }
    world.setDelta(Rules.DT);
  }

  private void add(Sample s) {
    int id = world.create(particle);
    positions.get(id).set(s.x(), s.y(), s.z());
    velocities.get(id).set(s.vx(), s.vy(), s.vz());
    if (!Float.isNaN(s.life())) {
      world.getMapper(Life.class).create(id).set(s.life());
    }
    if (!Float.isNaN(s.heat())) {
      world.getMapper(Heat.class).create(id).set(s.heat());
    }
    for (int tag = 0; tag < Sample.TAGS; tag++) {
      if (s.hasTag(tag)) {
        world.getMapper(Parts.TAGS.get(tag).getClass()).create(id);
      }
    }
  }

  @Override
  public void tick() {
    world.process();
  }
}
