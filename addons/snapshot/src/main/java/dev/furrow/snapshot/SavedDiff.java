package dev.furrow.snapshot;

import dev.furrow.Entity;
import dev.furrow.snapshot.Difference.Part;
import dev.furrow.spi.image.Counters;
import dev.furrow.spi.view.Labels;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the passes of a diff, the most telling first. Each relies on those before it. */
final class SavedDiff {
  private final Comparison both;
  private final Saved left;
  private final Saved right;

  private SavedDiff(Saved left, Saved right) {
    this.both = new Comparison(left, right);
    this.left = left;
    this.right = right;
  }

  static Optional<Difference> between(Saved left, Saved right) {
    return new SavedDiff(left, right).first();
  }

  private Optional<Difference> first() {
    left.resources.forEach((name, root) -> both.values().postpone(root, right.resources.get(name)));
    left.extensions.forEach(
        (name, root) -> both.values().postpone(root, right.extensions.get(name)));
    return Stream.<Supplier<@Nullable Difference>>of(
            new EntityDiff(both)::first,
            new LinkDiff(both)::first,
            new BitDiff(both)::disabled,
            () -> roots(Part.RESOURCES, left.resources, right.resources),
            new EventDiff(both)::first,
            () -> roots(Part.ADD_ONS, left.extensions, right.extensions),
            new StorageDiff(both)::transients,
            new StorageDiff(both)::order,
            new StorageDiff(both)::freeSlots,
            new BitDiff(both)::changes,
            this::counters)
        .flatMap(pass -> Stream.ofNullable(pass.get()))
        .findFirst();
  }

  private @Nullable Difference roots(
      Part part, Map<String, @Nullable Object> one, Map<String, @Nullable Object> other) {
    for (String name : Comparison.union(one.keySet(), other.keySet())) {
      ValueDiff.Mismatch found =
          both.values()
              .betweenRoots(
                  one.getOrDefault(name, ValueText.MISSING),
                  other.getOrDefault(name, ValueText.MISSING));
      if (found != null) {
        return found.in(part, Entity.NONE, Labels.simple(name));
      }
    }
    return null;
  }

  private @Nullable Difference counters() {
    if (left.isSelection != right.isSelection) {
      return counter(
          "whole world", String.valueOf(!left.isSelection), String.valueOf(!right.isSelection));
    }
    return Stream.concat(
            Stream.of(Counters.TICKS, Counters.SEED),
            Comparison.union(left.counters.keySet(), right.counters.keySet()).stream())
        .filter(name -> !Objects.equals(numberOf(left, name), numberOf(right, name)))
        .map(name ->
            counter(name, text(name, numberOf(left, name)), text(name, numberOf(right, name))))
        .findFirst()
        .orElse(null);
  }

  private static Difference counter(String name, String one, String other) {
    return new Difference(Part.COUNTERS, Entity.NONE, name, "", one, other);
  }

  /** A file leaves out zeros, but for the flag that each of its systems has. */
  private static @Nullable Long numberOf(Saved saved, String name) {
    return name.endsWith(Counters.DISABLED)
        ? saved.counters.get(name)
        : saved.counters.getOrDefault(name, 0L);
  }

  private static String text(String name, @Nullable Long number) {
    boolean isTime =
        name.equals("elapsed")
            || (name.startsWith("last ") && !name.equals("last number"))
            || name.endsWith(": owed");
    return number == null
        ? Wording.ABSENT
        : isTime ? Double.toString(Double.longBitsToDouble(number)) : number.toString();
  }
}
