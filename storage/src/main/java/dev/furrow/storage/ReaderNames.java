package dev.furrow.storage;

import java.util.function.Predicate;

/** Names the records that readers keep, so that a snapshot can find them again. */
public final class ReaderNames {
  /**
   * Starts the name of a reader that is given to {@code run}, and so may first appear at any time.
   */
  public static final String UNSCHEDULED = "run ";

  private ReaderNames() {}

  public static boolean isScheduled(String reader) {
    return !reader.startsWith(UNSCHEDULED);
  }

  /** Returns a system's name, with a number if others have it. */
  public static String unique(String system, Predicate<String> isTaken) {
    String name = system;
    for (int number = 2; isTaken.test(name); number++) {
      name = system + " #" + number;
    }
    return name;
  }
}
