package dev.furrow.lab;

/**
 * Keeps text from running in a spreadsheet, with an apostrophe before it. Text that has such
 * apostrophes already gets one more, so that reading undoes writing exactly.
 */
final class Formulas {
  private static final String OPENERS = "=+-@\t\r\n＝＋－＠";

  private Formulas() {}

  static String guarded(String text) {
    return wouldRun(text) ? "'" + text : text;
  }

  static String unguarded(String cell) {
    return cell.startsWith("'") && wouldRun(cell) ? cell.substring(1) : cell;
  }

  private static boolean wouldRun(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c > '@' && c < 0xA0) {
        return false;
      } else if (OPENERS.indexOf(c) >= 0) {
        return true;
      } else if (c != '\'' && c > ' ' && !Character.isSpaceChar(c)) {
        return false;
      }
    }
    return false;
  }
}
