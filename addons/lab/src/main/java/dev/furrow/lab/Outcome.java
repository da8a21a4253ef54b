package dev.furrow.lab;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What came of one run, as it travels from a worker and lies in a {@link Ledger}.
 *
 * <pre>
 * | run: 4 B | a cell for each result | a cell for the error |
 * a cell: | 0 |  or  | 1 | bits: 8 B |  or  | 1 | length: 4 B | UTF-16 |
 * </pre>
 *
 * @param cells one row: the results, and then the error
 */
record Outcome(int run, Batch cells) {
  static final Field ERROR = Field.of("error", String.class);

  private static final int MOST_CAUSES = 8;

  static Outcome of(int run, Shape results, Record result) {
    return of(run, results, result, null);
  }

  /** A stack trace would differ from one kind of worker to another. */
  static Outcome failed(int run, Shape results, Throwable failure) {
    String causes =
        Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
            .limit(MOST_CAUSES)
            .map(Outcome::textOf)
            .reduce("", Outcome::withCause);
    return of(run, results, null, causes);
  }

  static int runOf(byte[] bytes) {
    return ByteBuffer.wrap(bytes).getInt();
  }

  static Outcome decode(byte[] bytes, Shape results) throws IOException {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
    Outcome outcome = new Outcome(in.readInt(), rowFor(results));
    for (Cells column : outcome.cells.columns) {
      if (!in.readBoolean()) {
        column.set(0, null);
      } else if (isBits(column)) {
        column.setBits(0, in.readLong());
      } else {
        String text =
            ByteBuffer.wrap(in.readNBytes(in.readInt() * Character.BYTES))
                .asCharBuffer()
                .toString();
        column.set(0, column.kind == Kind.ENUM ? CellParser.parse(column.field, text) : text);
      }
    }
    return outcome;
  }

  byte[] encode() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      out.writeInt(run);
      for (Cells column : cells.columns) {
        boolean isPresent = !column.absent.get(0);
        out.writeBoolean(isPresent);
        if (isPresent && isBits(column)) {
          out.writeLong(column.bits(0));
        } else if (isPresent) {
          String text = requireNonNull(column.text(0));
          out.writeInt(text.length());
          out.writeChars(text);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  @Nullable String error() {
    return cells.columns[cells.columns.length - 1].text(0);
  }

  /** Many an exception's message quotes its cause already. */
  private static String withCause(String said, String cause) {
    return said.isEmpty() ? cause : said.contains(cause) ? said : said + "; caused by " + cause;
  }

  /** A message is the model's code too, and may fail like the rest. */
  private static String textOf(Throwable failure) {
    try {
      return requireNonNull(failure.toString());
    } catch (RuntimeException _) {
      return failure.getClass().getName();
    }
  }

  private static Outcome of(
      int run, Shape results, @Nullable Record result, @Nullable String error) {
    List<@Nullable Object> values = results.valuesOf(result);
    values.add(error);
    Batch row = rowFor(results);
    row.add(values);
    return new Outcome(run, row);
  }

  /** An enum goes by name, in case its constants are reordered before a sweep resumes. */
  private static boolean isBits(Cells column) {
    return column.kind.width > 0 && column.kind != Kind.ENUM;
  }

  private static Batch rowFor(Shape results) {
    return new Batch(Stream.concat(results.fields.stream(), Stream.of(ERROR)).toList(), 1);
  }
}
