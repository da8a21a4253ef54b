package dev.furrow.bench.jmh;

import dev.furrow.bench.model.Digest;
import dev.furrow.bench.model.Scene;
import dev.furrow.bench.model.Simulation;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;

/** One tick of a scene. */
public abstract class SceneOperation extends Operation {
  /** Over all rehearsals, long enough for each particle to bounce, or to die and be replaced. */
  private static final int TICKS_A_REHEARSAL = 40;

  /** A large world gets fewer ticks, or checking it would take longer than timing it. */
  private static final int ROWS_A_REHEARSAL = 1_000_000;

  private final Scene scene;
  private Simulation simulation;

  @SuppressWarnings("NullAway.Init") // JMH sets the parameters after construction.
  SceneOperation(Scene scene) {
    this.scene = scene;
  }

  @Override
  final void open() {
    simulation = library.simulation(scene, size);
  }

  @Override
  final void warmUp() {
    simulation.warmUp();
  }

  @Benchmark
  public final void run() {
    simulation.tick();
  }

  @Override
  final void rehearse(List<Object> results) {
    int ticks = Math.clamp(ROWS_A_REHEARSAL / size, 1, TICKS_A_REHEARSAL);
    for (int i = 0; i < ticks; i++) {
      run();
    }
    results.add(Digest.of(simulation));
  }

  @Override
  public final void close() {
    simulation.close();
  }
}
