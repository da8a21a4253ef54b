package dev.furrow.examples;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The tables that a run reads and writes.
 *
 * @param bodies the CSV file that {@code nbody} starts from, or null
 * @param records the files that get the example's figures: tables and plots
 * @param every the ticks from one row to the next
 */
public record Tables(@Nullable Path bodies, List<Path> records, int every) {
  /** Neither reads nor writes. */
  public static final Tables NONE = new Tables(null, List.of(), 1);
}
