package dev.furrow.app;

import static java.util.Objects.requireNonNull;

import dev.furrow.Group;
import dev.furrow.World;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * A part of an {@link App} that can be switched off: resources, systems, subsystems and other
 * features. It is a {@link Subsystem}, with the same lifecycle, and each start makes a new one. The
 * marked types and {@linkplain AutoSchedule systems} in its package, and in those of its
 * superclasses, are discovered.
 */
public abstract class Feature extends Subsystem {
  private transient @Nullable List<FeatureEntry> nested = new ArrayList<>();

  /** Makes a feature that is in no app. */
  protected Feature() {}

  /**
   * Asks for another feature, from the constructor. It becomes a child, unless it is disabled or
   * the world has it already.
   */
  protected final void nest(Class<? extends Feature> type) {
    nest(new FeatureEntry(type, null));
  }

  /** Does the same, with a function that makes it. No other may add that class first. */
  protected final <F extends Feature> void nest(Class<F> type, Callable<? extends F> maker) {
    nest(new FeatureEntry(type, requireNonNull(maker, WorldPlan.NO_FUNCTION)));
  }

  /** Returns the groups to create. Default: none. */
  protected List<Group> groups() {
    return List.of();
  }

  /** {@linkplain World#register Registers} types and prefabs that discovery does not find. */
  protected void register() throws Exception {}

  final List<FeatureEntry> takeNested() {
    List<FeatureEntry> taken = requireNonNull(nested);
    nested = null;
    return taken;
  }

  private void nest(FeatureEntry entry) {
    if (nested == null) {
      throw new IllegalStateException(
          "It is too late for %s to nest %s. Call nest() in the constructor."
              .formatted(name(), entry.type().getSimpleName()));
    }
    nested.add(entry);
  }
}
