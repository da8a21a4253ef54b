package dev.furrow.app.scene;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import tools.jackson.core.JsonToken;

/** Reads the objects that describe entities and presets. */
final class DraftReader {
  private enum Key {
    NAME,
    PRESET,
    EXTENDS,
    COMPONENTS,
    LINKS,
    CHILDREN
  }

  private static final Choices<Key> ENTITY =
      Choices.keys(
          "an entity", List.of(Key.NAME, Key.PRESET, Key.COMPONENTS, Key.LINKS, Key.CHILDREN));
  private static final Choices<Key> PRESET =
      Choices.keys("a preset", List.of(Key.EXTENDS, Key.COMPONENTS, Key.CHILDREN));
  private static final Choices<Key> PRESET_CHILD =
      Choices.keys("a preset's child", List.of(Key.NAME, Key.PRESET, Key.COMPONENTS, Key.CHILDREN));

  private final Tokens in;
  private final TypeNames types;
  private final EdgeReader edges;
  private final Map<Class<?>, UserCall> objectMakers = new HashMap<>();

  DraftReader(Tokens in, TypeNames types) {
    this.in = in;
    this.types = types;
    this.edges = new EdgeReader(in, types);
  }

  /** Reads an entity, and leaves each of its children to the caller. */
  Draft entity(Runnable readChild) {
    return read("An entity", ENTITY, _ -> readChild.run());
  }

  Draft preset() {
    return read("A preset", PRESET, this::addPresetChild);
  }

  private void addPresetChild(Draft parent) {
    if (parent.children.isEmpty()) {
      parent.children = new ArrayList<>();
    }
    parent.children.add(read("A child", PRESET_CHILD, this::addPresetChild));
  }

  private Draft read(String what, Choices<Key> keys, Consumer<Draft> readChild) {
    in.expectObject(what);
    Draft draft = new Draft(in.line());
    int seen = 0;
    for (String word = in.nextKey(); word != null; word = in.nextKey()) {
      Key key = keys.get(word, in);
      seen = in.once(seen, key, word);
      in.toValue();
      if (in.at(JsonToken.VALUE_NULL)) {
        continue;
      }
      switch (key) {
        case NAME -> draft.name = in.text("The name", "text in quotes");
        case PRESET, EXTENDS ->
            draft.base = new Reference.ToPreset(in.text("The preset", "a name"), in.line());
        case COMPONENTS -> readComponents(draft);
        case LINKS -> draft.edges = edges.read();
        case CHILDREN -> {
          in.expectArray("\"children\"");
          while (in.nextElement()) {
            readChild.accept(draft);
          }
        }
      }
    }
    return draft;
  }

  private void readComponents(Draft draft) {
    in.expectObject("\"components\"");
    for (String word = in.nextKey(); word != null; word = in.nextKey()) {
      ComponentType type = types.component(word, in);
      if (draft.has(type.type())) {
        throw in.twice(word);
      }
      int line = in.line();
      in.toValue();
      Object value = requireNonNull(binderOf(type).read(in));
      draft.parts.add(new Part(type, line, value, in.takeReferences()));
    }
  }

  private Binder binderOf(ComponentType type) {
    if (type.kind() == ComponentType.Kind.OBJECT) {
      return _ -> readObject(type);
    }
    return type.kind() == ComponentType.Kind.MULTI && in.at(JsonToken.START_ARRAY)
        ? new SequenceBinder(type.name(), type.binder(), null)
        : type.binder();
  }

  /** Returns what makes a new default each time, since entities cannot share an object. */
  private Pending readObject(ComponentType type) {
    in.expectObject(type.name());
    int line = in.line();
    Source source = in.source;
    if (in.nextKey() != null) {
      throw in.error(
          type.name()
              + " is not a record, so a scene cannot set its fields. Write {} for its default.");
    }
    UserCall maker = objectMakers.computeIfAbsent(type.type(), this::makerOf);
    return (_, _) -> maker.call(source, line);
  }

  private UserCall makerOf(Class<?> type) {
    Constructor<?> constructor = UserCall.defaultConstructor(type);
    if (constructor == null) {
      throw in.error(
          type.getSimpleName()
              + " is not a record, and has no default. Give it a constructor with no parameters.");
    }
    try {
      return new UserCall(constructor);
    } catch (IllegalArgumentException closed) {
      throw in.source.refused(in.line(), closed);
    }
  }
}
