package dev.furrow.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The files that get figures, for a run and a sweep alike. */
final class TableOptions {
  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "Write the figures as CSV, or as Arrow if FILE ends in .arrow.")
  @Nullable Path out;

  @Option(names = "--plot", paramLabel = "FILE", description = "Draw the figures, as a .png file.")
  @Nullable Path plot;

  /**
   * @param others by their options, the files that must not be overwritten
   */
  List<Path> checked(Map<String, @Nullable Path> others) {
    List<Path> files = new ArrayList<>();
    if (out != null) {
      files.add(checked("--out", out, others));
    }
    if (plot != null) {
      files.add(checked("--plot", plot, others));
    }
    if (out != null && isPng(out)) {
      throw new Mistake(
          "--out writes a table, and " + out + " names a picture. Use --plot for that.");
    } else if (plot != null && !isPng(plot)) {
      throw new Mistake("--plot draws a PNG. End the name of " + plot + " with .png.");
    }
    return files;
  }

  private static Path checked(String option, Path file, Map<String, @Nullable Path> others) {
    OutputFiles.requireNamed(option, file);
    others.forEach((name, other) -> {
      if (other != null && OutputFiles.areSame(file, other)) {
        throw new Mistake(
            option + " would overwrite the file of " + name + ". Choose another path.");
      }
    });
    // Trying a pipe would end it for its reader.
    if (!Files.exists(file) || Files.isRegularFile(file) || Files.isDirectory(file)) {
      OutputFiles.requireWritable(file);
    }
    return file;
  }

  private static boolean isPng(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".png");
  }
}
