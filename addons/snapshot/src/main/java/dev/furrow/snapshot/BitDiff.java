package dev.furrow.snapshot;

import dev.furrow.Entity;
import dev.furrow.snapshot.Difference.Part;
import dev.furrow.snapshot.SavedRows.Bit;
import dev.furrow.snapshot.SavedRows.Block;
import dev.furrow.spi.image.MarkKey;
import dev.furrow.spi.image.Marks;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compares the bits on the rows of two states that have the same entities. */
record BitDiff(Comparison both) {
  private record Lone(Entity entity, Bit bit) {}

  @Nullable Difference disabled() {
    return first(Part.DISABLED, "disabled", "enabled");
  }

  @Nullable Difference changes() {
    List<Bit> left = both.left().readers.stream().map(Bit::of).toList();
    List<Bit> right = both.right().readers.stream().map(Bit::of).toList();
    Bit onlyLeft = firstNotIn(left, right);
    Bit onlyRight = firstNotIn(right, left);
    if (onlyLeft != null) {
      return of(Part.CHANGES, new Lone(Entity.NONE, onlyLeft), "tracked", Wording.ABSENT);
    } else if (onlyRight != null) {
      return of(Part.CHANGES, new Lone(Entity.NONE, onlyRight), Wording.ABSENT, "tracked");
    }
    return first(Part.CHANGES, "yet to be seen", "seen");
  }

  private static @Nullable Bit firstNotIn(List<Bit> some, List<Bit> others) {
    Set<Bit> known = new HashSet<>(others);
    return some.stream().filter(bit -> !known.contains(bit)).findFirst().orElse(null);
  }

  private @Nullable Difference first(Part part, String set, String clear) {
    Lone lone = setOnlyIn(both.leftRows(), both.rightRows(), part);
    if (lone != null) {
      return of(part, lone, set, clear);
    }
    lone = setOnlyIn(both.rightRows(), both.leftRows(), part);
    return lone == null ? null : of(part, lone, clear, set);
  }

  private static @Nullable Lone setOnlyIn(SavedRows own, SavedRows others, Part part) {
    for (Block block : own.blocks) {
      for (Bit bit : block.bits().keySet()) {
        boolean isOfPart = (bit.role() == MarkKey.Role.DISABLED) == (part == Part.DISABLED);
        Entity entity = isOfPart ? setOnlyIn(block, bit, others) : null;
        if (entity != null) {
          return new Lone(entity, bit);
        }
      }
    }
    return null;
  }

  private static @Nullable Entity setOnlyIn(Block block, Bit bit, SavedRows others) {
    Block twin = others.twinOf(block);
    for (int word = 0; word < Marks.WORDS; word++) {
      long doubtful = block.word(bit, word) & ~(twin == null ? 0 : twin.word(bit, word));
      for (; doubtful != 0; doubtful &= doubtful - 1) {
        int row = word * Long.SIZE + Long.numberOfTrailingZeros(doubtful);
        if (row < block.chunk().count()
            && !(others.find(block.entity(row)) instanceof SavedRows.Row(var there, int at)
                && there.has(bit, at))) {
          return block.entity(row);
        }
      }
    }
    return null;
  }

  private Difference of(Part part, Lone lone, String left, String right) {
    Bit bit = lone.bit;
    String field =
        part == Part.DISABLED
            ? ""
            : "(%s, for %s)".formatted(bit.role().name().toLowerCase(Locale.ROOT), bit.reader());
    return new Difference(part, lone.entity, both.nameOf(bit.type()), field, left, right);
  }
}
