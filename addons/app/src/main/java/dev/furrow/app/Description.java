package dev.furrow.app;

import static java.util.Objects.requireNonNull;

import dev.furrow.Bundle;
import dev.furrow.Prefab;
import dev.furrow.World;
import dev.furrow.spi.Blueprint;
import java.util.ArrayList;
import java.util.List;

/**
 * What a {@link Converter} says an entity has. Components win over prefabs, and a later one over an
 * earlier. Do not keep it.
 */
public final class Description {
  private final World world;
  private final List<Prefab> prefabs;
  private final List<Bundle[]> parts;
  private boolean closed;

  Description(World world, List<Prefab> prefabs, List<Bundle[]> parts) {
    this.world = world;
    this.prefabs = new ArrayList<>(prefabs);
    this.parts = new ArrayList<>(parts);
  }

  /** Adds components, or replaces those that it has. */
  public Description set(Bundle... components) {
    checkOpen();
    parts.add(requireNonNull(components, Provider.NO_COMPONENTS).clone());
    return this;
  }

  /** Adds a prefab's components and children. The entity is spawned as its last prefab. */
  public Description from(Prefab prefab) {
    checkOpen();
    prefabs.add(requireNonNull(prefab, Provider.NO_PREFAB));
    return this;
  }

  /** Returns the world, to read. */
  public World world() {
    return world;
  }

  Blueprint close() {
    closed = true;
    return new Blueprint(prefabs, parts, List.of());
  }

  private void checkOpen() {
    if (closed) {
      throw new IllegalStateException(
          "This description was kept after apply(). Change the entity in link(), through its Edit.");
    }
  }
}
