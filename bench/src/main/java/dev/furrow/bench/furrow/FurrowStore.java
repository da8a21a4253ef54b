package dev.furrow.bench.furrow;

import static dev.furrow.Systems.once;

import dev.furrow.Commands;
import dev.furrow.Components;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.Query;
import dev.furrow.SystemSpec;
import dev.furrow.World;
import dev.furrow.bench.furrow.Parts.Heat;
import dev.furrow.bench.furrow.Parts.Position;
import dev.furrow.bench.model.Rules;
import dev.furrow.bench.model.Sample;
import dev.furrow.bench.model.Store;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Entity operations in Furrow. Handles are kept as their bits, as Artemis's are kept as ints. */
public final class FurrowStore implements Store {
  private final World world = World.builder().threads(1).build();
  private final Components<Position> positions = world.components(Position.class);
  private final Components<Heat> heats = world.components(Heat.class);
  private final Query everything = world.query(Position.class);
  private final SystemSpec addToChosen = once(this::recordAdds);
  private final SystemSpec removeFromChosen = once(this::recordRemoves);
  private final long[] handles;
  private long[] chosen = {};
  private @Nullable Entities batch;

  /** The last bulk spawn's handles, until a call needs them in the array. */
  private @Nullable Entities bulk;

  public FurrowStore(int size) {
    handles = new long[size];
  }

  @Override
  public void create() {
    for (int i = 0; i < handles.length; i++) {
      handles[i] = world.spawn(Parts.newborn(i)).bits();
    }
  }

  @Override
  public void createBulk() {
    bulk = world.spawn(handles.length, Parts::newborn);
  }

  @Override
  public void destroy() {
    for (long bits : handles()) {
      world.destroy(new Entity(bits));
    }
    // The last few rows go at the next tick, so that is timed too, as Artemis's process() is.
    world.tick();
  }

  @Override
  public void addHeat() {
    for (long bits : handles()) {
      world.set(new Entity(bits), new Heat(Rules.HOT));
    }
  }

  @Override
  public void removeHeat() {
    for (long bits : handles()) {
      world.remove(new Entity(bits), Heat.class);
    }
  }

  @Override
  public void addHeatBulk() {
    everything.set(new Heat(Rules.HOT));
  }

  @Override
  public void removeHeatBulk() {
    everything.remove(Heat.class);
  }

  @Override
  public void disableHeat() {
    for (long bits : handles()) {
      heats.disable(new Entity(bits));
    }
  }

  @Override
  public void enableHeat() {
    for (long bits : handles()) {
      heats.enable(new Entity(bits));
    }
  }

  @Override
  public void choose(int[] indexes) {
    long[] all = handles();
    batch = null;
    chosen = Arrays.stream(indexes).mapToLong(i -> all[i]).toArray();
  }

  @Override
  public void addHeatToChosen() {
    world.run(addToChosen);
  }

  private void recordAdds(Commands commands) {
    for (long bits : chosen) {
      commands.set(new Entity(bits), new Heat(Rules.HOT));
    }
  }

  @Override
  public void removeHeatFromChosen() {
    world.run(removeFromChosen);
  }

  private void recordRemoves(Commands commands) {
    for (long bits : chosen) {
      commands.remove(new Entity(bits), Heat.class);
    }
  }

  @Override
  public float readChosen() {
    float sum = 0;
    for (long bits : chosen) {
      Position p = positions.get(new Entity(bits));
      sum += p.x() + p.y() + p.z();
    }
    return sum;
  }

  @Override
  public float gatherChosen() {
    if (batch == null) {
      batch = Entities.copyOf(Arrays.stream(chosen).mapToObj(Entity::new).toList());
    }
    float[] sum = new float[1];
    positions.forEach(batch, (_, p) -> sum[0] += p.x() + p.y() + p.z());
    return sum[0];
  }

  private long[] handles() {
    Entities spawned = bulk;
    if (spawned != null) {
      Arrays.setAll(handles, i -> spawned.get(i).bits());
      bulk = null;
    }
    return handles;
  }

  @Override
  public void forEach(Consumer<Sample> action) {
    Parts.forEach(world, action);
  }

  @Override
  public void close() {
    world.close();
  }
}
