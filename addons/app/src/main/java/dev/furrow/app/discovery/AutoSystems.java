package dev.furrow.app.discovery;

import dev.furrow.SystemObject;
import dev.furrow.SystemSpec;
import dev.furrow.app.AutoSchedule;
import dev.furrow.app.internal.Members;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the systems that one class marks with {@link AutoSchedule}. */
final class AutoSystems {
  private record OfSpec(SystemSpec system) implements SystemObject {}

  private AutoSystems() {}

  /** Returns the class if it is marked, and then its marked members by name, a field first. */
  static List<AnnotatedElement> markedIn(Class<?> type) {
    List<AnnotatedElement> marked = new ArrayList<>();
    marked.add(type);
    marked.addAll(List.of(type.getDeclaredFields()));
    marked.addAll(List.of(type.getDeclaredMethods()));
    marked.removeIf(element -> !element.isAnnotationPresent(AutoSchedule.class));
    marked.sort(Comparator.comparing(element -> element instanceof Member m ? m.getName() : ""));
    return marked;
  }

  static void addTo(List<SystemObject> systems, Class<?> type) throws Exception {
    String making = type.getName();
    try {
      for (AnnotatedElement marked : markedIn(type)) {
        making = marked instanceof Member member ? nameOf(member) : type.getName();
        systems.add(
            switch (marked) {
              case Field field -> read(field);
              case Method method -> call(method);
              default -> instantiate(type);
            });
      }
    } catch (Exception | LinkageError e) {
      Blame.note(e, making);
      throw e;
    }
  }

  private static SystemObject instantiate(Class<?> type) throws Exception {
    if (!SystemObject.class.isAssignableFrom(type)) {
      throw misuse(type.getName(), "is not a SystemObject. Implement that, or mark a SystemSpec");
    }
    if (!Markers.hasName(type)) {
      throw misuse(type.getName(), "is a local class. Move it out of its method");
    }
    return (SystemObject)
        Members.instantiate(type, "Remove its @AutoSchedule, and schedule an object yourself.");
  }

  private static SystemObject read(Field field) throws IllegalAccessException {
    requireStaticSpec(field, field.getType());
    return wrap(field, Members.opened(field).get(null));
  }

  private static SystemObject call(Method method) throws Exception {
    requireStaticSpec(method, method.getReturnType());
    if (method.getParameterCount() > 0) {
      throw misuse(
          nameOf(method), "has parameters. Remove them; the system's function takes those");
    }
    try {
      return wrap(method, Members.opened(method).invoke(null));
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof Exception cause ? cause : e;
    }
  }

  private static void requireStaticSpec(Member member, Class<?> gives) {
    if (!SystemSpec.class.isAssignableFrom(gives)) {
      throw misuse(
          nameOf(member),
          "gives " + gives.getSimpleName() + ". Give a SystemSpec, such as each(Physics::move)");
    }
    if (!Modifier.isStatic(member.getModifiers())) {
      throw misuse(nameOf(member), "is not static. Make it static");
    }
  }

  private static SystemObject wrap(Member member, @Nullable Object spec) {
    if (spec == null) {
      throw misuse(nameOf(member), "gives null. Give a SystemSpec, such as each(Physics::move)");
    }
    return new OfSpec((SystemSpec) spec);
  }

  private static String nameOf(Member member) {
    return member.getDeclaringClass().getName() + "." + member.getName();
  }

  private static IllegalArgumentException misuse(String name, String problem) {
    return new IllegalArgumentException(name + " has @AutoSchedule, but " + problem + ".");
  }
}
