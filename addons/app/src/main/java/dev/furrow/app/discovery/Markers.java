package dev.furrow.app.discovery;

import dev.furrow.Component;
import dev.furrow.app.EntityType;
import dev.furrow.app.Event;
import java.lang.reflect.Modifier;

/** What a class is marked as. Nothing here links or initialises it. */
final class Markers {
  private Markers() {}

  /** Returns whether a type has or inherits any marker. */
  static boolean isMarked(Class<?> type) {
    return Component.class.isAssignableFrom(type)
        || Event.class.isAssignableFrom(type)
        || EntityType.class.isAssignableFrom(type);
  }

  /** Returns whether a type is a component or an event that a catalogue lists under its name. */
  static boolean isData(Class<?> type) {
    boolean marked =
        Component.class.isAssignableFrom(type)
            ? !isStoredAsSuperclass(type)
            : Event.class.isAssignableFrom(type);
    return marked && isConcrete(type) && hasName(type);
  }

  static boolean isEntityType(Class<?> type) {
    return EntityType.class.isAssignableFrom(type) && isConcrete(type) && hasName(type);
  }

  /** Returns whether a type has type parameters, or is an inner class of one that has. */
  static boolean isOpenGeneric(Class<?> type) {
    return type.getTypeParameters().length > 0
        || (type.isMemberClass()
            && !Modifier.isStatic(type.getModifiers())
            && isOpenGeneric(type.getEnclosingClass()));
  }

  /** The body of an enum constant is an anonymous class too. */
  static boolean hasName(Class<?> type) {
    return !type.isAnonymousClass() && !type.isLocalClass() && !type.isSynthetic();
  }

  /** An enum counts as abstract to the JVM if its constants implement a method. */
  private static boolean isConcrete(Class<?> type) {
    return type.isEnum() || !Modifier.isAbstract(type.getModifiers());
  }

  private static boolean isStoredAsSuperclass(Class<?> type) {
    for (Class<?> above = type.getSuperclass();
        above != null && Component.class.isAssignableFrom(above);
        above = above.getSuperclass()) {
      if (isConcrete(above)) {
        return true;
      }
    }
    return false;
  }
}
