package dev.furrow.lab;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Objects;
import java.util.function.Function;

/** The rows of an open file, as records, a batch at a time. It reads once, so a pipe will do. */
final class CsvRows implements Closeable {
  private static final int BUFFER_BYTES = 1 << 16;

  private final String file;
  private final Shape shape;
  private final EndWatch in;
  private final Loader loader;
  private final Iterator<Boolean> records;
  private int taken;

  CsvRows(Path path, Shape shape, Matching matching, char mark) throws IOException {
    if (Files.isDirectory(path)) {
      throw new TableException(path + " is a folder. Name a CSV file.");
    }
    this.file = path.toString();
    this.shape = shape;
    this.in = new EndWatch(Files.newInputStream(path));
    try {
      byte[] start = in.readNBytes(Dialect.START_BYTES);
      Dialect dialect = Dialect.find(file, start, shape, matching);
      loader = new Loader(file, dialect, shape, mark);
      InputStream whole = new SequenceInputStream(new ByteArrayInputStream(start), in);
      CsvReader<Boolean> reader =
          dialect.reader().build(loader, new BufferedInputStream(whole, BUFFER_BYTES));
      reader.skipLines(dialect.linesAbove());
      records = reader.iterator();
    } catch (IOException | RuntimeException e) {
      in.close();
      throw e;
    }
  }

  /** Reads some more rows, and returns how many. At the end, that is 0 if all was well. */
  int advance() {
    loader.batch.clear();
    taken = 0;
    try {
      while (!loader.batch.isFull() && records.hasNext()) {
        records.next();
      }
    } catch (CsvParseException e) {
      throw loader.explain(e);
    }
    if (!loader.batch.isFull()) {
      loader.finish(in.quotesAtEnd());
    }
    return loader.batch.size;
  }

  /** Builds the next of those rows, and passes it through the user's function. */
  <R, T> T next(Class<R> type, Function<? super R, ? extends T> function) {
    int row = taken++;
    try {
      return requireNonNull(
          function.apply(type.cast(shape.build(loader.batch.columns, row))),
          "The function returned null. Return the entity's components.");
    } catch (RuntimeException e) {
      String problem = Objects.toString(e.getMessage(), e.toString());
      throw new TableException("%s, line %d: %s".formatted(file, loader.lines[row], problem), e);
    }
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
