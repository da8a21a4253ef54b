package dev.furrow.app.scene;

import static java.util.Objects.requireNonNull;

import dev.furrow.Link;
import dev.furrow.app.scene.Draft.Edge;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JsonToken;

/** Reads an entity's "links". */
final class EdgeReader {
  private enum Key {
    TO,
    VALUE
  }

  private static final Choices<Key> KEYS = Choices.keys("a link", List.of(Key.values()));

  private final Tokens in;
  private final TypeNames types;
  private final List<Class<?>> seenTypes = new ArrayList<>();

  EdgeReader(Tokens in, TypeNames types) {
    this.in = in;
    this.types = types;
  }

  /** Returns the links, with those of one type together. */
  List<Edge> read() {
    in.expectObject("\"links\"");
    List<Edge> edges = new ArrayList<>(2);
    seenTypes.clear();
    for (String word = in.nextKey(); word != null; word = in.nextKey()) {
      ComponentType type = types.link(word, in);
      if (seenTypes.contains(type.type())) {
        throw in.twice(word);
      }
      seenTypes.add(type.type());
      in.toValue();
      if (!in.at(JsonToken.START_ARRAY)) {
        edges.add(edge(type));
        continue;
      }
      for (int count = 0; in.nextElement(); count++) {
        if (count > 0 && type.shape() != Link.Shape.MANY_TO_MANY) {
          throw in.error(
              "%s is %s, so an entity has one target. Remove the others."
                  .formatted(type.name(), type.shape()));
        }
        edges.add(edge(type));
      }
    }
    return edges;
  }

  private Edge edge(ComponentType type) {
    int line = in.line();
    Reference.ToEntity to = null;
    Object value = null;
    if (in.at(JsonToken.START_OBJECT)) {
      int seen = 0;
      for (String word = in.nextKey(); word != null; word = in.nextKey()) {
        Key key = KEYS.get(word, in);
        seen = in.once(seen, key, word);
        in.toValue();
        switch (key) {
          case TO -> to = target();
          case VALUE -> value = requireNonNull(type.binder().read(in));
        }
      }
    } else {
      to = target();
    }
    if (to == null) {
      throw in.source.error(
          line, "This %s link has no target. Add \"to\", with a name.".formatted(type.name()));
    }
    if (value == null) {
      value = RecordBinder.of(type.type(), in).empty(in.source, line);
    }
    return new Edge(new Part(type, line, value, in.takeReferences()), to);
  }

  private Reference.ToEntity target() {
    return new Reference.ToEntity(in.text("A link's target", "an entity's name"), in.line());
  }
}
