package dev.furrow.world.fuzz;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts each {@link Campaign} in a JVM of its own, since a JVM has one vector width. */
public final class Fuzzer {
  private static final String USAGE =
      """
      Usage: Fuzzer FIRST_SEED COUNT [--jit] [--source] [--128] [--256] [--512]
        --jit     compare again once C2 has compiled the vector loops, at seconds a function
        --source  print the functions, and run nothing
        --128...  the most bits in a vector, where the CPU has them; the default is each in turn\
      """;

  private static final List<Integer> WIDTHS = List.of(128, 256, 512);

  private Fuzzer() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    if (!String.join(" ", arguments)
        .matches("-?\\d{1,18} \\d{1,9}( --(jit|source|128|256|512))*")) {
      System.err.println(USAGE);
      System.exit(2);
    }
    long first = Long.parseLong(arguments[0]);
    int count = Integer.parseInt(arguments[1]);
    List<String> options = List.of(arguments);
    if (options.contains("--source")) {
      for (int i = 0; i < count; i++) {
        IO.println(Generator.generate(first + i));
      }
      return;
    }
    List<Integer> asked = WIDTHS.stream().filter(bits -> options.contains("--" + bits)).toList();
    boolean passed = true;
    for (int bits : asked.isEmpty() ? WIDTHS : asked) {
      IO.println("At most " + bits + " bits:");
      ProcessBuilder child = campaign(bits, options.contains("--jit"), first, count);
      passed &= child.inheritIO().start().waitFor() == 0;
    }
    System.exit(passed ? 0 : 1);
  }

  static ProcessBuilder campaign(int bits, boolean jit, long first, int count) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("--add-modules=jdk.incubator.vector");
    command.add("-XX:MaxVectorSize=" + bits / Byte.SIZE);
    command.add("-Ddev.furrow.warmup=" + jit);
    if (!jit) {
      // No loop runs for long enough to reach C2, which would only take a core for javac's sake.
      command.add("-XX:TieredStopAtLevel=1");
    }
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.addAll(
        List.of(Campaign.class.getName(), Long.toString(first), Integer.toString(count)));
    return new ProcessBuilder(command);
  }
}
