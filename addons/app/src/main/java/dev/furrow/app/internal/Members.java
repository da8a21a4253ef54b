package dev.furrow.app.internal;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** The one way in to users' classes, which need not be public. */
public final class Members {
  private Members() {}

  /** Makes a member accessible, or throws with the line that its module lacks. */
  public static <M extends AccessibleObject & Member> M opened(M member) {
    if (!member.trySetAccessible()) {
      Class<?> type = member.getDeclaringClass();
      throw new IllegalArgumentException(
          "Furrow cannot reach into %s. Add \"opens %s;\" to the module-info.java of %s."
              .formatted(type.getName(), type.getPackageName(), type.getModule().getName()));
    }
    return member;
  }

  /**
   * Calls a class's constructor that has no parameters, and throws what that does.
   *
   * @param remedy what to say if there is none
   */
  public static <T> T instantiate(Class<T> type, String remedy) throws Exception {
    if (Modifier.isAbstract(type.getModifiers())) {
      throw new IllegalArgumentException(type.getSimpleName() + " is abstract. " + remedy);
    }
    try {
      return call(opened(type.getDeclaredConstructor()));
    } catch (NoSuchMethodException _) {
      boolean inner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
      throw new IllegalArgumentException(
          inner
              ? type.getSimpleName() + " is an inner class. Make it static."
              : type.getSimpleName() + " has no constructor without parameters. " + remedy);
    }
  }

  /** Calls a constructor that is open, and throws what it does. */
  public static <T> T call(Constructor<T> constructor, @Nullable Object... arguments)
      throws Exception {
    try {
      return constructor.newInstance(arguments);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof Exception cause ? cause : e;
    }
  }
}
