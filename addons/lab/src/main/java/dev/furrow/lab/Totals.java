package dev.furrow.lab;

import java.util.Locale;
import java.util.Set;

/** Knows the words that begin a spreadsheet's last row, which would otherwise become an entity. */
final class Totals {
  private static final Set<String> LABELS =
      Set.of("total", "totals", "total:", "grand total", "sum");
  private static final int LONGEST = 12;

  private Totals() {}

  static boolean labels(char[] text, int from, int length) {
    return length <= LONGEST && mayBegin(text[from]) && labels(new String(text, from, length));
  }

  static boolean labels(String cell) {
    return !cell.isEmpty()
        && mayBegin(cell.charAt(0))
        && LABELS.contains(cell.strip().toLowerCase(Locale.ROOT));
  }

  private static boolean mayBegin(char first) {
    return "TtGgSs".indexOf(first) >= 0;
  }
}
