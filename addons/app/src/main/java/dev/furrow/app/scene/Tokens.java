package dev.furrow.app.scene;

import dev.furrow.app.SceneException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** A file's tokens. Whatever reads a value starts on its first token, and ends on its last. */
final class Tokens {
  final Source source;
  final JsonParser parser;
  private final List<Reference> references = new ArrayList<>();

  Tokens(Source source, JsonParser parser) {
    this.source = source;
    this.parser = parser;
  }

  int line() {
    return parser.currentTokenLocation().getLineNr();
  }

  boolean at(JsonToken token) {
    return parser.currentToken() == token;
  }

  /** Moves to an object's next key, or returns null at its end. */
  @Nullable String nextKey() {
    return parser.nextName();
  }

  /** Moves from a key to its value. */
  void toValue() {
    parser.nextToken();
  }

  /** Moves to an array's next element, or returns false at its end. */
  boolean nextElement() {
    return parser.nextToken() != JsonToken.END_ARRAY;
  }

  void expectObject(String what) {
    if (!at(JsonToken.START_OBJECT)) {
      throw wrong(what, "an object, { ... }");
    }
  }

  void expectArray(String what) {
    if (!at(JsonToken.START_ARRAY)) {
      throw wrong(what, "an array, [ ... ]");
    }
  }

  String text(String what, String expected) {
    if (!at(JsonToken.VALUE_STRING)) {
      throw wrong(what, expected);
    }
    return parser.getString();
  }

  /** Returns the keys of an object so far, a bit for each, with the current one. */
  int once(int seen, Enum<?> key, String word) {
    @SuppressWarnings("EnumOrdinal") // The bits never leave the method that reads the object.
    int bit = 1 << key.ordinal();
    if ((seen & bit) != 0) {
      throw twice(word);
    }
    return seen | bit;
  }

  /** Notes a name within a value, so that none has to be searched for them. */
  Reference noted(Reference reference) {
    references.add(reference);
    return reference;
  }

  /** Returns the names that were noted since the last call. */
  List<Reference> takeReferences() {
    if (references.isEmpty()) {
      return List.of();
    }
    List<Reference> taken = List.copyOf(references);
    references.clear();
    return taken;
  }

  SceneException error(String problem) {
    return source.error(line(), problem);
  }

  SceneException twice(String key) {
    return error(Source.quoted(key) + " is given twice. Remove one.");
  }

  SceneException wrong(String what, String expected) {
    String found =
        switch (parser.currentToken()) {
          case START_OBJECT -> "an object";
          case START_ARRAY -> "an array";
          case VALUE_STRING -> "the text " + Source.quoted(parser.getString());
          default -> Source.shortened(parser.getString());
        };
    return error("%s is %s, but must be %s.".formatted(what, found, expected));
  }
}
