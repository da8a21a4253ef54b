package dev.furrow.app.scene;

import dev.furrow.app.internal.Members;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A constructor or an accessor of a user's class. What it throws is reported with a line. */
final class UserCall {
  private static final MethodType SPREAD = MethodType.methodType(Object.class, Object[].class);

  private final MethodHandle handle;
  private final String label;

  /** Throws {@link IllegalArgumentException} if the member's module does not open it. */
  UserCall(Executable member) {
    String owner = member.getDeclaringClass().getSimpleName();
    label =
        member instanceof Method
            ? owner + "." + member.getName() + "()"
            : "The constructor of " + owner;
    try {
      MethodHandle direct =
          Members.opened(member) instanceof Method method
              ? MethodHandles.lookup().unreflect(method)
              : MethodHandles.lookup().unreflectConstructor((Constructor<?>) member);
      int count = direct.type().parameterCount();
      handle = direct.asFixedArity().asSpreader(Object[].class, count).asType(SPREAD);
    } catch (IllegalAccessException e) {
      throw new LinkageError("Cannot call " + member, e);
    }
  }

  /** Returns the constructor that makes a class's default, if it has one. */
  static @Nullable Constructor<?> defaultConstructor(Class<?> type) {
    return Arrays.stream(type.getDeclaredConstructors())
        .filter(constructor -> constructor.getParameterCount() == 0)
        .findAny()
        .orElse(null);
  }

  /** Calls it. An accessor's one argument is the record, and its result may be null. */
  Object call(Source source, int line, @Nullable Object... arguments) {
    try {
      return (Object) handle.invokeExact(arguments);
    } catch (Throwable thrown) {
      throw source.thrown(line, label, thrown);
    }
  }
}
