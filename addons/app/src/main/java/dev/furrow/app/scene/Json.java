package dev.furrow.app.scene;

import dev.furrow.app.SceneException;
import java.io.InputStream;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.io.ContentReference;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** The dialect of JSON that scenes are in, and its errors. Jackson works out the encoding. */
final class Json {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(
              JsonReadFeature.ALLOW_JAVA_COMMENTS,
              JsonReadFeature.ALLOW_TRAILING_COMMA,
              JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(256)
                  .maxNumberLength(1_000)
                  .maxNameLength(1_000)
                  .maxStringLength(1_000_000)
                  .build())
          .build();

  /** Jackson's advice on its own settings, which the author of a file cannot follow. */
  private static final Pattern SETTINGS =
      Pattern.compile(", from `[^`]*`|: enable `[^`]*` to allow| \\(consider enabling [^)]*\\)");

  /** How Jackson says where an unclosed bracket is, without its line. */
  private static final Pattern OPENING = Pattern.compile("\\[Source: [^]]*]");

  private Json() {}

  static JsonParser parser(InputStream in) {
    return FACTORY.createParser(ObjectReadContext.empty(), in);
  }

  /** Rewords what Jackson threw. There is no parser if the first bytes could not be read. */
  static SceneException error(Source source, JacksonException thrown, @Nullable JsonParser parser) {
    String reason = SETTINGS.matcher(String.valueOf(thrown.getOriginalMessage())).replaceAll("");
    int line = 1;
    if (parser != null) {
      line = parser.currentLocation().getLineNr();
      int opened = parser.streamReadContext().startLocation(ContentReference.unknown()).getLineNr();
      reason = OPENING.matcher(reason).replaceAll("line " + opened);
    }
    String problem =
        switch (thrown) {
          case JacksonIOException _ -> "The file cannot be read: " + reason + ".";
          case StreamConstraintsException _ -> reason + ". See the limits in docs/scenes.md.";
          default ->
              reason.contains("UTF-8")
                  ? reason + ". Save the file as UTF-8."
                  : "This is not valid JSON. " + reason + ".";
        };
    TokenStreamLocation at = thrown.getLocation();
    return new SceneException(
        source.file(), at != null && at.getLineNr() > 0 ? at.getLineNr() : line, problem, thrown);
  }
}
