package dev.furrow.bench.app;

import dev.furrow.World;
import dev.furrow.app.App;
import dev.furrow.bench.furrow.FirstTick;
import dev.furrow.bench.model.Task;

/** Starts and stops an app of {@link FiftyFeatures}. */
public final class FurrowApp implements Task {
  private final App app;

  public FurrowApp() {
    App.Builder builder = App.builder().manual().world(World.builder().threads(1));
    FiftyFeatures.ALL.forEach(builder::feature);
    app = builder.build();
  }

  /** A whole program, whose start is timed from outside. */
  public static void main(String[] args) {
    try (App app = new FurrowApp().app) {
      app.start();
      app.world().tick();
      System.out.println(FirstTick.DONE);
    }
  }

  @Override
  public void run() {
    app.start();
    app.stop();
  }

  @Override
  public Object result() {
    try (app) {
      app.start();
      return app.world().systems().toString();
    }
  }
}
