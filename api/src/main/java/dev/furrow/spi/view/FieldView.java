package dev.furrow.spi.view;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_CHAR_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import dev.furrow.Entity;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One column of a type.
 *
 * @param path such as {@code position.x}; empty for a whole enum or object
 * @param constants an enum's names, by the ordinals that are stored; else none
 */
public record FieldView(String path, Kind kind, List<String> constants) {
  /** What a column holds. */
  public enum Kind {
    BOOLEAN,
    BYTE,
    SHORT,
    CHAR,
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    ENTITY,
    REFERENCE
  }

  /** Returns whether it has a {@link #number}. */
  public boolean isNumber() {
    return kind != Kind.ENTITY && kind != Kind.REFERENCE;
  }

  /** Returns a row of its {@linkplain ChunkView#column column} as the nearest double. */
  public double number(MemorySegment column, int row) {
    return switch (kind) {
      case FLOAT -> column.getAtIndex(JAVA_FLOAT_UNALIGNED, row);
      case DOUBLE -> column.getAtIndex(JAVA_DOUBLE_UNALIGNED, row);
      default -> (double) whole(column, row);
    };
  }

  /** Does the same for the first few of some rows. */
  public void numbers(MemorySegment column, int[] rows, int count, double[] numbers) {
    // A loop that does not test the kind is short enough to have many loads under way.
    if (kind == Kind.FLOAT) {
      for (int i = 0; i < count; i++) {
        numbers[i] = column.getAtIndex(JAVA_FLOAT_UNALIGNED, rows[i]);
      }
    } else {
      for (int i = 0; i < count; i++) {
        numbers[i] = number(column, rows[i]);
      }
    }
  }

  /** Returns the value in a row: a box, an entity, a reference, or an enum's name, opened. */
  public @Nullable Object value(ChunkView chunk, int type, int field, int row) {
    if (kind == Kind.REFERENCE) {
      return chunk.reference(type, field, row);
    }
    MemorySegment column = chunk.column(type, field);
    return switch (kind) {
      case FLOAT -> (Object) (float) number(column, row);
      case DOUBLE -> (Object) number(column, row);
      case BOOLEAN -> (Object) (whole(column, row) != 0);
      case CHAR -> (Object) (char) whole(column, row);
      case ENTITY -> new Entity(whole(column, row));
      default ->
          constants.isEmpty()
              ? (Object) whole(column, row)
              : Opened.as(constants.get((int) whole(column, row)));
    };
  }

  private long whole(MemorySegment column, int row) {
    return switch (kind) {
      case BOOLEAN, BYTE -> column.get(JAVA_BYTE, row);
      case SHORT -> column.getAtIndex(JAVA_SHORT_UNALIGNED, row);
      case CHAR -> column.getAtIndex(JAVA_CHAR_UNALIGNED, row);
      case INT -> column.getAtIndex(JAVA_INT_UNALIGNED, row);
      default -> column.getAtIndex(JAVA_LONG_UNALIGNED, row);
    };
  }
}
