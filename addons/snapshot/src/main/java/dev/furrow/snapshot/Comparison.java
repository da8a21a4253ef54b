package dev.furrow.snapshot;

import java.util.Collection;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Two states, and what all the passes of their diff share. */
record Comparison(
    Saved left, Saved right, SavedRows leftRows, SavedRows rightRows, ValueDiff values) {
  Comparison(Saved left, Saved right) {
    this(
        left,
        right,
        new SavedRows(left),
        new SavedRows(right),
        new ValueDiff(left.items, right.items));
  }

  static SortedSet<String> union(Collection<String> left, Collection<String> right) {
    SortedSet<String> all = new TreeSet<>(left);
    all.addAll(right);
    return all;
  }

  /** Returns a type's simple name, unless a class of another package has that too. */
  String nameOf(String id) {
    List<SavedType> all = Stream.concat(left.types.stream(), right.types.stream()).toList();
    return all.stream()
        .filter(type -> type.id().equals(id))
        .findFirst()
        .filter(
            type -> type.key != null || all.stream().noneMatch(other -> areNamesakes(type, other)))
        .map(Wording::simple)
        .orElse(id);
  }

  private static boolean areNamesakes(SavedType one, SavedType other) {
    return !one.name.equals(other.name) && Wording.simple(one).equals(Wording.simple(other));
  }
}
