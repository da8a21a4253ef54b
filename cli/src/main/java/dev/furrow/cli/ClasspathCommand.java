package dev.furrow.cli;

import java.io.PrintStream;
import picocli.CommandLine.Command;

/** Prints the class path that Maven resolved for the library, as the script passes it on. */
@Command(
    name = "classpath",
    description =
        "Print the library's class path, for: java -cp \"$(./furrow classpath)\" Demo.java")
final class ClasspathCommand implements Runnable {
  static final String PROPERTY = "dev.furrow.cli.library";

  private final PrintStream out;

  ClasspathCommand(PrintStream out) {
    this.out = out;
  }

  @Override
  public void run() {
    String library = System.getProperty(PROPERTY);
    if (library == null) {
      throw new Mistake("Only the furrow script knows the class path. Run './furrow classpath'.");
    }
    out.println(library);
  }
}
