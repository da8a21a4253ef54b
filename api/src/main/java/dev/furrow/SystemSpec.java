package dev.furrow;

import static java.util.Objects.requireNonNull;

import dev.furrow.spi.SystemDefinition;
import dev.furrow.spi.SystemDefinition.Kind;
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
 */
public sealed class SystemSpec extends Filter<SystemSpec> permits ChunkSpec {
  private final SystemDefinition definition;

  SystemSpec(Kind kind, Fn function) {
    this(SystemDefinition.of(kind, function));
  }

  SystemSpec(SystemDefinition definition) {
    this.definition = definition;
  }

  /** Adds all of a query's terms. */
  public final SystemSpec matching(Query query) {
    SystemSpec spec = this;
    for (Term term :
        requireNonNull(query, "The query is null. Make one with query().").selection().terms()) {
      spec = spec.plus(term);
    }
    return spec;
  }

  /**
   * Keeps to entities that have all of these components, and gained one since this system last
   * visited them. Several {@code added} and {@code changed} types are alternatives.
   */
  @SafeVarargs
  @SuppressWarnings("varargs") // The array is only read.
  public final SystemSpec added(Class<? extends Component>... types) {
    return plus(Term.of(Role.ADDED, types));
  }

  /**
   * Does the same as {@link #added}, and also visits entities whose value has been replaced by one
   * that is not equal. What this system itself returns does not count.
   */
  @SafeVarargs
  @SuppressWarnings("varargs")
  public final SystemSpec changed(Class<? extends Component>... types) {
    return plus(Term.of(Role.CHANGED, types));
  }

  /** Visits each entity after its {@linkplain ChildOf parent}, and not in storage order. */
  public final SystemSpec parentsFirst() {
    return plus(Term.of(Role.PARENTS_FIRST));
  }

  /**
   * Fills the parameters of these types from the entity's parent, and runs {@link #parentsFirst},
   * so they hold what the system has just written there. Of two parameters of one type, the second
   * is the parent's. An entity whose parent lacks one, or that has no parent, is skipped unless the
   * type is {@link #optional}.
   */
  @SafeVarargs
  @SuppressWarnings("varargs")
  public final SystemSpec fromParent(Class<? extends Component>... types) {
    return plus(Term.of(Role.FROM_PARENT, types)).parentsFirst();
  }

  /**
   * Gives the {@code T} of each {@link EventReader}, {@link Removed}, {@link Links} and {@link
   * Multi} parameter, in order. A lambda needs this, since Java erases those from it; a method
   * reference does not.
   */
  public final SystemSpec typed(Class<?>... typeArguments) {
    return plus(Term.of(Role.TYPED, typeArguments));
  }

  /** Names the system in errors and in {@link World#explain()}. Default: its class and method. */
  public final SystemSpec named(String name) {
    if (requireNonNull(name, "The name is null. Pass some text.").isBlank()) {
      throw new IllegalArgumentException("The name is blank. Pass some text.");
    }
    return new SystemSpec(definition.named(name));
  }

  /**
   * Runs the function in parallel although its bytecode does not show that to be safe. The caller
   * answers for what else it touches. It still may not change the world except by its result and
   * its parameters, nor {@code get} a type that it or a neighbouring {@code parallel()} system
   * writes.
   */
  public final SystemSpec parallel() {
    return new SystemSpec(definition.plus(Option.PARALLEL));
  }

  /**
   * Makes {@code schedule} and {@code run} fail, with the reason, if the system would be serial.
   */
  public final SystemSpec requireParallel() {
    return new SystemSpec(definition.plus(Option.REQUIRE_PARALLEL));
  }

  /**
   * Makes {@code schedule} and {@code run} fail, with the reason, unless the function compiles to a
   * vector loop. This judges the function, so it also passes where SIMD is turned off.
   */
  public final SystemSpec requireVector() {
    return new SystemSpec(definition.plus(Option.REQUIRE_VECTOR));
  }

  /** Returns what was asked for, for the engine and add-ons. */
  public final SystemDefinition definition() {
    return definition;
  }

  @Override
  final SystemSpec plus(Term term) {
    return new SystemSpec(definition.plus(term));
  }
}
