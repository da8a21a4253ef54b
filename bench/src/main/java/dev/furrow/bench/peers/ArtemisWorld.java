package dev.furrow.bench.peers;

import com.artemis.Archetype;
import com.artemis.ArchetypeBuilder;
import com.artemis.Aspect;
import com.artemis.BaseSystem;
import com.artemis.ComponentMapper;
import com.artemis.InvocationStrategy;
import com.artemis.SystemInvocationStrategy;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.artemis.utils.IntBag;
import dev.furrow.bench.model.Sample;
import dev.furrow.bench.model.Side;
import dev.furrow.bench.peers.Parts.Position;
import dev.furrow.bench.peers.Parts.Velocity;
import java.util.List;
import java.util.function.Consumer;

/** An Artemis world that is told its size beforehand, with its mappers and a prepared archetype. */
abstract class ArtemisWorld implements Side {
  final World world;
  final ComponentMapper<Position> positions;
  final ComponentMapper<Velocity> velocities;
  final Archetype particle;

  ArtemisWorld(int size, List<BaseSystem> systems) {
    this(size, systems, new InvocationStrategy());
  }

  ArtemisWorld(int size, List<BaseSystem> systems, SystemInvocationStrategy strategy) {
    WorldConfiguration configuration =
        new WorldConfiguration().expectedEntityCount(size).setInvocationStrategy(strategy);
    systems.forEach(configuration::setSystem);
    world = new World(configuration);
    positions = world.getMapper(Position.class);
    velocities = world.getMapper(Velocity.class);
    particle = new ArchetypeBuilder().add(Position.class).add(Velocity.class).build(world);
  }

  final int spawn(int index) {
    int id = world.create(particle);
    positions.get(id).newborn(index);
    velocities.get(id).newborn(index);
    return id;
  }

  @Override
  public final void forEach(Consumer<Sample> action) {
    IntBag all = world.getAspectSubscriptionManager().get(Aspect.all()).getEntities();
    for (int i = 0; i < all.size(); i++) {
      int id = all.get(i);
      action.accept(Parts.sample(type -> world.getMapper(type).get(id)));
    }
  }

  @Override
  public final void close() {
    world.dispose();
  }
}
