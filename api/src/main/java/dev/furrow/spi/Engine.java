package dev.furrow.spi;

import dev.furrow.World;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The service that implements worlds. */
public interface Engine {
  /**
   * The calling thread's share of the processors, where many worlds run side by side. It is the
   * default number of threads for a world that is built meanwhile.
   */
  ScopedValue<Integer> CORES = ScopedValue.newInstance();

  /** Creates an empty world. */
  World create(Settings settings);

  /** The choices made on a {@link World.Builder}, already checked. */
  record Settings(
      int threads,
      @Nullable Executor pool,
      boolean simd,
      long seed,
      long memoryLimit,
      int eventBacklog,
      double fixedStep,
      int maxCatchUp) {}
}
