package dev.furrow.cli;

import java.io.PrintStream;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The {@code furrow} command. */
@Command(
    name = "furrow",
    description =
        "Runs examples, sweeps and benchmarks, reads saves, and writes code to start from.",
    synopsisSubcommandLabel = "COMMAND")
public final class Main {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private Main() {}

  /**
   * Exits with 0 on success, 2 after a user's mistake, and 1 after any other failure, or if two
   * snapshots differ.
   */
  public static void main(String[] args) {
    System.exit(execute(System.out, System.err, args));
  }

  static int execute(PrintStream out, PrintStream err, String... args) {
    return new CommandLine(new Main())
        .addSubcommand(RunCommand.create(out, err))
        .addSubcommand(new SweepCommand(out, err))
        .addSubcommand(new BenchCommand(out, err))
        .addSubcommand(new SoakCommand(out))
        .addSubcommand(new SnapshotCommand(out))
        .addSubcommand(new InspectCommand(out))
        .addSubcommand(new NewCommand(out))
        .addSubcommand(new ClasspathCommand(out))
        .setExpandAtFiles(false)
        .setOut(new PrintWriter(out, true, out.charset()))
        .setErr(new PrintWriter(err, true, err.charset()))
        .setParameterExceptionHandler((mistake, _) -> refuse(err, withRemedy(mistake)))
        .setExecutionExceptionHandler((failure, _, _) -> {
          if (failure instanceof Mistake mistake) {
            return refuse(err, mistake.getMessage());
          }
          throw failure; // A fault of Furrow's own keeps its stack trace.
        })
        .execute(args.length == 0 ? new String[] {"--help"} : args);
  }

  private static String withRemedy(ParameterException mistake) {
    String command = mistake.getCommandLine().getCommandSpec().qualifiedName();
    return mistake.getMessage() + ". See '" + command + " --help'.";
  }

  private static int refuse(PrintStream err, String message) {
    err.println("furrow: " + Quoted.printable(message));
    return ExitCode.USAGE;
  }
}
