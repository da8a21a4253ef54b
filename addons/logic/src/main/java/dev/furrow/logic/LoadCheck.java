package dev.furrow.logic;

import static java.util.Objects.requireNonNull;

import dev.furrow.spi.TypeKey;
import dev.furrow.spi.image.ChunkImage;
import dev.furrow.spi.image.Piece;
import dev.furrow.spi.image.TableImage;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Checks that the logics and tags of a file's entities are as this add-on keeps them. */
final class LoadCheck {
  private LoadCheck() {}

  static void check(TableImage table) {
    List<Class<?>> listed = new ArrayList<>();
    Set<Object> held = new HashSet<>();
    int lists = 0;
    for (int i = 0; i < table.types.size(); i++) {
      TypeKey key = table.types.get(i).key();
      if (key != null && key.subject() instanceof LogicList list) {
        lists++;
        list.classes.forEach(type -> listed.add(type.shape.type));
      } else if (key != null && key.type() == ClassType.Held.class) {
        held.add(key.subject());
        checkRows(
            table,
            i,
            key,
            (values, row) ->
                values.objects[row] instanceof Logic logic
                    && logic.getClass().equals(key.subject())
                    && logic.stage != null);
      } else if (key != null && key.type() == Tags.Stack.class) {
        checkRows(
            table,
            i,
            key,
            (values, row) -> values.memory.getAtIndex(ValueLayout.JAVA_INT, row) > 0);
      }
    }
    if (lists > 1 || !held.equals(Set.copyOf(listed))) {
      throw new IllegalArgumentException("an entity's logics do not agree with its list of them");
    }
  }

  @FunctionalInterface
  private interface RowRule {
    boolean holds(Piece values, int row);
  }

  private static void checkRows(TableImage table, int position, TypeKey key, RowRule rule) {
    for (ChunkImage chunk : table.chunks) {
      for (int row = 0; row < chunk.count; row++) {
        if (!rule.holds(requireNonNull(chunk.values[position]), row)) {
          throw new IllegalArgumentException("an entity's " + key.name() + " is not one");
        }
      }
    }
  }
}
