package dev.furrow.logic;

import static java.util.Objects.requireNonNull;

import dev.furrow.Bundle;
import dev.furrow.Prefab;
import java.util.ArrayList;
import java.util.List;

/** An entity that a {@link Builder} is describing. Use it only inside that call. */
public final class Draft {
  static final String NO_PREFAB = "The prefab is null. Make one with Prefab.of().";
  static final String NO_BUILDER = "The builder is null. Pass a function of a Draft.";

  final List<Prefab> prefabs = new ArrayList<>(1);
  final List<Bundle[]> parts = new ArrayList<>(2);
  final List<Logic> logics = new ArrayList<>(4);
  final List<Enum<?>> tags = new ArrayList<>();
  final List<Object> injected = new ArrayList<>();
  private final int index;
  private boolean finished;

  Draft(int index) {
    this.index = index;
  }

  /** Returns the entity's position among those of one call to {@code spawn}. */
  public int index() {
    return index;
  }

  /**
   * Gives it a prefab's components and children. Of several prefabs, a later one's values win, and
   * the entity is {@linkplain dev.furrow.Filter#spawnedAs spawned as} the last.
   */
  public Draft from(Prefab prefab) {
    return plus(prefabs, requireNonNull(prefab, NO_PREFAB));
  }

  /** Gives it components. They replace any prefab's, and those of earlier calls. */
  public Draft set(Bundle... components) {
    return plus(
        parts, requireNonNull(components, "The components are null. Pass records.").clone());
  }

  /** Does the same as {@link Actor#add}. */
  public Draft add(Logic logic) {
    return plus(logics, Registry.checked(logic));
  }

  /** Does the same as {@link Actor#addTag}, but sends no event. */
  public Draft addTag(Enum<?> tag) {
    return plus(tags, Tags.checked(tag));
  }

  /** Does the same as {@link Actor#inject}, once all of its logics have been added. */
  public Draft inject(Object value) {
    return plus(injected, Injector.checked(value));
  }

  void finish() {
    finished = true;
  }

  private <T> Draft plus(List<T> list, T value) {
    if (finished) {
      throw new IllegalStateException(
          "This Draft was kept after its builder's call. Change the entity through its Actor.");
    }
    list.add(value);
    return this;
  }
}
