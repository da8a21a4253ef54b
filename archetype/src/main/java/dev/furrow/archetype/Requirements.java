package dev.furrow.archetype;

import dev.furrow.Requires;
import java.util.ArrayList;
import java.util.List;

/** Finds the components that must go with one. */
public final class Requirements {
  private Requirements() {}

  /** Returns what a type requires, directly or not, or throws if one of them cannot be stored. */
  public static List<Class<?>> of(Class<?> type) {
    List<Class<?>> found = new ArrayList<>();
    found.add(type);
    for (int i = 0; i < found.size(); i++) {
      Requires declared = found.get(i).getAnnotation(Requires.class);
      if (declared == null) {
        continue;
      }
      for (Class<?> required : declared.value()) {
        if (Layout.of(required).kind() == Layout.Kind.LINK) {
          throw new IllegalArgumentException(
              "%s requires the link %s, which needs a target. Take it out of @Requires."
                  .formatted(found.get(i).getSimpleName(), required.getSimpleName()));
        }
        if (!found.contains(required)) {
          found.add(required);
        }
      }
    }
    return List.copyOf(found.subList(1, found.size()));
  }
}
