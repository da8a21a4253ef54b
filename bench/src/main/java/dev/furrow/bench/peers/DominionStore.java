package dev.furrow.bench.peers;

import dev.dominion.ecs.api.Composition;
import dev.dominion.ecs.api.Entity;
import dev.furrow.bench.model.Rules;
import dev.furrow.bench.model.Store;
import dev.furrow.bench.peers.Parts.Heat;
import dev.furrow.bench.peers.Parts.Position;
import java.util.Arrays;

/** Entity operations in Dominion, through its prepared compositions and modifiers. */
public final class DominionStore extends DominionWorld implements Store {
  private final Composition.ByAdding1AndRemoving<Heat> adding =
      dominion.composition().byAdding1AndRemoving(Heat.class);
  private final Composition.ByRemoving removing = dominion.composition().byRemoving(Heat.class);
  private final Entity[] handles;
  private Entity[] chosen = {};

  public DominionStore(int size) {
    handles = new Entity[size];
  }

  @Override
  public void create() {
    for (int i = 0; i < handles.length; i++) {
      handles[i] = spawn(i);
    }
  }

  @Override
  public void destroy() {
    for (Entity entity : handles) {
      dominion.deleteEntity(entity);
    }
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
    chosen = Arrays.stream(indexes).mapToObj(i -> handles[i]).toArray(Entity[]::new);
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
    for (Entity entity : chosen) {
      Position p = entity.get(Position.class);
      sum += p.x + p.y + p.z;
    }
    return sum;
  }

  private void addHeatTo(Entity[] entities) {
    for (Entity entity : entities) {
      dominion.modifyEntity(adding.withValue(entity, new Heat().set(Rules.HOT)));
    }
  }

  private void removeHeatFrom(Entity[] entities) {
    for (Entity entity : entities) {
      dominion.modifyEntity(removing.withValue(entity));
    }
  }
}
