package dev.furrow.scheduler;

import dev.furrow.Spec;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The readers that {@code run} has met, each kept while the program holds its spec. Only the thread
 * that holds the world may call it.
 */
final class Readers {
  /** A spec's system. */
  static final class Kept extends WeakReference<Spec<?>> {
    final BoundSystem system;
    boolean running;

    private Kept(Spec<?> spec, BoundSystem system, ReferenceQueue<Spec<?>> queue) {
      super(spec, queue);
      this.system = system;
    }
  }

  private final Map<Spec<?>, Kept> bySpec = new WeakHashMap<>();

  /** A reference that nothing holds is never queued. */
  private final Set<Kept> all = new HashSet<>();

  private final ReferenceQueue<Spec<?>> forgotten = new ReferenceQueue<>();

  @Nullable Kept find(Spec<?> spec) {
    return all.isEmpty() ? null : bySpec.get(spec);
  }

  Kept add(Spec<?> spec, BoundSystem system) {
    Kept kept = new Kept(spec, system, forgotten);
    bySpec.put(spec, kept);
    all.add(kept);
    return kept;
  }

  /** Stops tracking for the readers that can never run again. */
  void dropForgotten() {
    while (!all.isEmpty() && forgotten.poll() instanceof Kept kept) {
      all.remove(kept);
      kept.system.body.stop();
    }
  }
}
