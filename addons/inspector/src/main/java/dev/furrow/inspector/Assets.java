package dev.furrow.inspector;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The page's files, which are in the jar. */
final class Assets {
  private static final Pattern NAME =
      Pattern.compile("(?:uplot/)?[\\w-]+(?:\\.esm|\\.min)?\\.(html|js|css|svg)");

  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html; charset=utf-8",
          "js", "text/javascript; charset=utf-8",
          "css", "text/css; charset=utf-8",
          "svg", "image/svg+xml");

  private Assets() {}

  static Reply find(String path) throws IOException {
    Matcher name = NAME.matcher(path.isEmpty() ? "index.html" : path);
    try (InputStream file =
        name.matches() ? Assets.class.getResourceAsStream("page/" + name.group()) : null) {
      if (file == null) {
        throw new Refusal(404, "There is nothing at '" + path + "'.");
      }
      return Reply.of(requireNonNull(TYPES.get(name.group(1))), file.readAllBytes());
    }
  }
}
