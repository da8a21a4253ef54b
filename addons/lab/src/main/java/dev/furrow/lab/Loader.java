package dev.furrow.lab;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.RecordType;
import dev.furrow.spi.view.Labels;
import java.util.BitSet;

/** Reads the rows of one file into columns, straight from the parser's buffer. */
final class Loader extends CsvCallbackHandler<Boolean> {
  private static final int ROWS = 1024;
  private static final char[] NOTHING = {};

  final Batch batch;

  /** Where each row of the batch begins. */
  final long[] lines = new long[ROWS];

  private final String file;
  private final Dialect dialect;
  private final int[] fields;
  private final int width;
  private final Numerals numerals;
  private final CellParser parser;

  /** Whether each cell of this row was quoted, while all have been blank. */
  private final BitSet quotedBlanks = new BitSet();

  private long line;
  private int column;
  private boolean isPastHeader;
  private boolean isBlank;

  /** Whether the last cell had an opening quote that is not among the quotes at its end. */
  private boolean endsQuoted;

  /** Of the last row that was not blank. */
  private long rowLine;

  private boolean isTotal;

  Loader(String file, Dialect dialect, Shape shape, char mark) {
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
    this.batch = new Batch(shape.fields, ROWS);
  }

  /** Throws if something that only the end of the file can show is wrong. */
  void finish(long quotesAtEnd) {
    // The parser takes all that follows a stray quote for one cell.
    if (endsQuoted && quotesAtEnd % 2 == 0) {
      throw wrongRow(
          Math.max(rowLine, dialect.linesAbove() + 1),
          "A quote opens here, and is never closed. Close or remove it.");
    } else if (isTotal) {
      throw wrongRow(
          rowLine, "This looks like a row of totals. Remove it, or put its first cell in quotes.");
    }
    numerals.finish();
  }

  /** The parser wraps whatever is thrown inside it. */
  TableException explain(CsvParseException failure) {
    return switch (failure.getCause()) {
      case TableException known -> known;
      case WrongCell cell -> new TableException(place() + ": " + cell.getMessage());
      case Error error -> throw error;
      case null, default ->
          wrongRow(
              line,
              "A quote is out of place. Put the whole cell in quotes, and double those inside it.");
    };
  }

  @Override
  protected void beginRecord(long startingLine) {
    line = startingLine;
    column = 0;
    isBlank = true;
  }

  @Override
  protected void addField(char[] text, int from, int length, boolean isQuoted) {
    endsQuoted = isQuoted && hasText(text, from, length);
    if (isBlank) {
      if (!isPastHeader || isBlank(text, from, length, isQuoted)) {
        quotedBlanks.set(column++, isQuoted);
        return;
      }
      isTotal = rowLine > 0 && !isQuoted && Totals.labels(text, from, length);
      beginRow();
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
      lines[batch.size++] = line;
    }
    isPastHeader = true;
    return true;
  }

  /** An empty row is skipped, so its cells mean nothing until one of them has text. */
  private void beginRow() {
    isBlank = false;
    rowLine = line;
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
          "%s, line %d, column %d: The header ends at column %d. Put quotes around a cell that holds a separator."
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

  private static boolean hasText(char[] text, int from, int length) {
    for (int i = from; i < from + length; i++) {
      if (text[i] > ' ' && text[i] != '"') {
        return true;
      }
    }
    return false;
  }

  private String place() {
    return "%s, line %d, column %d (%s)"
        .formatted(file, line, column + 1, Labels.printable(dialect.header().get(column).strip()));
  }

  private TableException wrongRow(long at, String problem) {
    return new TableException("%s, line %d: %s".formatted(file, at, problem));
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
