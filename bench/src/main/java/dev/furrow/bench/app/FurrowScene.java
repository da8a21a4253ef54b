package dev.furrow.bench.app;

import dev.furrow.World;
import dev.furrow.app.App;
import dev.furrow.app.Scene;
import dev.furrow.bench.model.Task;
import java.util.List;

/** Loads a {@link Village} into a running app, and unloads it. */
public final class FurrowScene implements Task {
  private final Village village;
  private final App app =
      App.builder()
          .manual()
          .world(World.builder().threads(1))
          .registrar(world -> world.register(Village.Place.class, Village.Road.class))
          .registrar(world -> world.register(Village.HOUSE))
          .build();

  public FurrowScene(Village village) {
    this.village = village;
    app.start();
  }

  @Override
  public void run() {
    unload(load());
  }

  @Override
  public Object result() {
    Scene scene = load();
    Object digest = Village.digest(app.world());
    unload(scene);
    return List.of(digest, app.world().count());
  }

  @Override
  public void close() {
    app.close();
    village.close();
  }

  private Scene load() {
    Scene scene = app.authoring().load(village.file.path);
    app.authoring().drain();
    return scene;
  }

  private void unload(Scene scene) {
    scene.unload();
    app.authoring().drain();
  }
}
