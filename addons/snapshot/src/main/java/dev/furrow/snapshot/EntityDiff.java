package dev.furrow.snapshot;

import static java.util.Objects.requireNonNull;

import dev.furrow.Entity;
import dev.furrow.snapshot.Difference.Part;
import dev.furrow.snapshot.SavedRows.Block;
import dev.furrow.snapshot.SavedRows.Row;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compares entities and their components, in the left state's storage order. */
record EntityDiff(Comparison both) {
  @Nullable Difference first() {
    for (Block block : both.leftRows().blocks) {
      Block twin = both.rightRows().twinOf(block);
      Difference found = twin != null ? inTwins(block, twin) : oneByOne(block);
      if (found != null) {
        return found;
      }
    }
    return both.left().count() == both.right().count() ? null : onlyOnTheRight();
  }

  private @Nullable Difference inTwins(Block left, Block right) {
    List<String> doubtful =
        typesOf(left, right).stream().filter(id -> !isPlainlyEqual(left, right, id)).toList();
    Difference found = null;
    for (int row = 0; found == null && !doubtful.isEmpty() && row < left.chunk().count(); row++) {
      found = between(new Row(left, row), new Row(right, row), doubtful);
    }
    return found;
  }

  private @Nullable Difference oneByOne(Block left) {
    Difference found = null;
    IdentityHashMap<Saved.Table, List<String>> types = new IdentityHashMap<>();
    for (int row = 0; found == null && row < left.chunk().count(); row++) {
      Row right = both.rightRows().find(left.entity(row));
      found =
          right == null
              ? new Difference(Part.ENTITIES, left.entity(row), "", "", "alive", Wording.ABSENT)
              : between(
                  new Row(left, row),
                  right,
                  types.computeIfAbsent(right.block().table(), _ -> typesOf(left, right.block())));
    }
    return found;
  }

  private @Nullable Difference onlyOnTheRight() {
    for (Block block : both.rightRows().blocks) {
      boolean hasTwin = both.leftRows().twinOf(block) != null;
      for (int row = 0; !hasTwin && row < block.chunk().count(); row++) {
        Entity entity = block.entity(row);
        if (both.leftRows().find(entity) == null) {
          return new Difference(Part.ENTITIES, entity, "", "", Wording.ABSENT, "alive");
        }
      }
    }
    throw SnapshotException.corrupt("two entities have one handle");
  }

  private @Nullable Difference between(Row left, Row right, List<String> types) {
    for (String id : types) {
      ValueDiff.Mismatch found =
          both.values().between(both.leftRows().value(left, id), both.rightRows().value(right, id));
      if (found != null) {
        return found.in(Part.ENTITIES, left.entity(), both.nameOf(id));
      }
    }
    return null;
  }

  /**
   * An add-on's nameless types come last: they refer to objects that are better named by others.
   */
  private static List<String> typesOf(Block left, Block right) {
    return Comparison.union(left.columns().keySet(), right.columns().keySet()).stream()
        .sorted(Comparator.comparingInt(id -> id.endsWith("[]") ? 2 : id.endsWith("]") ? 1 : 0))
        .toList();
  }

  private static boolean isPlainlyEqual(Block left, Block right, String id) {
    Integer one = left.columns().get(id);
    Integer other = right.columns().get(id);
    if (one == null || other == null) {
      return false;
    }
    Saved.Cell first = left.chunk().cells().get(one);
    Saved.Cell second = right.chunk().cells().get(other);
    return SavedRows.arePlainlyEqual(
            left.table().types().get(one),
            first.slices(),
            right.table().types().get(other),
            second.slices())
        && (first.sizes() == null
            || SavedRows.areEqual(first.sizes(), requireNonNull(second.sizes()), Integer.BYTES));
  }
}
