package dev.furrow.app.scene;

import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Finds the name that was probably meant, in time linear in the length of all the names. */
final class Nearest {
  static final int LONGEST_WORD = 1_000;
  static final int MOST_EDITS = 4;

  private final String word;

  // The last three rows of the table of distances, with a column for each prefix of the word.
  private int[] older;
  private int[] previous;
  private int[] current;

  private Nearest(String word) {
    this.word = word;
    older = new int[word.length() + 2];
    previous = older.clone();
    current = older.clone();
  }

  /** Returns a sentence that offers the nearest name, or the remedy if none is near. */
  static String advice(String word, Collection<String> names, String remedy) {
    String nearest = among(word, names);
    return nearest == null ? remedy : "Did you mean " + Source.shortened(nearest) + "?";
  }

  /** Returns the name that is the fewest edits away, the first in the alphabet if several are. */
  static @Nullable String among(String word, Collection<String> names) {
    if (word.length() > LONGEST_WORD) {
      return null;
    }
    Nearest search = new Nearest(word);
    int limit = Math.clamp((word.length() + 1) / 3, 1, MOST_EDITS);
    String best = null;
    for (String name : names) {
      int distance = search.distanceTo(name, limit);
      if (distance < limit || (distance == limit && (best == null || name.compareTo(best) < 0))) {
        best = name;
        limit = distance;
      }
    }
    return best;
  }

  /**
   * Counts insertions, deletions, changes and swaps of neighbours, ignoring letter case. It fills
   * only the band of the table that can stay within the limit, so past that it is not exact.
   */
  private int distanceTo(String name, int limit) {
    int tooFar = limit + 1;
    if (Math.abs(name.length() - word.length()) > limit) {
      return tooFar;
    }
    for (int column = 0; column <= Math.min(word.length(), tooFar); column++) {
      current[column] = column;
    }
    for (int row = 1; row <= name.length(); row++) {
      int[] spare = older;
      older = previous;
      previous = current;
      current = spare;
      int first = Math.max(1, row - limit);
      int last = Math.min(word.length(), row + limit);
      current[first - 1] = Math.min(row, tooFar);
      current[last + 1] = tooFar;
      for (int column = first; column <= last; column++) {
        int change = previous[column - 1] + (same(name, row, column) ? 0 : 1);
        int edits = Math.min(change, Math.min(previous[column], current[column - 1]) + 1);
        if (row > 1 && column > 1 && same(name, row - 1, column) && same(name, row, column - 1)) {
          edits = Math.min(edits, older[column - 2] + 1);
        }
        current[column] = edits;
      }
    }
    return current[word.length()];
  }

  private boolean same(String name, int row, int column) {
    return Character.toLowerCase(name.charAt(row - 1))
        == Character.toLowerCase(word.charAt(column - 1));
  }
}
