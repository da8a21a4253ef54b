package dev.furrow.archetype;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;

/** The one way in to users' classes, which need not be public. */
public final class UserCode {
  private UserCode() {}

  /** Returns whether {@link #lookupIn} would succeed. */
  public static boolean isOpen(Class<?> type) {
    return type.getModule().isOpen(type.getPackageName(), UserCode.class.getModule());
  }

  /** Returns a lookup that reaches the private members of a class. */
  public static Lookup lookupIn(Class<?> type) {
    UserCode.class.getModule().addReads(type.getModule());
    try {
      return MethodHandles.privateLookupIn(type, MethodHandles.lookup());
    } catch (IllegalAccessException e) {
      throw new IllegalArgumentException(
          "Furrow cannot reach into %s. Add \"opens %s;\" to the module-info.java of %s."
              .formatted(
                  type.getNestHost().getName(), type.getPackageName(), type.getModule().getName()),
          e);
    }
  }
}
