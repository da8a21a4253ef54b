package dev.furrow.app.scene;

import dev.furrow.Link;
import dev.furrow.MultiComponent;
import dev.furrow.Requires;
import java.util.ArrayList;
import java.util.List;

/**
 * What a scene must know of a type of component or link.
 *
 * @param required what it requires, directly or not
 * @param shape matters only for a link
 */
record ComponentType(
    Class<?> type,
    String name,
    Kind kind,
    Binder binder,
    boolean hasDefault,
    List<Class<?>> required,
    Link.Shape shape) {
  enum Kind {
    VALUE,
    MULTI,
    OBJECT,
    LINK
  }

  private static final ClassValue<ComponentType> CACHE =
      new ClassValue<>() {
        @Override
        protected ComponentType computeValue(Class<?> type) {
          Kind kind = kindOf(type);
          Link.Rules rules = type.getAnnotation(Link.Rules.class);
          return new ComponentType(
              type,
              type.getSimpleName(),
              kind,
              Binders.of(type, type.getSimpleName()),
              type.isEnum()
                  ? type.getEnumConstants().length > 0
                  : kind == Kind.MULTI || UserCall.defaultConstructor(type) != null,
              requiredBy(type),
              rules == null ? Link.Shape.MANY_TO_MANY : rules.shape());
        }
      };

  static ComponentType of(Class<?> type) {
    return CACHE.get(type);
  }

  private static Kind kindOf(Class<?> type) {
    if (Link.class.isAssignableFrom(type)) {
      return Kind.LINK;
    } else if (MultiComponent.class.isAssignableFrom(type)) {
      return Kind.MULTI;
    }
    return type.isRecord() || type.isEnum() ? Kind.VALUE : Kind.OBJECT;
  }

  private static List<Class<?>> requiredBy(Class<?> type) {
    List<Class<?>> found = new ArrayList<>(List.of(type));
    for (int i = 0; i < found.size(); i++) {
      Requires declared = found.get(i).getAnnotation(Requires.class);
      if (declared != null) {
        for (Class<?> required : declared.value()) {
          if (!found.contains(required)) {
            found.add(required);
          }
        }
      }
    }
    return List.copyOf(found.subList(1, found.size()));
  }
}
