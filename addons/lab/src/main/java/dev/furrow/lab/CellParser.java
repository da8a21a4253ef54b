package dev.furrow.lab;

import static java.util.stream.Collectors.joining;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import ch.randelshofer.fastdoubleparser.JavaFloatParser;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the text of one file's cells into values. A plain number makes no object. */
final class CellParser {
  private static final int SAFE_DIGITS = 18;
  private static final Set<String> MISSING = Set.of("", "na", "n/a", "null");
  private static final Set<String> TRUE = Set.of("true", "t", "yes", "1");
  private static final Set<String> FALSE = Set.of("false", "f", "no", "0");

  private final Numerals numerals;
  private final char[] scratch = new char[64];

  CellParser(Numerals numerals) {
    this.numerals = numerals;
  }

  /** Returns what some text means for a field, or throws {@link WrongCell}. */
  static @Nullable Object parse(Field field, String text) {
    Cells one = new Cells(field, 1);
    if (field.kind() == Kind.TEXT) {
      return text;
    }
    new CellParser(new Numerals(',', '.', field::name))
        .read(one, 0, text.toCharArray(), 0, text.length(), true);
    return one.get(0);
  }

  /** Drops outer spaces, and also the no-break ones that come with cells from a web page. */
  static String stripped(String cell) {
    int from = 0;
    int to = cell.length();
    while (from < to && isSpace(cell.charAt(from))) {
      from++;
    }
    while (from < to && isSpace(cell.charAt(to - 1))) {
      to--;
    }
    return cell.substring(from, to);
  }

  /** Sets a row from a cell, or throws {@link WrongCell}. */
  void read(Cells column, int row, char[] text, int from, int length, boolean isQuoted) {
    Kind kind = column.kind;
    boolean isRead =
        switch (kind) {
          case FLOAT, DOUBLE ->
              readShortFraction(column, row, text, from, length)
                  || readPlainFraction(column, row, text, from, length);
          case BYTE, SHORT, INT, LONG -> readPlainWhole(column, row, text, from, length);
          default -> false;
        };
    if (!isRead) {
      readAny(column, row, new String(text, from, length), isQuoted);
    }
  }

  private boolean readShortFraction(Cells column, int row, char[] text, int from, int length) {
    double value = ShortDecimals.parse(text, from, length, numerals.mark());
    if (column.kind == Kind.DOUBLE) {
      column.setDouble(row, value);
      return !Double.isNaN(value);
    }
    column.setFloat(row, (float) value);
    return !Double.isNaN(value) && ShortDecimals.roundsToFloat(value);
  }

  private boolean readPlainFraction(Cells column, int row, char[] text, int from, int length) {
    // Java's own syntax allows a letter at the end.
    if (length == 0 || text[from + length - 1] > '9') {
      return false;
    }
    char mark = numerals.mark();
    if (mark != '.') {
      if (length > scratch.length) {
        return false;
      }
      for (int i = 0; i < length; i++) {
        char c = text[from + i];
        if (c == '.') {
          return false;
        }
        scratch[i] = c == ',' ? (mark == ',' ? '.' : 'z') : c;
      }
      text = scratch;
      from = 0;
    }
    if (text[from + length - 1] < '0') {
      return false;
    }
    try {
      if (column.kind == Kind.FLOAT) {
        float value = JavaFloatParser.parseFloat(text, from, length);
        column.setFloat(row, value);
        return Float.isFinite(value);
      }
      double value = JavaDoubleParser.parseDouble(text, from, length);
      column.setDouble(row, value);
      return Double.isFinite(value);
    } catch (NumberFormatException _) {
      return false;
    }
  }

  private static boolean readPlainWhole(Cells column, int row, char[] text, int from, int length) {
    int sign = length > 0 && text[from] == '-' ? 1 : 0;
    if (length == sign || length > SAFE_DIGITS) {
      return false;
    }
    long value = 0;
    for (int i = from + sign; i < from + length; i++) {
      int digit = text[i] - '0';
      if (digit < 0 || digit > 9) {
        return false;
      }
      value = value * 10 + digit;
    }
    return fits(column, row, sign == 0 ? value : -value);
  }

