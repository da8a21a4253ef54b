package dev.furrow.app;

import dev.furrow.Catalogue;
import dev.furrow.app.scene.SceneEntity;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One run's scenes in one world. Any thread may call it: the lock is that of the intents. */
final class Scenes {
  @FunctionalInterface
  interface Reading {
    List<SceneEntity> read(Catalogue catalogue, Map<String, Integer> outerNames);
  }

  private final Realm realm;
  private final Intents intents;
  private final List<Scene> all = new ArrayList<>();
  private final List<Scene> arriving = new ArrayList<>();
  private final List<Scene> leaving = new ArrayList<>();
  private boolean closed;

  Scenes(Realm realm) {
    this.realm = realm;
    this.intents = realm.authoring.intents;
  }

  Scene load(String file, Reading reading) {
    OuterNames outer = new OuterNames(all());
    Scene scene =
        SceneProviders.of(this, file, reading.read(realm.world().catalogue(), outer), outer);
    synchronized (intents) {
      if (closed) {
        throw new IllegalStateException(
            "The app stopped while " + file + " was read. Load it again after start().");
      }
      intents.add(scene.providers, true);
      all.add(scene);
      arriving.add(scene);
    }
    return scene;
  }

  void unload(Scene scene) {
    synchronized (intents) {
      if (all.remove(scene)) {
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
      all.removeAll(scenes);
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

  private List<Scene> take(List<Scene> scenes) {
    synchronized (intents) {
      List<Scene> taken = List.copyOf(scenes);
      scenes.clear();
      return taken;
    }
  }
}
