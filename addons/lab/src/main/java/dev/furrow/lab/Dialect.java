package dev.furrow.lab;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvReader.CsvReaderBuilder;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How one file is laid out. Its header is the first line that, at one of the separators, names all
 * of a record's fields.
 *
 * @param linesAbove those before the header
 * @param isPadded whether spaces stand around quotes, which takes a slower parser
 * @param fields for each column, the position of its field, or -1
 */
@SuppressWarnings("ArrayRecordComponent") // Dialects are not compared.
record Dialect(
    char separator, int linesAbove, boolean isPadded, List<String> header, int[] fields) {
  /** The header must begin and end within so many bytes. */
  static final int START_BYTES = 1 << 20;

  /** No text of characters below this one changes when its accents are composed. */
  static final char FIRST_ACCENT = '\u0300';

  private static final int START_LINES = 200;
  private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
  private static final Pattern PADDED_QUOTE = Pattern.compile("[,;\t|\n] ++\"|\" ++[,;\t|\n]");
  private static final Pattern ENCLOSED =
      Pattern.compile("\"[^\"]*+\"?|\\([^()]*+\\)|\\[[^\\[\\]]*+]");

  static Dialect find(String file, byte[] start, Shape shape, Matching matching) {
    List<String> lines = linesOf(start);
    String text = String.join("\n", lines) + "\n";
    boolean isPadded = PADDED_QUOTE.matcher("\n" + text).find();
    String problem =
        text.isBlank()
            ? file + " is empty. It needs a header, and a row for each entity."
            : file
                + ": None of its first %d lines is a header. ".formatted(START_LINES)
                + matching.match(List.of()).problem();
    int mostKnown = 0;
    for (int line = 0, at = 0; line < lines.size(); at += lines.get(line++).length() + 1) {
      for (char separator : SEPARATORS) {
        List<String> header = firstRecord(text, at, reader(separator, isPadded));
        Matching.Result result = matching.match(header);
        String wrong = result.problem();
        if (wrong == null && shape.fields.size() == 1) {
          wrong = doubtOf(lines.get(line), header, separator);
        }
        if (wrong == null) {
          // Spreadsheets put no quotes around the decimal commas of a lone column.
          boolean isLoneFraction =
              header.size() == 1 && shape.fields.getFirst().kind().isFraction();
          return new Dialect(
              isLoneFraction ? '\t' : separator, line, isPadded, header, result.fields());
        } else if (result.known() > mostKnown) {
          mostKnown = result.known();
          problem = "%s, line %d: %s".formatted(file, line + 1, wrong);
        }
      }
    }
    throw new TableException(problem);
  }

  CsvReaderBuilder reader() {
    return reader(separator, isPadded);
  }

  /**
   * One name proves little of a separator. At commas, "mass, kg;name" seems to have a column
   * "mass", whose cells would lose their decimals.
   */
  private static @Nullable String doubtOf(String line, List<String> header, char separator) {
    String bare = ENCLOSED.matcher(line).replaceAll("");
    boolean hasAnother =
        SEPARATORS.stream().anyMatch(other -> other != separator && bare.indexOf(other) >= 0);
    return hasAnother && (separator == ',' || header.size() == 1)
        ? "The header's separator is unclear. Put quotes around a name that holds one, and brackets around a unit."
        : null;
  }

  private static CsvReaderBuilder reader(char separator, boolean isPadded) {
    return CsvReader.builder()
        .detectBomHeader(true)
        .fieldSeparator(separator)
        .trimWhitespacesAroundQuotes(isPadded)
        .skipEmptyLines(false)
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE);
  }

  /** With a separator and a quote that no text has, each line is one cell. */
  private static List<String> linesOf(byte[] start) {
    return reader('\uFFFF', false)
        .quoteCharacter('\uFFFE')
        .allowExtraCharsAfterClosingQuote(true)
        .ofCsvRecord(new ByteArrayInputStream(start))
        .stream()
        .limit(START_LINES)
        .map(line -> line.getField(0))
        .toList();
  }

  private static List<String> firstRecord(String text, int at, CsvReaderBuilder reader) {
    try {
      var rest = new StringReader(text);
      var _ = rest.skip(at);
      return reader.build(CsvRecordHandler.of(each -> each.maxFields(START_BYTES)), rest).stream()
          .findFirst()
          .map(CsvRecord::getFields)
          .orElse(List.of());
    } catch (CsvParseException | IOException _) {
      return List.of(); // A title need not be valid CSV.
    }
  }
}
