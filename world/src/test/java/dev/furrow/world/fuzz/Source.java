package dev.furrow.world.fuzz;

import java.util.Map;

/**
 * The files of one generated function, which has a package to itself.
 *
 * @param files the text of each top-level class, by its simple name
 */
record Source(long seed, Map<String, String> files) {
  static String packageOf(long seed) {
    return "fuzzed.s" + Long.toUnsignedString(seed);
  }

  /** Indents text by its braces. */
  static String indent(String text) {
    StringBuilder out = new StringBuilder();
    int depth = 0;
    for (String line : text.lines().toList()) {
      out.repeat("  ", line.startsWith("}") ? depth - 1 : depth).append(line).append('\n');
      depth += line.replace("}", "").length() - line.replace("{", "").length();
    }
    return out.toString();
  }

  @Override
  public String toString() {
    return String.join("\n", files.values());
  }
}
