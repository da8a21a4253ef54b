package dev.furrow.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a new source file goes.
 *
 * @param root the folder of the unnamed package
 * @param packageName empty for the unnamed package
 */
record SourceLocation(Path root, String packageName) {
  static final String MAIN_SOURCES = "src/main/java";

  /**
   * Finds the place for a caller in a folder. Unless a package is asked for, a caller among a
   * project's sources gets the folder's own, and one elsewhere in the project gets its top package.
   */
  static SourceLocation of(Path folder, @Nullable String asked) {
    try {
      Path start = folder.toRealPath();
      for (Path above = start; above != null; above = above.getParent()) {
        if (above.endsWith(MAIN_SOURCES) || above.endsWith("src/test/java")) {
          return asked != null ? new SourceLocation(above, asked) : at(above, start);
        }
        Path pom = above.resolve("pom.xml");
        if (Files.isRegularFile(pom)) {
          if (compilesNothing(pom)) {
            break;
          }
          Path root = above.resolve(MAIN_SOURCES);
          return asked != null ? new SourceLocation(root, asked) : at(root, topPackage(root));
        }
      }
      return new SourceLocation(start, asked != null ? asked : "");
    } catch (IOException e) {
      throw new Mistake("Cannot read " + NewFiles.describe(e) + ". Choose another folder.");
    }
  }

  Path fileOf(String type) {
    return root.resolve(packageName.replace('.', '/')).resolve(type + ".java");
  }

  /** Puts the package's declaration before the rest of a file. */
  String source(String rest) {
    return packageName.isEmpty() ? rest : "package " + packageName + ";\n\n" + rest;
  }

  private static SourceLocation at(Path root, Path folder) {
    String name = root.relativize(folder).toString().replace(File.separatorChar, '.');
    if (!name.isEmpty()) {
      JavaNames.requirePackage(name);
    }
    return new SourceLocation(root, name);
  }

  /** A parent of modules, such as Furrow's own checkout, has no sources. */
  private static boolean compilesNothing(Path pom) throws IOException {
    return Files.readString(pom, ISO_8859_1).contains("<packaging>pom</packaging>");
  }

  /** Goes down to the first folder that has classes, or more than one way on. */
  private static Path topPackage(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return folder;
    }
    List<Path> entries;
    try (Stream<Path> all = Files.list(folder)) {
      entries = all.filter(SourceLocation::holdsClasses).toList();
    }
    return entries.size() == 1 && Files.isDirectory(entries.getFirst())
        ? topPackage(entries.getFirst())
        : folder;
  }

  private static boolean holdsClasses(Path entry) {
    String name = String.valueOf(entry.getFileName());
    return Files.isDirectory(entry)
        ? !name.startsWith(".")
        : name.endsWith(".java") && !name.equals("module-info.java");
  }
}
