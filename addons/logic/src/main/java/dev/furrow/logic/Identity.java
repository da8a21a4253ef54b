package dev.furrow.logic;

import dev.furrow.Fn;
import dev.furrow.spi.Host;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What makes two functions the same. Values that they captured are compared as values, and other
 * objects by identity: two empty lists are equal, but {@code a::add} is not {@code b::add}.
 *
 * @param method for an object of a named class, the object
 */
record Identity(Object method, List<@Nullable Object> captured) {
  static Identity of(Fn function, Host host) {
    return function.getClass().isHidden()
        ? new Identity(host.analyser().methodOf(function), host.analyser().capturedBy(function))
        : new Identity(function, List.of());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Identity that)
        || !method.equals(that.method)
        || captured.size() != that.captured.size()) {
      return false;
    }
    for (int i = 0; i < captured.size(); i++) {
      if (!isSame(captured.get(i), that.captured.get(i))) {
        return false;
      }
    }
    return true;
  }

  @Override
  public int hashCode() {
    int hash = method.hashCode();
    for (Object value : captured) {
      hash =
          hash * 31 + (isValue(value) ? Objects.hashCode(value) : System.identityHashCode(value));
    }
    return hash;
  }

  @SuppressWarnings("ReferenceEquality")
  private static boolean isSame(@Nullable Object one, @Nullable Object other) {
    return one == other || (isValue(one) && Objects.equals(one, other));
  }

  private static boolean isValue(@Nullable Object value) {
    return value instanceof Record
        || value instanceof Actor
        || value instanceof String
        || (value != null && MethodType.methodType(value.getClass()).hasWrappers());
  }
}
