package dev.furrow.world.fuzz;

import dev.furrow.Component;
import dev.furrow.Reduction;
import dev.furrow.Spec;
import dev.furrow.SystemSpec;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A compiled function. Its class has {@code system()}, and {@code call}, which takes the system's
 * parameters and supplies the same captured values. It may nest these records:
 *
 * <pre>
 * A, B, Out  components that it reads or returns
 * Aim        the entity that it looks up
 * Settings   a resource
 * Mark       the component that its commands set
 * Note       the event that it sends
 * </pre>
 */
record Subject(Class<?> owner, SystemSpec system, Method call) {
  static final String NAME = "fuzzed";

  /** The resource that a function which measures is summed into. */
  record Total(double sum) {}

  static Subject of(Class<?> owner) throws ReflectiveOperationException {
    Spec<?> spec = (Spec<?>) owner.getMethod("system").invoke(null);
    Method call =
        Stream.of(owner.getMethods())
            .filter(method -> method.getName().equals("call"))
            .findFirst()
            .orElseThrow();
    return new Subject(owner, systemOf(spec), call);
  }

  static SystemSpec systemOf(Spec<?> spec) {
    return spec instanceof Reduction<?> sum
        ? sum.named(NAME).into(value -> new Total((Double) value))
        : ((SystemSpec) spec).named(NAME);
  }

  boolean measures() {
    return call.getReturnType().isPrimitive() && call.getReturnType() != void.class;
  }

  Optional<Class<?>> nested(String name) {
    return Stream.of(owner.getClasses()).filter(c -> c.getSimpleName().equals(name)).findFirst();
  }

  Optional<Class<? extends Component>> component(String name) {
    return nested(name).map(type -> type.asSubclass(Component.class));
  }

  /** Returns the components that each entity is given. The first is always a parameter. */
  List<Class<? extends Component>> components() {
    return Stream.of("A", "B", "Out").flatMap(name -> component(name).stream()).toList();
  }
}
