package dev.furrow.lab;

import dev.furrow.spi.AtomicFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gathers rows, and hands them to some sinks a batch at a time. */
final class Output {
  /** Wide tables get shorter batches. */
  private static final int MOST_CELLS = 1 << 18;

  final Batch batch;
  private final List<Sink> sinks;
  private long rows;

  /** Adds rows to an output. */
  @FunctionalInterface
  interface Source {
    void addTo(Output output) throws IOException;
  }

  Output(List<Field> fields, List<Sink> sinks) {
    this.batch = new Batch(fields, Math.clamp(MOST_CELLS / fields.size(), 1, Batch.MOST_ROWS));
    this.sinks = sinks;
  }

  /** Writes a whole table, and returns its rows. A plain file is replaced only once all is well. */
  static long write(Path file, List<Field> fields, Supplier<Chart> chart, Source source)
      throws IOException {
    Format format = Format.of(file);
    Recording.requireFree(file);
    long[] rows = new long[1];
    AtomicFile.Contents contents =
        out -> {
          Output output = new Output(fields, List.of(format.open(out, fields, chart)));
          source.addTo(output);
          output.finish();
          rows[0] = output.rows;
        };
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      try (OutputStream pipe = Files.newOutputStream(file)) {
        contents.writeTo(pipe);
      }
    } else {
      AtomicFile.write(file, contents);
    }
    return rows[0];
  }

  void add(List<? extends @Nullable Object> values) throws IOException {
    batch.add(values);
    drainIfFull();
  }

  void drainIfFull() throws IOException {
    if (batch.isFull()) {
      drain();
    }
  }

  void drain() throws IOException {
    for (Cells column : batch.columns) {
      column.absent.clear(batch.size, batch.capacity); // A row that failed half-way is not counted.
    }
    try {
      for (int i = 0; i < sinks.size() && batch.size > 0; i++) {
        sinks.get(i).write(batch);
      }
      rows += batch.size;
    } finally {
      batch.clear();
    }
  }

  void finish() throws IOException {
    drain();
    for (Sink sink : sinks) {
      sink.finish();
    }
  }
}
