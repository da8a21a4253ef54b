package dev.furrow.lab;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.util.Text;

/** Reads files with Arrow's own reader. */
final class ArrowFiles {
  private ArrowFiles() {}

  /** Counts the rows of a file that has no footer. */
  static int rowsOfStream(Path file) throws IOException {
    int rows = 0;
    try (var memory = new RootAllocator();
        var reader = new ArrowStreamReader(Files.newByteChannel(file).position(8), memory)) {
      while (reader.loadNextBatch()) {
        rows += reader.getVectorSchemaRoot().getRowCount();
      }
    }
    return rows;
  }

  /** Returns the header, and then the rows. */
  static List<List<Object>> read(Path file) throws IOException {
    List<List<Object>> rows = new ArrayList<>();
    try (var memory = new RootAllocator();
        var reader = new ArrowFileReader(Files.newByteChannel(file), memory)) {
      VectorSchemaRoot root = reader.getVectorSchemaRoot();
      rows.add(root.getFieldVectors().stream().<Object>map(column -> column.getName()).toList());
      while (reader.loadNextBatch()) {
        for (int i = 0; i < root.getRowCount(); i++) {
          int row = i;
          rows.add(
              root.getFieldVectors().stream()
                  .map(column -> column.getObject(row))
                  .map(value -> value instanceof Text text ? text.toString() : value)
                  .toList());
        }
      }
    }
    return rows;
  }
}
