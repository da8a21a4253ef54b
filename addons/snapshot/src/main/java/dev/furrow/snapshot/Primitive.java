package dev.furrow.snapshot;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import dev.furrow.Entity;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The kinds of value that take a fixed number of bytes. Files have their ordinals, so add only at
 * the end.
 */
enum Primitive {
  BOOLEAN(boolean.class, Boolean.class, 1),
  BYTE(byte.class, Byte.class, 1),
  SHORT(short.class, Short.class, 2),
  CHAR(char.class, Character.class, 2),
  INT(int.class, Integer.class, 4),
  LONG(long.class, Long.class, 8),
  FLOAT(float.class, Float.class, 4),
  DOUBLE(double.class, Double.class, 8),
  ENTITY(Entity.class, Entity.class, 8);

  static final List<Primitive> ALL = List.of(values());

  final Class<?> type;
  final Class<?> box;
  final int width;

  Primitive(Class<?> type, Class<?> box, int width) {
    this.type = type;
    this.box = box;
    this.width = width;
  }

  /** Takes a primitive's class or its box's. */
  static @Nullable Primitive of(Class<?> type) {
    for (int i = 0; i < ALL.size(); i++) {
      if (ALL.get(i).type == type || ALL.get(i).box == type) {
        return ALL.get(i);
      }
    }
    return null;
  }

  /** Returns a box's bits, with one pattern for every NaN. */
  static long bits(Object value) {
    return switch (value) {
      case Boolean flag -> flag ? 1 : 0;
      case Character letter -> letter;
      case Float number -> Float.floatToIntBits(number);
      case Double number -> Double.doubleToLongBits(number);
      case Entity entity -> entity.bits();
      default -> ((Number) value).longValue();
    };
  }

  Object box(long bits) {
    return switch (this) {
      case BOOLEAN -> bits != 0;
      case BYTE -> (byte) bits;
      case SHORT -> (short) bits;
      case CHAR -> (char) bits;
      case INT -> (int) bits;
      case LONG -> bits;
      case FLOAT -> Float.intBitsToFloat((int) bits);
      case DOUBLE -> Double.longBitsToDouble(bits);
      case ENTITY -> new Entity(bits);
    };
  }

  long get(MemorySegment memory, long at) {
    return switch (width) {
      case 1 -> memory.get(JAVA_BYTE, at);
      case 2 -> memory.get(JAVA_SHORT_UNALIGNED, at);
      case 4 -> memory.get(JAVA_INT_UNALIGNED, at);
      default -> memory.get(JAVA_LONG_UNALIGNED, at);
    };
  }

  void set(MemorySegment memory, long at, long bits) {
    switch (width) {
      case 1 -> memory.set(JAVA_BYTE, at, (byte) bits);
      case 2 -> memory.set(JAVA_SHORT_UNALIGNED, at, (short) bits);
      case 4 -> memory.set(JAVA_INT_UNALIGNED, at, (int) bits);
      default -> memory.set(JAVA_LONG_UNALIGNED, at, bits);
    }
  }

  /** Returns a box as a wider kind that holds every value of its own, or else null. */
  @Nullable Object widen(Object value) {
    Primitive from = of(value.getClass());
    boolean isWhole = from == BYTE || from == SHORT || from == CHAR || from == INT;
    if (from == this) {
      return value;
    } else if (from == null || from.width >= width) {
      return null;
    }
    return switch (this) {
      case SHORT, INT, LONG -> isWhole ? box(bits(value)) : null;
      case FLOAT -> isWhole ? (Object) (float) bits(value) : null;
      case DOUBLE ->
          isWhole
              ? (Object) (double) bits(value)
              : value instanceof Float number ? (Object) number.doubleValue() : null;
      default -> null;
    };
  }

  @Override
  public String toString() {
    return type.getSimpleName();
  }
}
