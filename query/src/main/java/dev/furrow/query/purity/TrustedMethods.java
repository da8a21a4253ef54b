package dev.furrow.query.purity;

import static java.lang.constant.ConstantDescs.INIT_NAME;

import dev.furrow.query.bytecode.Bytecode;
import dev.furrow.query.bytecode.Bytecode.Declared;
import dev.furrow.query.bytecode.KotlinCode;
import dev.furrow.query.purity.Origin.Made;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * JDK methods whose effects are known without reading them. They are native, or they fill caches
 * that nobody can observe.
 */
final class TrustedMethods {
  private static final Set<Class<?>> VALUE_CLASSES =
      Set.of(
          Math.class,
          StrictMath.class,
          String.class,
          Boolean.class,
          Byte.class,
          Character.class,
          Short.class,
          Integer.class,
          Long.class,
          Float.class,
          Double.class);

  private final Calls calls;
  private final Heap heap;

  TrustedMethods(Calls calls, Heap heap) {
    this.calls = calls;
    this.heap = heap;
  }

  /** Checks a call and returns its result, or returns null if the method must be read. */
  @Nullable Set<Origin> call(Declared method, List<Set<Origin>> arguments, Object site) {
    Class<?> owner = method.owner();
    if (!Bytecode.isJdk(owner)) {
      return KotlinCode.onlyThrows(method) ? Origin.NONE : null;
    }
    MethodType type = Bytecode.load(method.type(), owner);
    String name = method.name();
    String effect = "it calls " + method.displayName();
    if (isHarmless(owner, name, type)) {
      return Origin.shared(type.returnType());
    }
    if (name.equals(INIT_NAME) && isUsualExceptionConstructor(owner, type)) {
      Set<Origin> exception = arguments.getFirst();
      calls.callWithNoArguments(
          exception, Throwable.class, "fillInStackTrace", Throwable.class, site);
      if (arguments.size() == 2) {
        calls.asText(arguments.getLast(), site);
      }
      heap.write(exception, "cause", Origin.shared(Throwable.class), effect);
      return Origin.NONE;
    }
    if (owner == String.class && name.startsWith("format")) {
      calls.asText(heap.elements(arguments.getLast()), site);
      return Origin.shared(String.class);
    }
    if (owner == StringBuilder.class && takesOnlyValues(type)) {
      heap.write(arguments.getFirst(), "value", Origin.NONE, effect);
      return type.returnType() == owner ? arguments.getFirst() : Origin.shared(type.returnType());
    }
    if (owner == System.class && name.equals("arraycopy")) {
      heap.write(arguments.get(2), Made.ELEMENTS, heap.elements(arguments.getFirst()), effect);
      return Origin.NONE;
    }
    if ((owner == Arrays.class && name.startsWith("copyOf"))
        || (owner == Object.class && name.equals("clone") && isArray(arguments.getFirst()))) {
      Set<Origin> copy = heap.make(site, Object[].class, null);
      heap.write(copy, Made.ELEMENTS, heap.elements(arguments.getFirst()), effect);
      return copy;
    }
    return null;
  }

  /** Returns whether a static field is one of the empty arrays with which every list starts. */
  static boolean isEmptyArray(Class<?> owner, String field) {
    return owner == ArrayList.class && field.endsWith("EMPTY_ELEMENTDATA");
  }

  private static boolean isHarmless(Class<?> owner, String name, MethodType type) {
    if (VALUE_CLASSES.contains(owner)) {
      return name.equals("equals") || (takesOnlyValues(type) && !name.equals("random"));
    }
    return (Throwable.class.isAssignableFrom(owner) && name.equals("fillInStackTrace"))
        || (owner == Object.class && name.equals("getClass"))
        || (owner == Enum.class && name.equals("compareTo"))
        || (owner == Objects.class && name.startsWith("check"));
  }

  private static boolean isUsualExceptionConstructor(Class<?> owner, MethodType type) {
    return Throwable.class.isAssignableFrom(owner)
        && type.parameterList().stream()
            .allMatch(p ->
                p.isPrimitive() || p == String.class || p == Object.class || p == Throwable.class);
  }

  private static boolean takesOnlyValues(MethodType type) {
    return type.parameterList().stream()
        .allMatch(p -> p.isPrimitive() || VALUE_CLASSES.contains(p));
  }

  private static boolean isArray(Set<Origin> value) {
    return value.stream()
        .allMatch(origin ->
            (origin instanceof Made made && made.type.isArray())
                || (origin instanceof Origin.Shared shared && shared.type().isArray()));
  }
}
