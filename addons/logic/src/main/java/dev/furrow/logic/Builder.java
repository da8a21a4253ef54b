package dev.furrow.logic;

import static java.util.Objects.requireNonNull;

import dev.furrow.Prefab;

/**
 * The one place that knows which components, logics and tags make a kind of entity. It is called
 * once for each entity, and may only read the world. If it throws, nothing is spawned. To use
 * another builder, call its {@link #build}.
 */
@FunctionalInterface
public interface Builder {
  /** Describes one entity. */
  void build(Draft draft);

  /** Returns a builder that starts from a prefab. */
  static Builder of(Prefab prefab, Builder rest) {
    requireNonNull(prefab, Draft.NO_PREFAB);
    Builder first = draft -> draft.from(prefab);
    return first.then(rest);
  }

  /** Returns a builder that does what this does, and then what another does. */
  default Builder then(Builder next) {
    requireNonNull(next, Draft.NO_BUILDER);
    return draft -> {
      build(draft);
      next.build(draft);
    };
  }
}
