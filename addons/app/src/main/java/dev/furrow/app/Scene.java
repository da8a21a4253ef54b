package dev.furrow.app;

import dev.furrow.Entity;
import dev.furrow.Transient;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The entities of one file in one world, from {@link Authoring#load}. Any thread may call it. */
@Transient
public final class Scene {
  /** Posted from the root once a scene's entities exist and are linked. */
  public record Loaded(Scene scene) {}

  /** Posted from the root once a loaded scene's entities are destroyed, also at teardown. */
  public record Unloaded(Scene scene) {}

  final List<Provider> providers;

  private final Scenes home;
  private final String file;
  private final List<@Nullable String> names;
  private volatile boolean loaded;

  /**
   * @param names of the providers, by position
   */
  Scene(Scenes home, String file, List<Provider> providers, List<@Nullable String> names) {
    this.home = home;
    this.file = file;
    this.providers = providers;
    this.names = names;
  }

  /** Returns the file, as it was named. */
  public String file() {
    return file;
  }

  /** Returns whether its entities have been created, and not unloaded. */
  public boolean isLoaded() {
    return loaded;
  }

  /**
   * Returns those of its entities that are alive, in the file's order, without presets' children.
   */
  public List<Entity> entities() {
    return providers.stream()
        .map(Provider::entity)
        .filter(entity -> !entity.equals(Entity.NONE))
        .toList();
  }

  /** Makes the next drain destroy its entities, and what their links take along. */
  public void unload() {
    home.unload(this);
  }

  @Override
  public String toString() {
    return file;
  }

  void begin() {
    loaded = true;
  }

  /** Returns whether it was loaded. */
  boolean end() {
    boolean was = loaded;
    loaded = false;
    return was;
  }

  void forEachName(BiConsumer<String, Provider> action) {
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      if (name != null) {
        action.accept(name, providers.get(i));
      }
    }
  }
}
