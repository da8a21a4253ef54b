package dev.furrow.spi;

import static java.util.Objects.requireNonNull;

import dev.furrow.TagKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a query or a system says outside a function's signature.
 *
 * @param keys its types that are not classes
 * @param value the constant or the prefab that the role compares with, if it has one
 */
public record Term(Role role, List<Class<?>> types, List<TypeKey> keys, @Nullable Object value) {
  /** What a term says of its types. Each has the name of the method that adds it. */
  public enum Role {
    WITH,
    WITHOUT,
    ANY_OF,
    OPTIONAL,
    INCLUDE_DISABLED,
    SPAWNED_AS,
    ADDED,
    CHANGED,
    FROM_PARENT,
    PARENTS_FIRST,
    READS,
    WRITES,
    TYPED,
    /** For add-ons: its value is a {@link Tiles.Source}. */
    TILES
  }

  /** Takes an immutable copy. */
  public Term {
    types = List.copyOf(types);
    keys = List.copyOf(keys);
  }

  /** Returns a term with no value, and refuses a null. */
  public static Term of(Role role, Class<?>... types) {
    for (Class<?> type : requireNonNull(types, "The types are null. Pass component classes.")) {
      requireNonNull(type, "A type is null. Pass a component class.");
    }
    return new Term(role, List.of(types), List.of(), null);
  }

  /** Does the same for types that are not classes. */
  public static Term of(Role role, TagKey first, TagKey... more) {
    List<TypeKey> keys =
        Stream.concat(Stream.of(first), Stream.of(more))
            .map(key ->
                (TypeKey) requireNonNull(key, "A tag is null. Pass one that an add-on gave."))
            .toList();
    return new Term(role, List.of(), keys, null);
  }

  /** Returns the types of all the terms that have a role. */
  public static List<Class<?>> typesOf(List<Term> terms, Role role) {
    List<Class<?>> types = new ArrayList<>();
    for (Term term : terms) {
      if (term.role == role) {
        types.addAll(term.types);
      }
    }
    return types;
  }

  /** Returns the call that adds it, such as {@code anyOf(Sheep, Wolf)}. */
  @Override
  public String toString() {
    String[] words = role.name().toLowerCase(Locale.ROOT).split("_", -1);
    String method =
        words.length == 1
            ? words[0]
            : words[0] + Character.toUpperCase(words[1].charAt(0)) + words[1].substring(1);
    String names =
        Stream.concat(types.stream().map(Class::getSimpleName), keys.stream().map(TypeKey::label))
            .collect(Collectors.joining(", "));
    return method + "(" + (value != null ? value : names) + ")";
  }

  /** Returns whether any of the terms has a role. */
  public static boolean anyIs(List<Term> terms, Role role) {
    for (Term term : terms) {
      if (term.role == role) {
        return true;
      }
    }
    return false;
  }
}
