package dev.furrow.lab;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;

/** What a file's name asks for. */
enum Format {
  CSV,
  TSV,
  ARROW,
  PLOT;

  private static final Set<String> NOT_WRITTEN =
      Set.of("parquet", "xlsx", "xls", "ods", "json", "gz", "zip", "svg", "pdf", "jpg", "jpeg");

  /** Also refuses a path that is sure to fail, so that no work is wasted. */
  static Format of(Path file) throws IOException {
    requireNonNull(file, "The file is null. Pass a path.");
    Path folder = file.toAbsolutePath().getParent();
    if (folder == null || Files.isDirectory(file)) {
      throw new FileSystemException(file.toString(), null, "This is a folder. Name a file.");
    } else if (!Files.isDirectory(folder)) {
      throw new FileSystemException(
          file.toString(), null, "Its folder does not exist. Create that first.");
    } else if (!Files.isWritable(Files.exists(file) ? file : folder)) {
      throw new AccessDeniedException(
          file.toString(), null, "It may not be written. Name another file.");
    }
    String name = file.getFileName().toString().toLowerCase(Locale.ROOT);
    String ending = name.contains(".") ? name.substring(name.lastIndexOf('.') + 1) : "";
    if (NOT_WRITTEN.contains(ending)) {
      throw new TableException(
          "Furrow writes no .%s files. End the name of %s with .csv, .tsv, .arrow or .png."
              .formatted(ending, file));
    }
    return switch (ending) {
      case "tsv" -> TSV;
      case "arrow", "feather", "ipc" -> ARROW;
      case "png" -> PLOT;
      default -> CSV;
    };
  }

  /** Does the same for the files of one call, which must be different ones. */
  static List<Format> ofAll(List<Path> files) throws IOException {
    if (files.isEmpty()) {
      throw new IllegalArgumentException("No file was named. Pass one or more.");
    }
    List<Format> formats = new ArrayList<>();
    for (Path file : files) {
      for (Path earlier : files.subList(0, formats.size())) {
        if (areSame(earlier, file)) {
          throw new IllegalArgumentException(
              "%s and %s are one file. Pass each file once.".formatted(earlier, file));
        }
      }
      formats.add(of(file));
    }
    return formats;
  }

  /** Sees through links, also for files that are yet to be written. */
  static boolean areSame(Path one, Path other) throws IOException {
    return (Files.exists(one) && Files.exists(other))
        ? Files.isSameFile(one, other)
        : placeOf(one).equals(placeOf(other));
  }

  /** Returns a path with no links, as far as it exists. */
  static Path placeOf(Path file) throws IOException {
    Path whole = file.toAbsolutePath();
    Path folder = whole.getParent();
    if (Files.isRegularFile(whole)) {
      return whole.toRealPath();
    }
    return folder != null && Files.isDirectory(folder)
        ? folder.toRealPath().resolve(whole.getFileName())
        : whole;
  }

  Sink open(OutputStream out, List<Field> fields, Supplier<Chart> chart) throws IOException {
    return switch (this) {
      case CSV -> new CsvSink(out, fields, ',');
      case TSV -> new CsvSink(out, fields, '\t');
      case ARROW -> new ArrowSink(out, fields);
      case PLOT -> new PlotSink(out, fields, chart.get());
    };
  }
}
