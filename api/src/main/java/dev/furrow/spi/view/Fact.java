package dev.furrow.spi.view;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that people are told, with its details. It holds nothing of the world's.
 *
 * @param entity the handle that it is about, as text, or null
 */
public record Fact(String name, String text, @Nullable String entity, List<Fact> parts) {
  private static final int LINE = 100;

  /** Makes one that is about no entity. */
  public Fact(String name, String text, List<Fact> parts) {
    this(name, text, null, parts);
  }

  /** Returns it as indented lines. */
  @Override
  public String toString() {
    StringBuilder lines = new StringBuilder();
    write(lines, 0);
    return lines.toString();
  }

  private void write(StringBuilder lines, int depth) {
    String head = "  ".repeat(depth) + name + (name.isEmpty() || text.isEmpty() ? "" : ": ") + text;
    String inline = depth < 2 ? null : inline();
    if (inline != null && head.length() + inline.length() < LINE) {
      lines.append(head).append(inline).append('\n');
    } else {
      lines.append(head).append('\n');
      parts.forEach(part -> part.write(lines, depth + 1));
    }
  }

  /** Returns null unless it has parts, and they are all simple. */
  @Nullable String inline() {
    return parts.isEmpty() || parts.stream().anyMatch(part -> !part.parts.isEmpty())
        ? null
        : parts.stream()
            .map(part -> part.name.isEmpty() ? part.text : part.name + "=" + part.text)
            .collect(joining(", ", " [", "]"));
  }
}
