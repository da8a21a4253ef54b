package dev.furrow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The texts in {@code templates/}, with their blanks, as in <code>{{name}}</code>, filled in. */
final class Template {
  private static final Pattern BLANK = Pattern.compile("\\{\\{(\\w+)}}");
  private static final Pattern NOT_CODE =
      Pattern.compile("(?s)/\\*.*?\\*/|//[^\n]*|\"[^\"]*\"|" + BLANK.pattern());

  private Template() {}

  static String of(String template, Map<String, String> values) {
    return fill(read(template), values);
  }

  /**
   * Returns the source of one type. A stand-in that the template declares gives way to a name like
   * its own. Any other word of its code would be hidden by that name, or hide it, and is refused.
   */
  static String ofType(String kind, String name) {
    String text = read(kind);
    String word = "\\b" + Pattern.quote(name) + "(?![\\w$])";
    String code = NOT_CODE.matcher(text).replaceAll(" ");
    if (Pattern.compile("\\b(class|enum|record) " + word).matcher(code).find()) {
      text = text.replaceAll(word, "Sample$0");
    } else if (Pattern.compile(word).matcher(code).find()) {
      throw new Mistake(
          "A new %s uses the name %s for something else. Choose another, such as My%s."
              .formatted(kind, Quoted.inMessage(name), name));
    }
    return fill(text, Map.of("name", name));
  }

  private static String fill(String text, Map<String, String> values) {
    return BLANK
        .matcher(text)
        .replaceAll(blank ->
            Matcher.quoteReplacement(requireNonNull(values.get(blank.group(1)), blank.group())));
  }

  private static String read(String template) {
    String path = "templates/" + template + ".template";
    try (InputStream in = requireNonNull(Template.class.getResourceAsStream(path), path)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
