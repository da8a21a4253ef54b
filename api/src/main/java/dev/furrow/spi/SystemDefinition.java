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
 * @param terms what it says beside the function's signature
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

  /** A switch on {@link dev.furrow.SystemSpec}. */
  public enum Option {
    PARALLEL,
    REQUIRE_PARALLEL,
    REQUIRE_VECTOR
  }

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

  /** Returns a copy with one more term. */
  public SystemDefinition plus(Term term) {
    List<Term> more = new ArrayList<>(terms);
    more.add(term);
    return new SystemDefinition(kind, function, name, more, options);
  }

  /** Returns a copy with an option. */
  public SystemDefinition plus(Option option) {
    Set<Option> more = EnumSet.of(option);
    more.addAll(options);
    return new SystemDefinition(kind, function, name, terms, more);
  }
}
