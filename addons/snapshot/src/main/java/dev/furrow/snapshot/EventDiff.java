package dev.furrow.snapshot;

import dev.furrow.Entity;
import dev.furrow.snapshot.ValueDiff.Mismatch;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Compares the events and removals that two states keep, and how far their readers are. */
record EventDiff(Comparison both) {
  @Nullable Difference first() {
    Map<String, Saved.Log> left = byType(both.left());
    Map<String, Saved.Log> right = byType(both.right());
    for (String key : Comparison.union(left.keySet(), right.keySet())) {
      Saved.Log one = left.get(key);
      Saved.Log other = right.get(key);
      Mismatch found =
          one != null && other != null
              ? between(one, other)
              : new Mismatch("", sent(one), sent(other));
      if (found != null) {
        Saved.Log log = Objects.requireNonNullElse(one, other);
        String name =
            log.removed() == null
                ? both.nameOf(log.type().id())
                : "Removed<" + both.nameOf(log.removed().id()) + ">";
        return found.in(Difference.Part.EVENTS, Entity.NONE, name);
      }
    }
    return null;
  }

  private @Nullable Mismatch between(Saved.Log left, Saved.Log right) {
    if (!SavedRows.arePlainlyEqual(left.type(), left.slices(), right.type(), right.slices())) {
      LongFunction<@Nullable Object> one = SavedRows.rowsOf(left.type(), left.slices());
      LongFunction<@Nullable Object> other = SavedRows.rowsOf(right.type(), right.slices());
      long leftCount = sizeOf(left);
      long rightCount = sizeOf(right);
      for (long i = 0; i < Math.max(leftCount, rightCount); i++) {
        Mismatch found =
            both.values()
                .between(
                    i < leftCount ? one.apply(i) : ValueText.MISSING,
                    i < rightCount ? other.apply(i) : ValueText.MISSING);
        if (found != null) {
          return found.under("[" + i + "]");
        }
      }
    }
    SortedMap<String, Long> one = numbers(left);
    SortedMap<String, Long> other = numbers(right);
    for (String name : Comparison.union(one.keySet(), other.keySet())) {
      if (!Objects.equals(one.get(name), other.get(name))) {
        return new Mismatch(
            name,
            Objects.toString(one.get(name), Wording.ABSENT),
            Objects.toString(other.get(name), Wording.ABSENT));
      }
    }
    return null;
  }

  private static SortedMap<String, Long> numbers(Saved.Log log) {
    SortedMap<String, Long> all = new TreeMap<>();
    all.put("(no longer kept)", log.first());
    all.put("(sent by the last tick's end)", log.lastTickEnd());
    all.put("(sent by the tick before)", log.earlierTickEnd());
    log.cursors().forEach((reader, next) -> all.put("(read by " + reader + ")", next));
    return all;
  }

  static long sizeOf(Saved.Log log) {
    return log.slices().stream().mapToLong(slice -> slice.count).sum();
  }

  private static String sent(Saved.@Nullable Log log) {
    return log == null ? Wording.ABSENT : (log.first() + sizeOf(log)) + " sent";
  }

  private static Map<String, Saved.Log> byType(Saved saved) {
    Map<String, Saved.Log> all = new HashMap<>();
    saved.logs.forEach(log ->
        all.put(
            log.removed() == null ? "sent " + log.type().id() : "taken " + log.removed().id(),
            log));
    return all;
  }
}
