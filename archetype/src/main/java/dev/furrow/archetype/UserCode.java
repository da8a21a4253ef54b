package dev.furrow.archetype;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import org.jspecify.annotations.Nullable;

/** The one way in to users' classes, which need not be public. */
public final class UserCode {
  /** A call through a method handle. */
  @FunctionalInterface
  public interface Call {
    @Nullable Object run() throws Throwable;
  }

  private UserCode() {}

  /** Makes a call, and wraps only the checked exceptions that it throws. */
  public static @Nullable Object call(Call call) {
    try {
      return call.run();
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  /** Reads an instance field of a class that {@link #isOpen}. */
  public static @Nullable Object read(java.lang.reflect.Field field, Object owner) {
    field.setAccessible(true);
    return call(() -> field.get(owner));
  }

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
