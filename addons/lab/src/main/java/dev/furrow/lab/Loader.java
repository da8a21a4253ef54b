package dev.furrow.lab;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.RecordType;
import dev.furrow.spi.view.Labels;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;

/** Reads the rows of one file into columns, straight from the parser's buffer. */
final class Loader extends CsvCallbackHandler<Boolean> {
  private static final char[] NOTHING = {};

  private final String file;
  private final Dialect dialect;
  private final int[] fields;
  private final int width;
  private final Numerals numerals;
  private final CellParser parser;
  private final LoadedRows rows;

  /** Whether each cell of this row was quoted, while all have been blank. */
  private final BitSet quotedBlanks = new BitSet();

  private Batch batch;
  private long line;
  private int column;
  private boolean isPastHeader;
  private boolean isBlank;
  private boolean endsQuoted;

  /** Of the last row that was not blank. */
  private long rowLine;

  private boolean isTotal;

  private Loader(String file, Dialect dialect, Shape shape, char mark) {
    this.file = file;
    this.dialect = dialect;
    this.fields = dialect.fields();
    int named = fields.length;
    while (dialect.header().get(named - 1).isBlank()) {
      named--;
    }
    this.width = named;
    this.numerals = new Numerals(dialect.separator(), mark, this::place);
    this.parser = new CellParser(numerals);
    this.rows = new LoadedRows(file, shape);
    this.batch = rows.begin();
  }

  /** Reads a file once, from its start to its end, so a pipe will do. */
  static LoadedRows load(Path file, Shape shape, Matching matching, char mark) throws IOException {
    if (Files.isDirectory(file)) {
      throw new TableException(file + " is a folder. Name a CSV file.");
    }
    try (var in = new EndWatch(Files.newInputStream(file))) {
      byte[] start = in.readNBytes(Dialect.START_BYTES);
      Dialect dialect = Dialect.find(file.toString(), start, matching);
      Loader loader = new Loader(file.toString(), dialect, shape, mark);
      loader.read(
          new BufferedInputStream(
              new SequenceInputStream(new ByteArrayInputStream(start), in), 1 << 16));
      // The parser takes all that follows a stray quote for one cell.
      if (loader.endsQuoted && !in.endsWithQuote()) {
        throw loader.wrongRow("A quote opens here, and is never closed. Close or remove it.");
      }
      if (loader.isTotal && loader.rows.size() > 1) {
        throw new TableException(
            "%s, line %d: This looks like a row of totals. Remove it, or put its first cell in quotes."
                .formatted(file, loader.rowLine));
      }
      loader.numerals.finish();
      return loader.rows;
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }

  private void read(InputStream in) {
    try {
      CsvReader<Boolean> reader = dialect.reader().build(this, in);
      reader.skipLines(dialect.linesAbove());
      reader.forEach(_ -> {});
    } catch (CsvParseException e) {
      throw switch (e.getCause()) {
        case TableException known -> known;
        case WrongCell cell -> new TableException(place() + ": " + cell.getMessage());
        case Error error -> throw error;
        case null, default ->
            new TableException(
                "%s, line %d: A quote is out of place. Put the whole cell in quotes, and double those inside it."
                    .formatted(file, line),
                e);
      };
    }
  }

  @Override
  protected void beginRecord(long startingLine) {
    line = startingLine;
    column = 0;
    isBlank = true;
  }

  @Override
  protected void addField(char[] text, int from, int length, boolean isQuoted) {
    endsQuoted = isQuoted;
    if (isBlank) {
      if (!isPastHeader || isBlank(text, from, length, isQuoted)) {
        quotedBlanks.set(column++, isQuoted);
        return;
      }
      beginRow();
      isTotal = !isQuoted && Totals.labels(text, from, length);
    }
    store(text, from, length, isQuoted);
    column++;
  }

  @Override
  protected Boolean buildRecord() {
    if (!isBlank) {
      for (int lacking = column; lacking < width; lacking++) {
        if (fields[lacking] >= 0) {
          column = lacking;
          throw new TableException(
              place()
                  + ": The row ends before this column. Is a separator missing, or is it a note?");
        }
      }
      rows.end(line);
    }
    isPastHeader = true;
    return true;
  }

  /** An empty row is skipped, so its cells mean nothing until one of them has text. */
  private void beginRow() {
    isBlank = false;
    rowLine = line;
    batch = rows.begin();
    int blanks = column;
    for (column = 0; column < blanks; column++) {
      store(NOTHING, 0, 0, quotedBlanks.get(column));
    }
  }

  private void store(char[] text, int from, int length, boolean isQuoted) {
    if (column < width) {
      int field = fields[column];
      if (field >= 0) {
        parser.read(batch.columns[field], batch.size, text, from, length, isQuoted);
      }
    } else if (!isBlank(text, from, length, isQuoted)) {
      throw new TableException(
          "%s, line %d, column %d: The header has only %d columns. Put quotes around a cell that holds a separator."
              .formatted(file, line, column + 1, width));
    }
  }

  private static boolean isBlank(char[] text, int from, int length, boolean isQuoted) {
    for (int i = from; i < from + length; i++) {
      if (isQuoted || (text[i] > ' ' && !Character.isSpaceChar(text[i]))) {
        return false;
      }
    }
    return true;
  }

  private String place() {
    return "%s, line %d, column %d (%s)"
        .formatted(file, line, column + 1, Labels.printable(dialect.header().get(column).strip()));
  }

  private TableException wrongRow(String problem) {
    return new TableException("%s, line %d: %s".formatted(file, line, problem));
  }

  @Override
  protected RecordType getRecordType() {
    return RecordType.DATA;
  }

  @Override
  protected int getFieldCount() {
    return column;
  }

  @Override
  protected void setComment(char[] text, int from, int length) {}

  @Override
  protected void setEmpty() {}
}
