package dev.furrow.lab;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.furrow.Entity;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** One column of a {@link Batch}. Values lie side by side, as in Arrow and in a world's blocks. */
final class Cells {
  private static final VarHandle SHORTS = view(short[].class);
  private static final VarHandle INTS = view(int[].class);
  private static final VarHandle LONGS = view(long[].class);

  final Field field;
  final Kind kind;
  final byte[] bytes;
  final BitSet absent = new BitSet(0);
  private final String[] texts;

  Cells(Field field, int capacity) {
    this.field = field;
    this.kind = field.kind();
    this.bytes = new byte[capacity * kind.width];
    this.texts = new String[kind.width == 0 ? capacity : 0];
  }

  int intAt(int row) {
    return (int) INTS.get(bytes, row * Integer.BYTES);
  }

  long longAt(int row) {
    return (long) LONGS.get(bytes, row * Long.BYTES);
  }

  float floatAt(int row) {
    return Float.intBitsToFloat(intAt(row));
  }

  double doubleAt(int row) {
    return Double.longBitsToDouble(longAt(row));
  }

  void setFloat(int row, float value) {
    INTS.set(bytes, row * Integer.BYTES, Float.floatToRawIntBits(value));
  }

  void setDouble(int row, double value) {
    LONGS.set(bytes, row * Long.BYTES, Double.doubleToRawLongBits(value));
  }

  /** Returns a whole number, an ordinal, a handle, or the bits of a float or a double. */
  long bits(int row) {
    return switch (kind.width) {
      case 1 -> bytes[row];
      case 2 -> (short) SHORTS.get(bytes, row * Short.BYTES);
      case 4 -> intAt(row);
      default -> longAt(row);
    };
  }

  void setBits(int row, long bits) {
    switch (kind.width) {
      case 1 -> bytes[row] = (byte) bits;
      case 2 -> SHORTS.set(bytes, row * Short.BYTES, (short) bits);
      case 4 -> INTS.set(bytes, row * Integer.BYTES, (int) bits);
      default -> LONGS.set(bytes, row * Long.BYTES, bits);
    }
  }

  /** Returns a value of the field's type, boxed, or the text of an object. */
  @Nullable Object get(int row) {
    if (absent.get(row)) {
      return null;
    }
    return switch (kind) {
      case BOOLEAN -> (Object) (bits(row) != 0);
      case BYTE -> (Object) (byte) bits(row);
      case SHORT -> (Object) (short) bits(row);
      case CHAR -> (Object) (char) bits(row);
      case INT -> (Object) intAt(row);
      case LONG -> (Object) longAt(row);
      case FLOAT -> (Object) floatAt(row);
      case DOUBLE -> (Object) doubleAt(row);
      case ENUM -> field.constants().get((char) bits(row));
      case ENTITY -> new Entity(longAt(row));
      case TEXT, OTHER -> texts[row];
    };
  }

  void set(int row, @Nullable Object value) {
    switch (value) {
      case null -> absent.set(row);
      case Object any when kind.width == 0 -> texts[row] = String.valueOf(any.toString());
      case Boolean is -> setBits(row, is ? 1 : 0);
      case Character character -> setBits(row, character);
      case Float number -> setBits(row, Float.floatToIntBits(number));
      case Double number -> setBits(row, Double.doubleToLongBits(number));
      case Enum<?> constant -> setBits(row, field.constants().indexOf(constant));
      case Entity entity -> setBits(row, entity.bits());
      default -> setBits(row, ((Number) value).longValue());
    }
  }

  /** Returns the shortest text that gives the value back, or null if there is no value. */
  @Nullable String text(int row) {
    if (absent.get(row)) {
      return null;
    }
    return switch (kind) {
      case FLOAT -> shortened(Float.toString(floatAt(row)));
      case DOUBLE -> shortened(Double.toString(doubleAt(row)));
      case BOOLEAN -> bits(row) != 0 ? "TRUE" : "FALSE"; // R takes "true" for text.
      case BYTE, SHORT, INT, LONG -> Long.toString(bits(row));
      case ENUM -> field.constants().get((char) bits(row)).name();
      default -> String.valueOf(get(row));
    };
  }

  /** Returns a number, a truth as 0 or 1, or else NaN. */
  double number(int row) {
    return switch (get(row)) {
      case Number number -> number.doubleValue();
      case Boolean is -> is ? 1 : 0;
      case null, default -> Double.NaN;
    };
  }

  /** Polars takes a column with "Infinity" in it for text. All readers know "inf". */
  private static String shortened(String number) {
    return number.charAt(number.length() - 1) != 'y' ? number : number.replace("Infinity", "inf");
  }

  private static VarHandle view(Class<?> array) {
    return MethodHandles.byteArrayViewVarHandle(array, LITTLE_ENDIAN);
  }
}
