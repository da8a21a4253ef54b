package dev.furrow.spi;

import static java.util.Objects.requireNonNull;

import dev.furrow.Fn;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link dev.furrow.SystemSpec} asks for.
 *
 * @param name the name given, or null to take it from the function
 * @param terms the types named beside those in the function's signature
 */
public record SystemDefinition(
    Kind kind, Fn function, @Nullable String name, List<Term> terms, Set<Option> options) {

  /** What the function is called for. */
  public enum Kind {
    EACH,
    VISIT,
    ONCE,
    CHUNKS
  }

  /** What a term says of its type. */
  public enum Role {
    WITH,
    WITHOUT,
    READS,
    WRITES
  }

  /** A switch on {@link dev.furrow.SystemSpec}. */
  public enum Option {
    PARALLEL,
    REQUIRE_PARALLEL,
    REQUIRE_VECTOR
  }

  /** One type that the system names outside its signature. */
  public record Term(Role role, Class<?> type) {}

  /** Takes immutable copies. */
  public SystemDefinition {
    requireNonNull(function, "The function is null. Pass a lambda or a method reference.");
    terms = List.copyOf(terms);
    options = Set.copyOf(options);
  }

  /** Returns a definition with no name, terms or options. */
  public static SystemDefinition of(Kind kind, Fn function) {
    return new SystemDefinition(kind, function, null, List.of(), Set.of());
  }

  /** Returns a copy with a name. */
  public SystemDefinition named(String name) {
    return new SystemDefinition(kind, function, name, terms, options);
  }

  /** Returns a copy with a term for each type. */
  public SystemDefinition plus(Role role, Class<?>[] types) {
    List<Term> more = new ArrayList<>(terms);
    for (Class<?> type : requireNonNull(types, "The types are null. Pass component classes.")) {
      more.add(new Term(role, requireNonNull(type, "A type is null. Pass a component class.")));
    }
    return new SystemDefinition(kind, function, name, more, options);
  }

  /** Returns a copy with an option. */
  public SystemDefinition plus(Option option) {
    Set<Option> more = EnumSet.of(option);
    more.addAll(options);
    return new SystemDefinition(kind, function, name, terms, more);
  }
}
