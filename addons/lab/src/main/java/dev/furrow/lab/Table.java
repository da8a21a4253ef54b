package dev.furrow.lab;

import static dev.furrow.spi.Internals.INTERNALS;
import static java.util.Objects.requireNonNull;

import dev.furrow.Component;
import dev.furrow.Query;
import dev.furrow.World;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Rows that a world gives: its entities, or figures of the whole model. Write them as they are now,
 * or record them as the world ticks. It is immutable, and is used where its world may be.
 *
 * <p>A file's name says what it is: {@code .arrow}, {@code .feather} or {@code .ipc} for Arrow IPC,
 * {@code .tsv} for tabs, {@code .png} for a plot, and else CSV.
 */
public final class Table {
  private final World world;
  private final Supplier<Rows> rows;
  private final int every;

  private Table(World world, Supplier<Rows> rows, int every) {
    this.world = world;
    this.rows = rows;
    this.every = every;
  }

  /**
   * Returns a row for each entity of a query, in storage order: its handle, and a column such as
   * {@code position.x} for each field. The cells of a component that it lacks are empty.
   *
   * @param components those to write; by default, all that the query names
   */
  @SafeVarargs
  @SuppressWarnings("varargs") // The array is only read.
  public static Table of(Query query, Class<? extends Component>... components) {
    requireNonNull(query, "The query is null. Make one with the world's query().");
    Rows rows = new EntityRows(query, List.of(components));
    return new Table(INTERNALS.selectionOf(query).host().world(), () -> rows, 1);
  }

  /**
   * Returns one row, with a column for each field of the record that a function makes. The function
   * is called between ticks, so it may run queries and reductions.
   */
  public static Table of(World world, Function<? super World, ? extends Record> figures) {
    requireNonNull(world, "The world is null. Pass one from World.create().");
    requireNonNull(figures, "The function is null. Pass one from the world to a record.");
    return new Table(world, () -> new FigureRows(world, figures), 1);
  }

  /** Makes {@link #record} keep to the ticks that are a multiple of this. Default: 1. */
  public Table every(int ticks) {
    if (ticks < 1) {
      throw new IllegalArgumentException(
          "A table cannot be recorded every " + ticks + " ticks. Pass 1 or more.");
    }
    return new Table(world, rows, ticks);
  }

  /**
   * Writes the rows as they are now, and returns how many. A failure leaves any old file as it was.
   */
  public long write(Path file) throws IOException {
    Rows now = rows.get();
    Supplier<Chart> none =
        () -> {
          throw new IllegalArgumentException(
              "One moment makes no plot. Use record() for " + file + ", or name a table's file.");
        };
    return Output.write(file, now.fields(), none, output -> now.addTo(output, null));
  }

  /**
   * Starts these files afresh, and adds the rows to them now and after ticks, with the number of
   * completed ticks in a first column. That goes on until the result or the world is closed.
   */
  public Recording record(Path... files) throws IOException {
    return new Recording(world, rows.get(), every, List.of(files));
  }
}
