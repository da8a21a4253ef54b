package dev.furrow;

import static java.util.Objects.requireNonNull;

import dev.furrow.spi.Internals;
import dev.furrow.spi.Term;
import dev.furrow.spi.Term.Role;
import java.util.List;
import java.util.stream.Stream;

/**
 * The terms that choose entities, for a {@link Query} or a {@link Spec}. Each method returns a
 * changed copy, and an entity must meet every term.
 *
 * <p>A disabled entity matches nothing, and a disabled component counts as absent.
 *
 * @param <S> the kind of copy
 */
public abstract sealed class Filter<S> permits Query, Spec {
  Filter() {}

  /** {@link Internals} calls this by name. */
  static Internals internals() {
    return new PackageInternals();
  }

  abstract S plus(Term term);

  /** Keeps to entities that have all of these components. */
  @SafeVarargs
  @SuppressWarnings("varargs") // The array is only read.
  public final S with(Class<? extends Component>... types) {
    return plus(Term.of(Role.WITH, types));
  }

  /** Keeps to entities whose enum component is this constant. */
  public final <E extends Enum<E> & Component> S with(E constant) {
    requireNonNull(constant, "The constant is null. Pass one of an enum that is a component.");
    return plus(new Term(Role.WITH, List.of(constant.getDeclaringClass()), List.of(), constant));
  }

  /** Keeps to entities that have a tag that an add-on made, such as a logic's. */
  public final S with(TagKey tag) {
    return plus(Term.of(Role.WITH, tag));
  }

  /** Leaves out entities that have such a tag. */
  public final S without(TagKey tag) {
    return plus(Term.of(Role.WITHOUT, tag));
  }

  /** Keeps to entities that have at least one of these tags. */
  public final S anyOf(TagKey first, TagKey second, TagKey... more) {
    return plus(
        Term.of(
            Role.ANY_OF,
            first,
            Stream.concat(Stream.of(second), Stream.of(more)).toArray(TagKey[]::new)));
  }

  /** Leaves out entities that have any of these components. */
  @SafeVarargs
  @SuppressWarnings("varargs")
  public final S without(Class<? extends Component>... types) {
    return plus(Term.of(Role.WITHOUT, types));
  }

  /** Keeps to entities that have at least one of these components. Each call is its own choice. */
  @SafeVarargs
  @SuppressWarnings("varargs")
  public final S anyOf(Class<? extends Component>... types) {
    if (types != null && types.length == 0) {
      throw new IllegalArgumentException("anyOf() with no type matches nothing. Pass some.");
    }
    return plus(Term.of(Role.ANY_OF, types));
  }

  /** Lets entities lack these components; a system's parameter is then {@code null}. */
  @SafeVarargs
  @SuppressWarnings("varargs")
  public final S optional(Class<? extends Component>... types) {
    return plus(Term.of(Role.OPTIONAL, types));
  }

  /** Keeps to entities that were spawned from this prefab, or from a variant of it. */
  public final S spawnedAs(Prefab prefab) {
    requireNonNull(prefab, "The prefab is null. Make one with Prefab.of().");
    return plus(new Term(Role.SPAWNED_AS, List.of(SpawnedAs.class), List.of(), prefab));
  }

  /** Treats disabled entities and components as if they were enabled. */
  public final S includeDisabled() {
    return plus(Term.of(Role.INCLUDE_DISABLED));
  }
}
