package dev.furrow.app;

import dev.furrow.Catalogue;
import dev.furrow.app.scene.SceneEntity;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/** One run's scenes in one world. Any thread may call it: the lock is that of the intents. */
final class Scenes {
  @FunctionalInterface
  interface Reading {
    List<SceneEntity> read(Catalogue catalogue, Map<String, Integer> outerNames);
  }

  private final Realm realm;
  private final Intents intents;
  private final AtomicInteger loads = new AtomicInteger();
  private final Set<Scene> all = new LinkedHashSet<>();

  /** Only a scene that names another's entity needs this, so scenes wait to be entered. */
  private final Map<String, List<Provider>> byName = new HashMap<>();

  private final Set<Scene> unindexed = new LinkedHashSet<>();
  private final Set<Scene> arriving = new LinkedHashSet<>();
  private final List<Scene> leaving = new ArrayList<>();
  private boolean closed;

  Scenes(Realm realm) {
    this.realm = realm;
    this.intents = realm.authoring.intents;
  }

  Scene load(String file, Reading reading) {
    OuterNames outer = new OuterNames(this);
    Scene scene =
        SceneProviders.of(
            this,
            loads.getAndIncrement(),
            file,
            reading.read(realm.world().catalogue(), outer),
            outer);
    synchronized (intents) {
      if (closed) {
        throw new IllegalStateException(
            "The app stopped while " + file + " was read. Load it again after start().");
      }
      intents.add(scene.providers, true);
      all.add(scene);
      unindexed.add(scene);
      arriving.add(scene);
    }
    return scene;
  }

  void unload(Scene scene) {
    synchronized (intents) {
      if (forget(scene)) {
        scene.providers.reversed().forEach(intents::remove);
        arriving.remove(scene);
        leaving.add(scene);
        intents.touch();
      }
    }
  }

  List<Scene> all() {
    synchronized (intents) {
      return List.copyOf(all);
    }
  }

  /** Returns the providers of a name that have an entity, or are about to. */
  List<Provider> named(String name) {
    synchronized (intents) {
      return index().getOrDefault(name, List.of()).stream()
          .filter(provider -> provider.standing.owner != null)
          .toList();
    }
  }

  List<String> names() {
    synchronized (intents) {
      return List.copyOf(index().keySet());
    }
  }

  List<Scene> takeArriving() {
    return take(arriving);
  }

  List<Scene> takeLeaving() {
    return take(leaving);
  }

  /** Returns those that may be loaded, last first, and refuses any more. */
  List<Scene> takeAll() {
    synchronized (intents) {
      closed = true;
      leaving.addAll(take(all).reversed());
      return take(leaving);
    }
  }

  void failed(List<Scene> scenes) {
    synchronized (intents) {
      scenes.forEach(this::forget);
    }
  }

  void arrived(List<Scene> scenes, Failures failures) {
    scenes.forEach(Scene::begin);
    scenes.forEach(scene -> failures.attempt(() -> realm.root.post(new Scene.Loaded(scene))));
  }

  void departed(List<Scene> scenes, Failures failures) {
    for (Scene scene : scenes) {
      if (scene.end()) {
        failures.attempt(() -> realm.root.post(new Scene.Unloaded(scene)));
      }
    }
  }

  private Map<String, List<Provider>> index() {
    for (Scene scene : take(unindexed)) {
      scene.forEachName(
          (name, provider) -> byName.computeIfAbsent(name, _ -> new ArrayList<>(1)).add(provider));
    }
    return byName;
  }

  private boolean forget(Scene scene) {
    boolean had = all.remove(scene);
    if (had && !unindexed.remove(scene)) {
      Set<Provider> gone = Set.copyOf(scene.providers);
      Set<String> names = new LinkedHashSet<>();
      scene.forEachName((name, _) -> names.add(name));
      names.forEach(name ->
          byName.computeIfPresent(
              name, (_, list) -> list.removeIf(gone::contains) && list.isEmpty() ? null : list));
    }
    return had;
  }

  private List<Scene> take(Collection<Scene> scenes) {
    synchronized (intents) {
      List<Scene> taken = List.copyOf(scenes);
      scenes.clear();
      return taken;
    }
  }
}
