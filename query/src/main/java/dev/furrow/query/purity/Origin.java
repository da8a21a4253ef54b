package dev.furrow.query.purity;

import dev.furrow.query.bytecode.Bytecode;
import dev.furrow.query.bytecode.MethodRef;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where a reference may come from. A value is a set of these; a primitive or null has none. */
sealed interface Origin {
  Set<Origin> NONE = Set.of();

  /** An object that others may see: of this class, or unless exact, of a subclass. */
  record Shared(Class<?> type, boolean exact) implements Origin {}

  /** The object that belongs to the entity being visited, of exactly this class. */
  record Own(Class<?> type) implements Origin {}

  /** A class literal. */
  record Literal(Class<?> named) implements Origin {}

  /** A parameter built for the function, or a view that came from one. */
  record Granted() implements Origin {}

  /** Every object that one instruction of the function makes. */
  final class Made implements Origin {
    static final String ELEMENTS = "[]";

    final Class<?> type;

    /** The body, if the object is a lambda; its captured values are its fields "0", "1" and on. */
    final @Nullable MethodRef lambda;

    /** All that has been stored in each field. */
    final Map<String, Set<Origin>> fields = new HashMap<>();

    Made(Class<?> type, @Nullable MethodRef lambda) {
      this.type = type;
      this.lambda = lambda;
    }

    Set<Origin> field(String name) {
      return fields.getOrDefault(name, NONE);
    }
  }

  /** Returns the value of which only the declared type is known. */
  static Set<Origin> shared(Class<?> type) {
    return type.isPrimitive() ? NONE : Set.of(new Shared(type, Bytecode.isFinal(type)));
  }

  static Set<Origin> union(Set<Origin> a, Set<Origin> b) {
    if (a.containsAll(b)) {
      return a;
    }
    Set<Origin> both = new HashSet<>(a);
    both.addAll(b);
    return both;
  }
}
