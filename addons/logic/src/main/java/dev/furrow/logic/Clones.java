package dev.furrow.logic;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import org.jspecify.annotations.Nullable;

/**
 * Defines a template class again, as a hidden class. The JIT then keeps a profile of that copy
 * alone, so its calls have one target each.
 */
final class Clones {
  private Clones() {}

  /** Returns a new copy's constructor of one parameter. */
  static Constructor<?> constructorOf(Class<?> template, Class<?> parameter) {
    try (InputStream in =
        requireNonNull(template.getResourceAsStream(template.getSimpleName() + ".class"))) {
      return MethodHandles.lookup()
          .defineHiddenClass(in.readAllBytes(), true)
          .lookupClass()
          .getDeclaredConstructor(parameter);
    } catch (IOException | ReflectiveOperationException e) {
      throw new LinkageError("Cannot copy " + template, e);
    }
  }

  static Object create(Constructor<?> constructor, @Nullable Object argument) {
    try {
      return constructor.newInstance(new @Nullable Object[] {argument});
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot create " + constructor.getName(), e);
    }
  }
}
