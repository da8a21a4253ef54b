package dev.furrow.archetype;

import static java.util.Objects.requireNonNull;

import dev.furrow.Component;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Constructor;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes the value that a component type has when none is given. */
public final class Defaults {
  private static final ClassValue<Optional<Supplier<Component>>> CACHE =
      new ClassValue<>() {
        @Override
        protected Optional<Supplier<Component>> computeValue(Class<?> type) {
          return Optional.ofNullable(find(type));
        }
      };

  private Defaults() {}

  /** Returns what makes a type's default, or null if it has none. */
  public static @Nullable Supplier<Component> of(Class<?> type) {
    return CACHE.get(type).orElse(null);
  }

  private static @Nullable Supplier<Component> find(Class<?> type) {
    if (type.isEnum()) {
      Object[] constants = type.getEnumConstants();
      return constants.length == 0 ? null : () -> (Component) constants[0];
    }
    for (Constructor<?> constructor : type.getDeclaredConstructors()) {
      if (constructor.getParameterCount() == 0) {
        MethodHandle make = handleOf(constructor);
        return () -> (Component) requireNonNull(UserCode.call(() -> make.invoke()));
      }
    }
    return null;
  }

  private static MethodHandle handleOf(Constructor<?> constructor) {
    try {
      return UserCode.lookupIn(constructor.getDeclaringClass()).unreflectConstructor(constructor);
    } catch (IllegalAccessException e) {
      throw new LinkageError("Cannot call " + constructor, e);
    }
  }
}
