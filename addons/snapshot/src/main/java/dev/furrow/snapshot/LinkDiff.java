package dev.furrow.snapshot;

import dev.furrow.Entity;
import dev.furrow.snapshot.Difference.Part;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/** Compares the links of two states that have the same entities. */
record LinkDiff(Comparison both) {
  @Nullable Difference first() {
    Map<String, Saved.Links> left = byType(both.left());
    Map<String, Saved.Links> right = byType(both.right());
    for (String id : Comparison.union(left.keySet(), right.keySet())) {
      Saved.Links one = orNone(left.get(id), right.get(id));
      Saved.Links other = orNone(right.get(id), one);
      Difference found = outgoing(one, other, id);
      found = found != null ? found : incoming(one, other, id);
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  private @Nullable Difference outgoing(Saved.Links left, Saved.Links right, String id) {
    int previous = -1;
    int position = 0;
    for (int i = 0; i < Math.max(left.sources().size(), right.sources().size()); i++) {
      int source = Math.min(sourceAt(left, i), sourceAt(right, i));
      position = source == previous ? position + 1 : 0;
      previous = source;
      ValueDiff.Mismatch found;
      if (sourceAt(left, i) != sourceAt(right, i)
          || left.targets().get(i) != right.targets().get(i)) {
        found =
            new ValueDiff.Mismatch(
                "targets[" + position + "]", targetAt(left, i, source), targetAt(right, i, source));
      } else {
        found = both.values().between(left.values().get(i), right.values().get(i));
        found = found == null ? null : found.under("[" + entity(left.targets().get(i)) + "]");
      }
      if (found != null) {
        return found.in(Part.LINKS, entity(source), both.nameOf(id));
      }
    }
    return null;
  }

  /** The links are the same, so only the order in which they reached a target can differ. */
  private @Nullable Difference incoming(Saved.Links left, Saved.Links right, String id) {
    int previous = -1;
    int position = 0;
    for (int i = 0; i < left.arrivals().size(); i++) {
      int one = left.arrival(i);
      int other = right.arrival(i);
      int target = left.targets().get(one);
      position = target == previous ? position + 1 : 0;
      previous = target;
      if (one != other) {
        return new Difference(
            Part.LINKS,
            entity(target),
            both.nameOf(id),
            "sources[" + position + "]",
            entity(left.sources().get(one)).toString(),
            entity(right.sources().get(other)).toString());
      }
    }
    return null;
  }

  private static int sourceAt(Saved.Links links, int position) {
    return position < links.sources().size() ? links.sources().get(position) : Integer.MAX_VALUE;
  }

  private String targetAt(Saved.Links links, int position, int source) {
    return position < links.sources().size() && links.sources().get(position) == source
        ? entity(links.targets().get(position)).toString()
        : Wording.ABSENT;
  }

  private Entity entity(int slot) {
    return both.leftRows().entityIn(slot);
  }

  private static Saved.Links orNone(Saved.@Nullable Links links, Saved.@Nullable Links other) {
    IntArrayList none = new IntArrayList();
    return links != null
        ? links
        : new Saved.Links(Objects.requireNonNull(other).type(), none, none, none, List.of());
  }

  private static Map<String, Saved.Links> byType(Saved saved) {
    Map<String, Saved.Links> all = new HashMap<>();
    saved.links.forEach(links -> all.put(links.type().id(), links));
    return all;
  }
}
