package dev.furrow.lab;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads numbers as people write them, in one file. A cell such as {@code 1,5} shows the file's
 * decimal mark. One such as {@code 1,234} does not, and stands only if the rest of the file or its
 * separator agrees.
 */
final class Numerals {
  static final char UNKNOWN = 0;

  private static final int LONGEST = 1100;
  private static final String CURE =
      "Write it with no thousands separator, or state the decimal mark.";
  private static final Pattern WORD = Pattern.compile("([+-]?)(inf|infinity|∞|nan)");
  private static final Pattern PARTS = Pattern.compile("([+-]?)([\\d., ]+)(e[+-]?\\d+)?");
  private static final Pattern WITH_POINT = withMark('.');
  private static final Pattern WITH_COMMA = withMark(',');

  /** A cell, for a message about another. */
  private record Seen(String place, String cell) {
    TableException refusal() {
      return new TableException(place + ": " + ambiguous(cell).getMessage());
    }
  }

  private final char separator;
  private final boolean isStated;
  private final Supplier<String> place;
  private final Map<Character, Seen> assumed = new LinkedHashMap<>();
  private char mark;
  private String shownBy = "as stated";
  private boolean hasThousands;

  /** A whole number such as 2.000, which is more often two thousand than two. */
  private @Nullable Seen doubtful;

  /**
   * @param place names the cell being read
   */
  Numerals(char separator, char stated, Supplier<String> place) {
    this.separator = separator;
    this.mark = stated;
    this.isStated = stated != UNKNOWN;
    this.place = place;
  }

  char mark() {
    return mark;
  }

  /** Returns a cell as Java would write it. */
  String plain(String cell, boolean isWhole) {
    String text = ascii(cell);
    Matcher word = WORD.matcher(text);
    if (word.matches()) {
      return word.group(2).equals("nan") ? "NaN" : word.group(1) + "Infinity";
    }
    Matcher parts = PARTS.matcher(text);
    if (text.length() <= LONGEST && parts.matches()) {
      String exponent = Objects.toString(parts.group(3), "");
      String withPoint = reading(parts.group(2), '.', exponent.isEmpty());
      String withComma = reading(parts.group(2), ',', exponent.isEmpty());
      if (withPoint != null || withComma != null) {
        char used = markOf(cell, text, withPoint, withComma, isWhole);
        return parts.group(1) + (used == '.' ? withPoint : withComma) + exponent;
      }
    }
    throw new WrongCell(cell, "is not a number.");
  }

  /** Throws unless the file has borne out each mark that was taken for a decimal one. */
  void finish() {
    if (mark == UNKNOWN && doubtful != null) {
      throw doubtful.refusal();
    }
    char known = mark != UNKNOWN ? mark : usualMark();
    assumed.forEach((taken, seen) -> {
      if (taken != known) {
        throw seen.refusal();
      }
    });
  }

  private char markOf(
      String cell,
      String text,
      @Nullable String withPoint,
      @Nullable String withComma,
      boolean isWhole) {
    if (Objects.equals(withPoint, withComma)) {
      return '.';
    } else if (withPoint == null || withComma == null) {
      char needed = withPoint == null ? ',' : '.';
      hasThousands |= text.indexOf(other(needed)) >= 0;
      return shows(cell, needed);
    }
    char only = text.indexOf('.') >= 0 ? '.' : ',';
    boolean isThousands = only == separator || (only != usualMark() && !text.endsWith("000"));
    if (mark == UNKNOWN && isWhole && isThousands) {
      return shows(cell, other(only));
    } else if (mark == UNKNOWN) {
      if (isWhole && separator != ',' && doubtful == null) {
        doubtful = new Seen(place.get(), cell);
      }
      assumed.computeIfAbsent(only, _ -> new Seen(place.get(), cell));
      return only;
    } else if (mark == only || isStated || isWhole || hasThousands) {
      return mark;
    }
    throw ambiguous(cell);
  }

  private char usualMark() {
    return separator == ';' ? ',' : '.';
  }

  private char shows(String cell, char needed) {
    if (mark == UNKNOWN) {
      mark = needed;
      shownBy = "as in " + WrongCell.quoted(cell);
    } else if (mark != needed) {
      throw new WrongCell(
          cell,
          "does not fit the file's decimal %s, %s. Use one decimal mark throughout."
              .formatted(mark == '.' ? "point" : "comma", shownBy));
    }
    return needed;
  }

  private static WrongCell ambiguous(String cell) {
    return new WrongCell(cell, "is ambiguous: its mark may set off decimals or thousands. " + CURE);
  }

  private static @Nullable String reading(String digits, char mark, boolean mayGroup) {
    Matcher match = (mark == '.' ? WITH_POINT : WITH_COMMA).matcher(digits);
    if (!match.matches() || (!mayGroup && match.group(1) != null)) {
      return null;
    }
    return digits.replace(" ", "").replace(String.valueOf(other(mark)), "").replace(mark, '.');
  }

  private static Pattern withMark(char mark) {
    return Pattern.compile(
        "(?=.*\\d)(?:\\d*|[1-9]\\d{0,2}([ %c])\\d{3}(?:\\1\\d{3})*)(?:[%c]\\d*)?"
            .formatted(other(mark), mark));
  }

  private static char other(char mark) {
    return mark == '.' ? ',' : '.';
  }

  /** Full Unicode normalisation would read 10² as 102. */
  private static String ascii(String cell) {
    char[] text = cell.toCharArray();
    for (int i = 0; i < text.length; i++) {
      char c = text[i];
      if (c >= '！' && c <= '～') {
        text[i] = (char) (c - '！' + '!');
      } else if (c == '−' || c == '–') {
        text[i] = '-';
      } else if (c == '\'' || c == '’' || Character.isSpaceChar(c)) {
        text[i] = ' ';
      }
    }
    return new String(text).strip().toLowerCase(Locale.ROOT);
  }
}
