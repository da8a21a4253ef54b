package dev.furrow.logic;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import org.jspecify.annotations.Nullable;

/**
 * Defines a template class again, as a hidden class. The JIT then keeps a profile of that copy
 * alone, so its calls have one target each, and takes its static finals as constants.
 */
final class Clones {
  private Clones() {}

  /**
   * Returns the copy's only constructor.
   *
   * @param data what its static initialiser gets from {@link MethodHandles#classData}
   */
  static Constructor<?> of(Class<?> template, Object data) {
    try (InputStream in =
        requireNonNull(template.getResourceAsStream(template.getSimpleName() + ".class"))) {
      return MethodHandles.lookup()
          .defineHiddenClassWithClassData(in.readAllBytes(), data, true)
          .lookupClass()
          .getDeclaredConstructors()[0];
    } catch (IOException | IllegalAccessException e) {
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

  static <T> T dataOf(MethodHandles.Lookup copy, Class<T> type) {
    try {
      return MethodHandles.classData(copy, java.lang.constant.ConstantDescs.DEFAULT_NAME, type);
    } catch (IllegalAccessException e) {
      throw new LinkageError("Cannot read the data of " + copy, e);
    }
  }
}
