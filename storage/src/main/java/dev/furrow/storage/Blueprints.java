package dev.furrow.storage;

import static dev.furrow.spi.Internals.INTERNALS;

import dev.furrow.Entities;
import dev.furrow.Prefab;
import dev.furrow.spi.Blueprint;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Spawns entities that each have a {@link Blueprint} of their own. The caller must hold the gate.
 */
public final class Blueprints {
  private final Storage storage;
  private final Batch batch;

  // Neighbours mostly have the same prefabs.
  private List<Prefab> prefabs = List.of();
  private Parts template = Parts.NONE;

  /** By the prefabs that they have as children, in the order first met. */
  private final Map<List<Prefab>, LongArrayList> parents = new LinkedHashMap<>();

  private @Nullable LongArrayList siblings;

  private Blueprints(Batch batch) {
    this.storage = batch.storage;
    this.batch = batch;
  }

  public static Entities spawn(
      Storage storage, int count, IntFunction<Blueprint> source, Consumer<Entities> made) {
    return Batch.run(
        storage,
        batch -> {
          Entities entities = new Blueprints(batch).spawn(count, source);
          made.accept(entities);
          return entities;
        });
  }

  private Entities spawn(int count, IntFunction<Blueprint> source) {
    HandleList handles = batch.begin(count);
    for (int i = 0; i < count; i++) {
      Blueprint blueprint = source.apply(i);
      if (!blueprint.prefabs().equals(prefabs)) {
        follow(blueprint.prefabs());
      }
      Parts parts = template.overriddenBy(storage.catalog(), blueprint.parts(), blueprint.keyed());
      long handle = storage.edits().append(parts.completed(null).made());
      batch.note(handles, handle);
      if (siblings != null) {
        siblings.add(handle);
      }
    }
    parents.forEach((children, list) -> batch.spawnDescendants(list.size(), list::get, children));
    return handles.toEntities();
  }

  private void follow(List<Prefab> next) {
    prefabs = next;
    template = Parts.NONE;
    List<Prefab> children = new ArrayList<>();
    for (Prefab prefab : next) {
      template = template.plus(storage.recipes().partsOf(prefab));
      children.addAll(INTERNALS.definitionOf(prefab).children());
    }
    siblings =
        children.isEmpty() ? null : parents.computeIfAbsent(children, _ -> new LongArrayList());
  }
}
