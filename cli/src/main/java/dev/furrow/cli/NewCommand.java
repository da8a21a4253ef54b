package dev.furrow.cli;

import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Writes a source file or a project to start from, and says where. */
@Command(
    name = "new",
    description = "Write a source file or a Maven project to start from. Overwrites nothing.",
    footer = {
      "",
      "A file goes in the current folder or, inside a Maven project, in src/main/java.",
      "A project goes in the folder NAME, which must be missing or empty."
    },
    sortOptions = false,
    sortSynopsis = false)
final class NewCommand implements Runnable {
  private static final String PROJECT = "project";
  static final List<String> KINDS =
      List.of("component", "logic", "builder", "event", "system", "launcher", PROJECT);

  @Parameters(
      index = "0",
      paramLabel = "KIND",
      completionCandidates = Kinds.class,
      description = "One of: ${COMPLETION-CANDIDATES}.")
  String kind = "";

  @Parameters(
      index = "1",
      paramLabel = "NAME",
      description = "A class, such as Chase, or a project, such as my-game.")
  String name = "";

  @Option(
      names = "--package",
      paramLabel = "P",
      description = "Default: that of the Maven project, if any.")
  @Nullable String packageName;

  @Option(names = "--in", paramLabel = "FOLDER", description = "Work as if run in this folder.")
  Path folder = Path.of("");

  private final PrintStream out;

  NewCommand(PrintStream out) {
    this.out = out;
  }

  @Override
  public void run() {
    String chosen = kind.toLowerCase(Locale.ROOT);
    if (!KINDS.contains(chosen)) {
      throw new Mistake(
          "There is no kind %s. Choose from: %s."
              .formatted(Quoted.inMessage(kind), String.join(", ", KINDS)));
    }
    if (packageName != null) {
      JavaNames.requirePackage(packageName);
    }
    if (!Files.isDirectory(folder)) {
      throw new Mistake(
          "There is no folder " + Quoted.inMessage(folder) + ". Create it, or choose another.");
    }
    try {
      if (chosen.equals(PROJECT)) {
        writeProject();
      } else {
        writeSource(chosen);
      }
    } catch (InvalidPathException e) {
      throw new Mistake(
          "This system cannot name a file %s. Keep to ASCII, or use a UTF-8 locale."
              .formatted(Quoted.inMessage(e.getInput())));
    }
  }

  private void writeSource(String chosen) {
    JavaNames.requireType(name);
    SourceLocation location = SourceLocation.of(folder, packageName);
    Path file = shortened(location.fileOf(name));
    NewFiles.write(Map.of(file, location.source(Template.ofType(chosen, name))));
    out.println(file);
  }

  private void writeProject() {
    NewProject project = NewProject.of(name, packageName);
    Path home = shortened(folder.resolve(name));
    NewFiles.requireEmpty(home);
    NewFiles.write(project.filesIn(home));
    out.println("Wrote " + home + ".");
    out.println("Furrow is not on Maven Central, so install it from its checkout, once:");
    out.println("  " + NewProject.installCommand());
    out.println("Then run the project:");
    out.println("  cd " + Quoted.inShell(home));
    out.println("  " + NewProject.RUN_COMMAND);
  }

  /** Returns a path relative to the working folder, if it is below that. */
  private static Path shortened(Path path) {
    Path here = Path.of("").toAbsolutePath();
    Path full = path.toAbsolutePath();
    return full.startsWith(here) ? full.subpath(here.getNameCount(), full.getNameCount()) : full;
  }

  /** Lists the kinds in the help. */
  static final class Kinds implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return KINDS.iterator();
    }
  }
}
