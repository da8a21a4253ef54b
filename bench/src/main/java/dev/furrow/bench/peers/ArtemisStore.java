package dev.furrow.bench.peers;

import com.artemis.ComponentMapper;
import dev.furrow.bench.model.Rules;
import dev.furrow.bench.model.Store;
import dev.furrow.bench.peers.Parts.Heat;
import dev.furrow.bench.peers.Parts.Position;
import java.util.Arrays;
import java.util.List;

/** Entity operations in Artemis-odb. It defers part of each change, so each ends in process(). */
public final class ArtemisStore extends ArtemisWorld implements Store {
  private final ComponentMapper<Heat> heats = world.getMapper(Heat.class);
  private final int[] handles;
  private int[] chosen = {};

  public ArtemisStore(int size) {
    super(size, List.of());
    handles = new int[size];
  }

  @Override
  public void create() {
    for (int i = 0; i < handles.length; i++) {
      handles[i] = spawn(i);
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
    addHeatTo(handles);
  }

  @Override
  public void removeHeat() {
    removeHeatFrom(handles);
  }

  @Override
  public void choose(int[] indexes) {
    chosen = Arrays.stream(indexes).map(i -> handles[i]).toArray();
  }

  @Override
  public void addHeatToChosen() {
    addHeatTo(chosen);
  }

  @Override
  public void removeHeatFromChosen() {
    removeHeatFrom(chosen);
  }

  @Override
  public float readChosen() {
    float sum = 0;
    for (int id : chosen) {
      Position p = positions.get(id);
      sum += p.x + p.y + p.z;
    }
    return sum;
  }

  private void addHeatTo(int[] ids) {
    for (int id : ids) {
      heats.create(id).set(Rules.HOT);
    }
    world.process();
  }

  private void removeHeatFrom(int[] ids) {
    for (int id : ids) {
      heats.remove(id);
    }
    world.process();
  }
}
