package dev.furrow.query.kernel;

import java.lang.classfile.TypeKind;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.Array;
import java.util.Arrays;

/** One thread's arrays for a {@link ScalarLoop}, which all of a world's loops share. */
final class Trays {
  private static final int FEWEST_ROWS = 64;

  /** By kind, and then by a column's number among its loop's of that kind. */
  private final Object[][] arrays = new Object[TypeKind.values().length][0];

  private Object[] handed = {};
  private int capacity = FEWEST_ROWS;

  /** Returns the class of an element. Segments copy no booleans, so those are bytes. */
  static Class<?> elementOf(TypeKind kind) {
    return layoutOf(kind).carrier();
  }

  static ValueLayout layoutOf(TypeKind kind) {
    return switch (kind) {
      case FLOAT -> ValueLayout.JAVA_FLOAT_UNALIGNED;
      case DOUBLE -> ValueLayout.JAVA_DOUBLE_UNALIGNED;
      case LONG -> ValueLayout.JAVA_LONG_UNALIGNED;
      case INT -> ValueLayout.JAVA_INT_UNALIGNED;
      case SHORT -> ValueLayout.JAVA_SHORT_UNALIGNED;
      case CHAR -> ValueLayout.JAVA_CHAR_UNALIGNED;
      default -> ValueLayout.JAVA_BYTE;
    };
  }

  /** Returns room for a loop's arrays, each of which will hold so many rows. */
  Object[] begin(int columns, int rows) {
    if (rows > capacity) {
      capacity = Integer.highestOneBit(rows - 1) << 1;
      Arrays.fill(arrays, new Object[0]);
    }
    if (handed.length < columns) {
      handed = new Object[columns];
    }
    return handed;
  }

  /** A loop must ask for each kind's numbers in order. */
  @SuppressWarnings("EnumOrdinal")
  Object get(TypeKind kind, int number) {
    Object[] ofKind = arrays[kind.ordinal()];
    if (number == ofKind.length) {
      ofKind = Arrays.copyOf(ofKind, number + 1);
      ofKind[number] = Array.newInstance(elementOf(kind), capacity);
      arrays[kind.ordinal()] = ofKind;
    }
    return ofKind[number];
  }
}