  private static boolean fits(Cells column, int row, long value) {
    column.setBits(row, value);
    return column.bits(row) == value;
  }

  private void readAny(Cells column, int row, String raw, boolean isQuoted) {
    if (column.kind == Kind.TEXT) {
      column.set(row, textOf(raw, isQuoted));
      return;
    }
    String cell = column.kind == Kind.CHAR ? textOf(raw, isQuoted) : stripped(raw);
    String lower = cell.toLowerCase(Locale.ROOT);
    if (column.field.isBoxed() && MISSING.contains(lower)) {
      column.set(row, null);
      return;
    }
    switch (column.kind) {
      case BOOLEAN -> {
        if (!TRUE.contains(lower) && !FALSE.contains(lower)) {
          throw new WrongCell(cell, "is not true or false.");
        }
        column.set(row, TRUE.contains(lower));
      }
      case CHAR -> {
        if (cell.length() != 1) {
          throw new WrongCell(cell, "is not one character.");
        }
        column.set(row, cell.charAt(0));
      }
      case ENUM -> column.setBits(row, ordinalOf(column.field.constants(), cell));
      case FLOAT, DOUBLE -> readFraction(column, row, cell);
      default -> readWhole(column, row, cell);
    }
  }

  private void readFraction(Cells column, int row, String cell) {
    String plain = numerals.plain(cell, false);
    column.set(
        row, column.kind == Kind.FLOAT ? (Object) Float.valueOf(plain) : Double.valueOf(plain));
    if (Double.isInfinite(column.number(row)) && !plain.endsWith("Infinity")) {
      throw new WrongCell(cell, "is too large for a " + nameOf(column.kind) + ".");
    }
  }

  private void readWhole(Cells column, int row, String cell) {
    boolean fits;
    try {
      fits = fits(column, row, new BigDecimal(numerals.plain(cell, true)).longValueExact());
    } catch (ArithmeticException | NumberFormatException _) {
      fits = false;
    }
    if (!fits) {
      long most = -1L >>> (Long.SIZE + 1 - Byte.SIZE * column.kind.width);
      throw new WrongCell(cell, "is not a whole number from %d to %d.".formatted(-most - 1, most));
    }
  }

  private static int ordinalOf(List<Enum<?>> constants, String cell) {
    for (int i = 0; i < constants.size(); i++) {
      if (constants.get(i).name().equals(cell)) {
        return i;
      }
    }
    String wanted = Matching.folded(cell);
    List<Enum<?>> alike =
        constants.stream().filter(each -> Matching.folded(each.name()).equals(wanted)).toList();
    if (alike.size() != 1) {
      throw new WrongCell(
          cell, "is not one of " + constants.stream().map(Enum::name).collect(joining(", ")) + ".");
    }
    return constants.indexOf(alike.getFirst());
  }

  /**
   * Quoted text stands as it is. Any other loses its outer spaces, and has its accents composed.
   */
  private static String textOf(String cell, boolean isQuoted) {
    if (cell.indexOf('\uFFFD') >= 0) {
      throw new WrongCell(cell, "is not valid text. Save the file as UTF-8.");
    }
    if (isQuoted) {
      return Formulas.unguarded(cell);
    }
    String text = stripped(cell);
    if (text.startsWith("\"")) {
      throw new WrongCell(cell, "has a space before its opening quote. Remove that.");
    }
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) >= Dialect.FIRST_ACCENT) {
        return Formulas.unguarded(Normalizer.normalize(text, Normalizer.Form.NFC));
      }
    }
    return Formulas.unguarded(text);
  }

  private static boolean isSpace(char c) {
    return (c <= ' ' || c >= '\u00A0') && (Character.isWhitespace(c) || Character.isSpaceChar(c));
  }

  private static String nameOf(Kind kind) {
    return kind.name().toLowerCase(Locale.ROOT);
  }
}
