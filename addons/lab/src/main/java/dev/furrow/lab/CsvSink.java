package dev.furrow.lab;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes RFC 4180 in UTF-8, with the same line ends on every system. */
final class CsvSink implements Sink, QuoteStrategy {
  private final CsvWriter writer;
  private final boolean[] isText;

  CsvSink(OutputStream out, List<Field> fields, char separator) {
    isText = new boolean[fields.size()];
    for (int i = 0; i < isText.length; i++) {
      isText[i] = fields.get(i).kind().isText() && fields.get(i).kind() != Kind.ENTITY;
    }
    writer =
        CsvWriter.builder()
            .fieldSeparator(separator)
            .lineDelimiter(LineDelimiter.LF)
            .quoteStrategy(this)
            .build(out);
    writer.writeRecord(fields.stream().map(Field::name).toList());
  }

  @Override
  public void write(Batch batch) throws IOException {
    @Nullable String[] cells = new String[isText.length];
    try {
      for (int row = 0; row < batch.size; row++) {
        for (int i = 0; i < cells.length; i++) {
          String text = batch.columns[i].text(row);
          cells[i] = isText[i] && text != null ? Formulas.guarded(text) : text;
        }
        writer.writeRecord(cells);
      }
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
    writer.flush();
  }

  @Override
  public void finish() throws IOException {
    writer.flush();
  }

  /** A row of one empty cell would be an empty line, which readers skip. */
  @Override
  public boolean quoteNull(int line, int column) {
    return isText.length == 1;
  }

  @Override
  public boolean quoteEmpty(int line, int column) {
    return true;
  }

  /** Quotes what a reader would tidy, or would split at another separator. */
  @Override
  public boolean quoteValue(int line, int column, String text) {
    if (!isText[column]) {
      return false;
    }
    boolean hasAccents = false;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c == ';' || c == ',') {
        return true;
      }
      hasAccents |= c >= Dialect.FIRST_ACCENT;
    }
    return CellParser.stripped(text).length() != text.length()
        || Totals.labels(text)
        || (hasAccents && !Normalizer.isNormalized(text, Normalizer.Form.NFC));
  }
}
