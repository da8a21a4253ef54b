package dev.furrow;

import static java.util.Objects.requireNonNull;

import dev.furrow.spi.SystemDefinition;
import dev.furrow.spi.SystemDefinition.Option;
import dev.furrow.spi.Term;
import dev.furrow.spi.Term.Role;

/**
 * A function and the way to run it, made by {@link Systems}. It is immutable: each method returns a
 * changed copy, and one spec can serve many worlds.
 *
 * <p>A system that reads changes, removals or events is a <b>reader</b>, with its own record of
 * what it has seen. Each scheduled system is one, and so is each spec object that is given to
 * {@link World#run}: keep the spec to carry on from its last run.
 *
 * @param <S> the kind of copy
 */
public abstract sealed class Spec<S> extends Filter<S> permits SystemSpec, Reduction {
  private final SystemDefinition definition;

  Spec(SystemDefinition definition) {
    this.definition = definition;
  }

  abstract S copy(SystemDefinition changed);

  /** Adds all of a query's terms. */
  public final S matching(Query query) {
    SystemDefinition more = definition;
    for (Term term :
        requireNonNull(query, "The query is null. Make one with query().").selection().terms()) {
      more = more.plus(term);
    }
    return copy(more);
  }

  /**
   * Keeps to entities that have all of these components, and gained one since this system last
   * visited them. Several {@code added} and {@code changed} types are alternatives.
   */
  @SafeVarargs
  @SuppressWarnings("varargs") // The array is only read.
  public final S added(Class<? extends Component>... types) {
    return plus(Term.of(Role.ADDED, types));
  }

  /**
   * Does the same as {@link #added}, and also visits entities whose value has been replaced by one
   * that is not equal. What this system itself returns does not count.
   */
  @SafeVarargs
  @SuppressWarnings("varargs")
  public final S changed(Class<? extends Component>... types) {
    return plus(Term.of(Role.CHANGED, types));
  }

  /**
   * Gives the {@code T} of each {@link Lookup}, {@link Accumulate}, {@link EventReader}, {@link
   * Removed}, {@link Links} and {@link Multi} parameter, in order. A lambda needs this, since Java
   * erases those from it; a method reference does not.
   */
  public final S typed(Class<?>... typeArguments) {
    return plus(Term.of(Role.TYPED, typeArguments));
  }

  /**
   * Names the system, for errors, {@link World#explain()}, ordering and its {@link Rng}. Default:
   * its class and method.
   */
  public final S named(String name) {
    if (requireNonNull(name, "The name is null. Pass some text.").isBlank()) {
      throw new IllegalArgumentException("The name is blank. Pass some text.");
    }
    return copy(definition.named(name));
  }

  /**
   * Runs the function in parallel although its bytecode does not show that to be safe. The caller
   * answers for what else it touches. It still may not change the world except by its result and
   * its parameters, nor {@code get} a type that it or a neighbouring {@code parallel()} system
   * writes.
   */
  public final S parallel() {
    return copy(definition.plus(Option.PARALLEL));
  }

  /**
   * Makes {@code schedule} and {@code run} fail, with the reason, if the system would be serial.
   */
  public final S requireParallel() {
    return copy(definition.plus(Option.REQUIRE_PARALLEL));
  }

  /**
   * Makes {@code schedule} and {@code run} fail, with the reason, unless the function compiles to a
   * vector loop. This judges the function, so it also passes where SIMD is turned off.
   */
  public final S requireVector() {
    return copy(definition.plus(Option.REQUIRE_VECTOR));
  }

  /** Returns what was asked for. */
  final SystemDefinition definition() {
    return definition;
  }

  @Override
  final S plus(Term term) {
    return copy(definition.plus(term));
  }
}
