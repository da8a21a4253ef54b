package dev.furrow.query.kernel.lift;

import dev.furrow.archetype.RecordType;
import dev.furrow.archetype.UserCode;
import dev.furrow.query.bytecode.Bytecode;
import dev.furrow.query.bytecode.Obstacle;
import dev.furrow.query.kernel.graph.Callee;
import dev.furrow.storage.LookupView;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the method handles that loops read through, each once. */
final class Callees {
  @FunctionalInterface
  private interface Finder {
    MethodHandle find() throws ReflectiveOperationException;
  }

  /** The JIT calls machine code for these, where for the rest it would inline Java. */
  private static final Set<String> STUBS =
      Set.of("sin", "cos", "tan", "exp", "log", "log10", "pow");

  private final Map<Object, Callee> known = new HashMap<>();

  Callee staticField(Class<?> owner, String name, Class<?> type) {
    return find(
        List.of(owner, name),
        Bytecode.displayName(owner, name),
        () -> steady(lookupIn(owner).findStaticGetter(owner, name, type)));
  }

  /** Returns a static field's value if it is final and has been set, or else null. */
  static @Nullable Object finalValue(Callee staticField) {
    if (!Modifier.isFinal(
        MethodHandles.reflectAs(Field.class, staticField.handle()).getModifiers())) {
      return null;
    }
    try {
      Object value = UserCode.call(() -> staticField.handle().invoke());
      return value instanceof Integer number && number == 0 ? null : value;
    } catch (Error _) {
      // Perhaps no row reaches the class whose initialiser failed.
      return null;
    }
  }

  Callee field(Class<?> owner, String name, Class<?> type) {
    if (owner.isRecord() && RecordType.canTakeApart(owner) && !UserCode.isOpen(owner)) {
      return method(owner, name, MethodType.methodType(type));
    }
    return find(
        List.of(owner, name),
        Bytecode.displayName(owner, name),
        () -> steady(lookupIn(owner).findGetter(owner, name, type)));
  }

  Callee element(Class<?> array) {
    return find(array, "an array", () -> MethodHandles.arrayElementGetter(array));
  }

  Callee length(Class<?> array) {
    return find(List.of(array), "an array", () -> MethodHandles.arrayLength(array));
  }

  Callee cast(Class<?> type) {
    MethodType cast = MethodType.methodType(type, Object.class);
    return find(cast, "a cast", () -> MethodHandles.identity(Object.class).asType(cast));
  }

  Callee constant(Object constant) {
    return find(
        constant, "a constant", () -> MethodHandles.constant(constant.getClass(), constant));
  }

  Callee method(Class<?> owner, String name, MethodType type) {
    String shown = owner == LookupView.class ? "Lookup" : Bytecode.displayName(owner, name);
    return find(
        List.of(owner, name, type),
        shown,
        () -> MethodHandles.lookup().findVirtual(owner, name, type));
  }

  Callee ofAddOn(Class<?> owner, String name, MethodType type) {
    return find(
        List.of(owner, name, type),
        name + "()",
        () -> lookupIn(owner).findVirtual(owner, name, type));
  }

  Callee function(Class<?> owner, String name, MethodType type) {
    return find(
        List.of(owner, name, type),
        Bytecode.displayName(owner, name),
        () -> MethodHandles.lookup().findStatic(owner, name, type));
  }

  /** Returns the same read, giving zero where it would throw for a null or an index. */
  Callee lenient(Callee read) {
    MethodType type = read.handle().type();
    Callee test =
        type.parameterCount() == 1
            ? function(Objects.class, "nonNull", MethodType.methodType(boolean.class, Object.class))
            : function(
                Callees.class,
                "hasElement",
                MethodType.methodType(boolean.class, Object.class, int.class));
    return find(
        read,
        read.name(),
        () ->
            MethodHandles.guardWithTest(
                test.handle().asType(type.changeReturnType(boolean.class)),
                read.handle(),
                MethodHandles.empty(type)));
  }

  private static boolean isLong(String method) {
    return method.startsWith("StrictMath.")
        || (method.startsWith("Math.") && !STUBS.contains(method.substring("Math.".length())));
  }

  static boolean hasElement(@Nullable Object array, int index) {
    return array != null && index >= 0 && index < Array.getLength(array);
  }

  private Callee find(Object key, String name, Finder finder) {
    Callee callee = known.get(key);
    if (callee == null) {
      try {
        callee = new Callee(name, finder.find(), isLong(name));
      } catch (ReflectiveOperationException | IllegalArgumentException _) {
        throw new Obstacle("it reads " + name + ", which Furrow cannot reach");
      }
      known.put(key, callee);
    }
    return callee;
  }

  /** Refuses a field that is meant to be changed by other threads. */
  private static MethodHandle steady(MethodHandle getter) {
    var field = MethodHandles.reflectAs(Field.class, getter);
    if (Modifier.isVolatile(field.getModifiers())) {
      throw new Obstacle("it reads the volatile field " + field.getName());
    }
    return getter;
  }

  private static Lookup lookupIn(Class<?> owner) {
    return UserCode.isOpen(owner) ? UserCode.lookupIn(owner) : MethodHandles.publicLookup();
  }
}
