package dev.furrow.app.scene;

import dev.furrow.Catalogue;
import dev.furrow.ChildOf;
import dev.furrow.Component;
import dev.furrow.Link;
import dev.furrow.Name;
import dev.furrow.SpawnedAs;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** The types that a file may name. They come from a catalogue, so a file loads no class. */
final class TypeNames {
  private final Choices<Class<?>> components;
  private final Choices<Class<?>> links;

  TypeNames(Catalogue catalogue) {
    Set<Class<?>> types = new LinkedHashSet<>(catalogue.types());
    types.removeIf(type -> !Component.class.isAssignableFrom(type));
    // What a file may say of these must not depend on whether the world has used them yet.
    types.add(ChildOf.class);
    types.remove(Name.class);
    types.remove(SpawnedAs.class);
    components = choices("component", types, false);
    links = choices("link", types, true);
  }

  ComponentType component(String word, Tokens in) {
    Class<?> type = components.find(word);
    if (type != null) {
      return ComponentType.of(type);
    } else if (links.find(word) != null) {
      throw in.error(word + " is a link, not a component. Put it under \"links\".");
    } else if (word.equals("Name") || word.equals("SpawnedAs")) {
      String key = word.equals("Name") ? "name" : "preset";
      throw in.error("%s is not given as a component. Use the key \"%s\".".formatted(word, key));
    }
    throw components.notFound(word, in);
  }

  ComponentType link(String word, Tokens in) {
    Class<?> type = links.find(word);
    if (type != null) {
      return ComponentType.of(type);
    } else if (components.find(word) != null) {
      throw in.error(word + " is a component, not a link. Put it under \"components\".");
    }
    throw links.notFound(word, in);
  }

  private static Choices<Class<?>> choices(String noun, Set<Class<?>> types, boolean links) {
    return new Choices<>(
        noun,
        "",
        "Register its class with the world before the scene loads.",
        types.stream().filter(type -> Link.class.isAssignableFrom(type) == links).toList(),
        TypeNames::spellings);
  }

  private static List<String> spellings(Class<?> type) {
    String full = Objects.requireNonNullElse(type.getCanonicalName(), type.getName());
    List<String> names = new ArrayList<>(List.of(type.getSimpleName()));
    for (Class<?> outer = type.getEnclosingClass();
        outer != null;
        outer = outer.getEnclosingClass()) {
      names.add(outer.getSimpleName() + "." + names.getLast());
    }
    names.add(type.getName());
    names.add(full);
    return names;
  }
}
