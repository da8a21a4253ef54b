package dev.furrow.bench.peers;

import com.artemis.Archetype;
import com.artemis.ArchetypeBuilder;
import com.artemis.Aspect;
import com.artemis.ComponentMapper;
import com.artemis.PooledComponent;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.artemis.utils.IntBag;
import dev.furrow.bench.model.Heatable;
import dev.furrow.bench.model.Rules;
import dev.furrow.bench.model.Sample;
import java.util.function.Consumer;

/**
 * Artemis-odb with pooled components. Pooling speeds creation in a used world and slows
 * destruction, so it is a side of its own, and each workload is judged against the faster way.
 */
public final class PooledArtemisPopulation implements Heatable {
  /** Three floats that Artemis pools. */
  public abstract static class Triple extends PooledComponent {
    float x;
    float y;
    float z;

    final void set(float x, float y, float z) {
      this.x = x;
      this.y = y;
      this.z = z;
    }

    /** Does nothing, since creation sets every field. */
    @Override
    protected final void reset() {}
  }

  public static final class Position extends Triple {}

  public static final class Velocity extends Triple {}

  public static final class Heat extends PooledComponent {
    float degrees;

    /** Does nothing, since adding sets the field. */
    @Override
    protected void reset() {}
  }

  private final World world;
  private final ComponentMapper<Position> positions;
  private final ComponentMapper<Velocity> velocities;
  private final ComponentMapper<Heat> heats;
  private final Archetype particle;
  private final int[] handles;

  public PooledArtemisPopulation(int size) {
    world = new World(new WorldConfiguration().expectedEntityCount(size));
    positions = world.getMapper(Position.class);
    velocities = world.getMapper(Velocity.class);
    heats = world.getMapper(Heat.class);
    particle = new ArchetypeBuilder().add(Position.class).add(Velocity.class).build(world);
    handles = new int[size];
  }

  @Override
  public void create() {
    for (int i = 0; i < handles.length; i++) {
      int id = world.create(particle);
      positions.get(id).set(i, Rules.Y, 0);
      velocities.get(id).set(Rules.vx(i), Rules.VY, Rules.VZ);
      handles[i] = id;
    }
    world.process();
  }

  @Override
  public void destroy() {
    for (int id : handles) {
      world.delete(id);
    }
    world.process();
  }

  @Override
  public void addHeat() {
    for (int id : handles) {
      heats.create(id).degrees = Rules.HOT;
    }
    world.process();
  }

  @Override
  public void removeHeat() {
    for (int id : handles) {
      heats.remove(id);
    }
    world.process();
  }

  @Override
  public void forEach(Consumer<Sample> action) {
    IntBag all = world.getAspectSubscriptionManager().get(Aspect.all()).getEntities();
    for (int i = 0; i < all.size(); i++) {
      Position p = positions.get(all.get(i));
      Velocity v = velocities.get(all.get(i));
      float heat = heats.has(all.get(i)) ? heats.get(all.get(i)).degrees : Sample.ABSENT;
      action.accept(new Sample(p.x, p.y, p.z, v.x, v.y, v.z, Sample.ABSENT, heat, 0));
    }
  }

  @Override
  public void close() {
    world.dispose();
  }
}
