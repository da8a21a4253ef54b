package dev.furrow.cli;

import dev.furrow.inspector.Inspector;
import java.io.PrintStream;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Serves a saved world's page. */
@Command(name = "inspect", description = "Show a saved world in the browser, until Ctrl-C.")
final class InspectCommand implements Runnable {
  static final String AT = "The inspector is at ";

  @Parameters(paramLabel = "FILE", description = "A saved world. It needs none of its classes.")
  Path file = Path.of("");

  private final PrintStream out;

  InspectCommand(PrintStream out) {
    this.out = out;
  }

  @Override
  public void run() {
    OutputFiles.requireNamed("FILE", file);
    try (Inspector inspector = SnapshotCommand.reading(file, () -> Inspector.startQuietly(file))) {
      out.println(AT + inspector.url());
      Thread.currentThread().join();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }
}
