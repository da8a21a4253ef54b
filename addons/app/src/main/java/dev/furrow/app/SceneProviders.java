package dev.furrow.app;

import dev.furrow.Edit;
import dev.furrow.Entity;
import dev.furrow.app.scene.Handles;
import dev.furrow.app.scene.SceneEntity;
import dev.furrow.app.scene.Wire;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a file's entities into providers. */
final class SceneProviders {
  private SceneProviders() {}

  static Scene of(
      Scenes home, int number, String file, List<SceneEntity> entities, OuterNames outer) {
    List<Provider> providers = new ArrayList<>(entities.size());
    List<@Nullable String> names = new ArrayList<>(entities.size());
    for (SceneEntity entity : entities) {
      // Scenes come first, as loaded, so that handles do not depend on where a file is.
      Provider provider = Provider.of("", number).index(providers.size()).set(entity.components());
      provider.file = file;
      provider.line = entity.line();
      if (entity.preset() != null) {
        provider.from(entity.preset());
      }
      if (entity.parent() >= 0) {
        provider.parent(providers.get(entity.parent()));
      }
      if (!entity.wires().isEmpty()) {
        provider.convert(new Wiring(file, entity.line(), entity.wires(), providers, outer));
      }
      providers.add(provider);
      names.add(entity.name());
    }
    return new Scene(home, file, providers, names);
  }

  /** Gives one entity its links, and its components that refer to others. */
  private record Wiring(
      String file, int line, List<Wire> wires, List<Provider> providers, OuterNames outer)
      implements Converter, Handles {
    @Override
    public void apply(Description entity) {}

    @Override
    public void link(Entity entity, Edit edit) {
      wires.forEach(wire -> wire.connect(entity, this, edit));
    }

    @Override
    public Entity inner(int index) {
      return providers.get(index).entity();
    }

    @Override
    public Entity outer(String name) {
      for (Provider provider : outer.named(name)) {
        if (!provider.entity().equals(Entity.NONE)) {
          return provider.entity();
        }
      }
      throw new SceneException(
          file, line, "The entity \"" + name + "\" of another scene has been destroyed.", null);
    }
  }
}
