package dev.furrow.lab;

import static java.util.Objects.requireNonNull;

import dev.furrow.Bundle;
import dev.furrow.Edit;
import dev.furrow.Entities;
import dev.furrow.spi.Host;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A CSV file to read, whose columns are matched to a record's fields by name. Its separator, its
 * decimal mark and its header's line are found from the file. It is immutable: each option returns
 * a changed copy.
 *
 * <p>Each field needs a column, and other columns are ignored. Reading throws {@link
 * TableException}, with the line and the column, for a cell that is wrong or ambiguous, and for a
 * row that the record's constructor refuses. Nothing is spawned then.
 */
public final class Csv {
  private final Path file;
  private final Map<String, String> columns;
  private final char mark;

  private Csv(Path file, Map<String, String> columns, char mark) {
    this.file = file;
    this.columns = columns;
    this.mark = mark;
  }

  /** Names the file, which is in UTF-8 or has a byte-order mark. */
  public static Csv of(Path file) {
    return new Csv(
        requireNonNull(file, "The file is null. Pass a path."), Map.of(), Numerals.UNKNOWN);
  }

  /** Reads a field from a column of another name: {@code column("vx", "velocity.x")}. */
  public Csv column(String column, String field) {
    Map<String, String> more = new LinkedHashMap<>(columns);
    more.values()
        .remove(requireNonNull(column, "The column is null. Pass its name in the header."));
    more.put(requireNonNull(field, "The field is null. Pass its name or its path."), column);
    return new Csv(file, more, mark);
  }

  /** States the decimal mark, a point or a comma, for a file that does not show it. */
  public Csv decimalMark(char mark) {
    if (mark != '.' && mark != ',') {
      throw new IllegalArgumentException(
          "A decimal mark cannot be '" + mark + "'. Pass '.' or ','.");
    }
    return new Csv(file, columns, mark);
  }

  /** Spawns an entity from each row, in order, with a component or a bundle's components. */
  public <B extends Record & Bundle> Entities spawn(Edit world, Class<B> type) throws IOException {
    return spawn(world, type, parts -> parts);
  }

  /** Does the same with whatever a function makes of each row. That may only read the world. */
  public <R extends Record> Entities spawn(
      Edit world, Class<R> row, Function<? super R, ? extends Bundle> parts) throws IOException {
    requireNonNull(world, "The world is null. Pass one from World.create().");
    requireNonNull(parts, "The function is null. Pass one from a row to components.");
    return reading(
        row, rows -> Host.of(world).spawnInParts(rows::advance, _ -> rows.next(row, parts)));
  }

  /** Returns a record for each row, in order. */
  public <R extends Record> List<R> read(Class<R> row) throws IOException {
    return reading(
        row,
        rows -> {
          List<R> all = new ArrayList<>();
          for (int left = rows.advance(); left > 0; left = left > 1 ? left - 1 : rows.advance()) {
            all.add(rows.next(row, each -> each));
          }
          return all;
        });
  }

  private <T> T reading(Class<?> row, Function<CsvRows, T> reader) throws IOException {
    Shape shape = Shape.ofRecord(row).readable();
    try (CsvRows rows = new CsvRows(file, shape, new Matching(shape, columns), mark)) {
      return reader.apply(rows);
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }
}
