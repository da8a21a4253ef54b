package dev.furrow.lab;

import dev.furrow.spi.view.Labels;

/** Says what is wrong with a cell. Whoever catches it knows where that is. */
final class WrongCell extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final int MOST_SHOWN = 40;

  /** Takes the rest of a sentence that begins with the cell. */
  WrongCell(String cell, String problem) {
    super((cell.isEmpty() ? "The empty cell" : quoted(cell)) + " " + problem, null, false, false);
  }

  /** Returns a file's text as a message may show it. */
  static String quoted(String text) {
    String shown = text.length() > MOST_SHOWN ? text.substring(0, MOST_SHOWN) + "..." : text;
    return "'" + Labels.printable(shown) + "'";
  }
}
