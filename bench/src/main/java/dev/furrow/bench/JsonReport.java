package dev.furrow.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes rows as a JSON list. A ratio or an allocation that does not apply is null. */
final class JsonReport {
  private JsonReport() {}

  /** Refuses a path that could not be written, without creating or emptying the file. */
  static void requireWritable(Path file) {
    Path folder = file.toAbsolutePath().getParent();
    String problem;
    if (folder == null || Files.isDirectory(file)) {
      problem = "it is a folder";
    } else if (!Files.isDirectory(folder)) {
      problem = "there is no folder " + folder;
    } else if (!canWrite(file)) {
      problem = "it cannot be opened for writing";
    } else {
      return;
    }
    throw new IllegalArgumentException(
        "Cannot write JSON to %s: %s. Name a file in a writable folder.".formatted(file, problem));
  }

  /** Tries a new file for real, since permissions do not show all that a file system refuses. */
  private static boolean canWrite(Path file) {
    if (Files.exists(file)) {
      return Files.isWritable(file);
    }
    try {
      Files.delete(Files.createFile(file));
      return true;
    } catch (IOException _) {
      return false;
    }
  }

  static void write(List<Row> rows, Path file) throws IOException {
    JsonMapper mapper = JsonMapper.shared();
    ArrayNode list = mapper.createArrayNode();
    for (Row row : rows) {
      ObjectNode node = list.addObject();
      node.put("workload", row.workload());
      node.put("size", row.size());
      node.put("unit", row.unit());
      node.put("furrow", row.furrow());
      node.set("peers", mapper.valueToTree(row.peers()));
      node.set("baselines", mapper.valueToTree(row.baselines()));
      node.put("ratio", row.ratio());
      node.put("bytesPerOp", row.bytesPerOp());
    }
    Files.writeString(file, list.toPrettyString() + "\n");
  }
}
