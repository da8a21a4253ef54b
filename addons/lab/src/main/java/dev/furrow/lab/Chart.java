package dev.furrow.lab;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Which columns of a table a plot shows, by their positions.
 *
 * @param lines each mix of these columns' values gets a line of its own
 * @param panels each of these gets a panel, with its mean against {@code x}
 * @param isScatter whether points are left unjoined
 */
record Chart(int x, List<Integer> lines, List<Integer> panels, boolean isScatter) {
  static final int MOST_LINES = 10;

  private static final int MOST_PANELS = 12;

  /** Gives a panel to each of the first few numbers and truths in a range of columns. */
  static Chart of(List<Field> fields, int x, List<Integer> lines, int from, int to) {
    List<Integer> panels =
        IntStream.range(from, to)
            .filter(i -> !fields.get(i).kind().isText())
            .limit(MOST_PANELS)
            .boxed()
            .toList();
    if (panels.isEmpty()) {
      throw new IllegalArgumentException(
          "The table has no numbers to plot. Give it a field that is one.");
    }
    return new Chart(x, lines, panels, false);
  }

  Chart scattered() {
    return new Chart(x, lines, panels, true);
  }
}
