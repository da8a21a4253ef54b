package dev.furrow.snapshot;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.furrow.Entity;
import dev.furrow.snapshot.Difference.Part;
import dev.furrow.snapshot.SavedRows.Block;
import dev.furrow.snapshot.SavedRows.Row;
import dev.furrow.spi.image.ChunkImage;
import dev.furrow.spi.image.Piece;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Compares where two states keep the same entities, and which slots they have free. */
record StorageDiff(Comparison both) {
  /** These come before order, since they put their entities in other tables. */
  @Nullable Difference transients() {
    for (Block block : both.leftRows().blocks) {
      Block twin = both.rightRows().twinOf(block);
      for (int row = 0; row < (twin != null ? 1 : block.chunk().count()); row++) {
        Block other = twin != null ? twin : rightRow(block.entity(row)).block();
        for (String id : Comparison.union(block.columns().keySet(), other.columns().keySet())) {
          if (block.columns().containsKey(id) != other.columns().containsKey(id)) {
            return new Difference(
                Part.STORAGE,
                block.entity(row),
                both.nameOf(id),
                "",
                has(block, id),
                has(other, id));
          }
        }
      }
    }
    return null;
  }

  @Nullable Difference order() {
    List<Block> left = both.leftRows().blocks;
    List<Block> right = both.rightRows().blocks;
    for (int i = 0; i < Math.min(left.size(), right.size()); i++) {
      Saved.Chunk one = left.get(i).chunk();
      Saved.Chunk other = right.get(i).chunk();
      if (!SavedRows.areEqual(one.handles(), other.handles(), Long.BYTES)) {
        int row = 0;
        while (row < Math.min(one.count(), other.count()) && one.handle(row) == other.handle(row)) {
          row++;
        }
        if (row == Math.min(one.count(), other.count())) {
          throw SnapshotException.corrupt("two tables have the same types");
        }
        Row own = new Row(left.get(i), row);
        return new Difference(
            Part.STORAGE,
            own.entity(),
            "",
            "(place in storage order)",
            placeOf(own, left),
            placeOf(rightRow(own.entity()), right));
      }
    }
    return null;
  }

  /** They are numbered in the order that spawns will take them. */
  @Nullable Difference freeSlots() {
    long left = both.left().free.stream().mapToLong(page -> page.count).sum();
    long right = both.right().free.stream().mapToLong(page -> page.count).sum();
    for (long i = 0; i < Math.max(left, right); i++) {
      Entity one = free(both.left().free, left - 1 - i);
      Entity other = free(both.right().free, right - 1 - i);
      if (!Objects.equals(one, other)) {
        return new Difference(
            Part.FREE_SLOTS,
            Entity.NONE,
            "",
            "[" + i + "]",
            Objects.toString(one, Wording.ABSENT),
            Objects.toString(other, Wording.ABSENT));
      }
    }
    return null;
  }

  private static @Nullable Entity free(List<Piece> pages, long position) {
    return position < 0
        ? null
        : new Entity(
            pages
                .get((int) (position / ChunkImage.MAX_ROWS))
                .memory
                .getAtIndex(JAVA_LONG, position % ChunkImage.MAX_ROWS));
  }

  private Row rightRow(Entity entity) {
    Row row = both.rightRows().find(entity);
    if (row == null) {
      throw SnapshotException.corrupt("two entities have one slot");
    }
    return row;
  }

  @SuppressWarnings("ReferenceEquality") // Comparing two blocks' contents would be slow.
  private static String placeOf(Row row, List<Block> blocks) {
    return Long.toString(
        row.row()
            + blocks.stream()
                .takeWhile(block -> block != row.block())
                .mapToLong(block -> block.chunk().count())
                .sum());
  }

  private static String has(Block block, String id) {
    return block.columns().containsKey(id) ? "present" : Wording.ABSENT;
  }
}
