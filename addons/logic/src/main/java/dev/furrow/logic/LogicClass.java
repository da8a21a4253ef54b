package dev.furrow.logic;

import static java.util.Objects.requireNonNull;

import dev.furrow.spi.Host;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is known of one class of logic, for all worlds. */
final class LogicClass {
  /** An {@link Inject} field. */
  record Socket(String name, Class<?> type, boolean optional, VarHandle field) {}

  private static final ClassValue<AtomicReference<@Nullable LogicClass>> KNOWN =
      new ClassValue<>() {
        @Override
        protected AtomicReference<@Nullable LogicClass> computeValue(Class<?> type) {
          return new AtomicReference<>();
        }
      };

  final Class<? extends Logic> type;
  final String label;
  final boolean hasRun;
  final boolean hasDestroy;

  /** Whether anything has to happen between adding one and running it. */
  final boolean needsStart;

  /**
   * Whether any one of its objects can run for all self-contained entities, so that the rest stay
   * out of the cache.
   */
  final boolean isInterchangeable;

  final List<Socket> sockets = new ArrayList<>();

  /** The fields that are its state, by class and then by name. */
  final List<VarHandle> state = new ArrayList<>();

  final Footprint footprint;

  /** The loops of the lists in which it is the first class, by the names of their steps. */
  final Map<String, ListLoop> loops = new ConcurrentHashMap<>();

  final CursorClass cursor;

  /** Those of the lists in which it is the first. */
  private final Map<List<LogicClass>, CursorClass> cursors = new ConcurrentHashMap<>();

  private LogicClass(Class<? extends Logic> type, Host host) {
    this.type = type;
    this.label =
        type.isAnonymousClass()
            ? type.getName().substring(type.getName().lastIndexOf('.') + 1)
            : type.getSimpleName();
    boolean hasFields = false;
    for (Class<?> owner = type; owner != Logic.class; owner = owner.getSuperclass()) {
      Field[] fields = owner.getDeclaredFields();
      Arrays.sort(fields, Comparator.comparing(Field::getName));
      for (Field field : fields) {
        meet(field, host);
        hasFields |= !Modifier.isStatic(field.getModifiers());
      }
    }
    this.hasRun = overrides("run");
    this.hasDestroy = overrides("destroy");
    this.needsStart = overrides("init") || !sockets.isEmpty();
    this.footprint = Footprint.of(type, host);
    this.isInterchangeable = !hasFields && !footprint.showsIdentity();
    this.cursor = new CursorClass(label, List.of(footprint), host);
  }

  static LogicClass of(Class<? extends Logic> type, Host host) {
    AtomicReference<@Nullable LogicClass> slot = KNOWN.get(type);
    if (slot.get() == null) {
      slot.compareAndSet(null, new LogicClass(type, host));
    }
    return requireNonNull(slot.get());
  }

  /** Returns the class of cursor that runs a whole list. */
  static CursorClass cursorOf(List<LogicClass> list, Host host) {
    LogicClass first = list.getFirst();
    Function<List<LogicClass>, CursorClass> make =
        _ ->
            new CursorClass(
                first.label + " list", list.stream().map(each -> each.footprint).toList(), host);
    // Holding a class from another loader would keep that loader alive.
    return list.stream()
            .allMatch(
                each -> Objects.equals(each.type.getClassLoader(), first.type.getClassLoader()))
        ? first.cursors.computeIfAbsent(list, make)
        : make.apply(list);
  }

  private void meet(Field field, Host host) {
    Inject inject = field.getAnnotation(Inject.class);
    int flags = field.getModifiers();
    String name = label + "." + field.getName();
    if (inject != null
        && (Modifier.isStatic(flags) || Modifier.isFinal(flags) || field.getType().isPrimitive())) {
      throw new IllegalArgumentException(
          name
              + " is marked @Inject, but is static, final or primitive. Make it a plain field of an object's type.");
    }
    if (inject != null) {
      sockets.add(new Socket(name, field.getType(), inject.optional(), handleOf(field, host)));
    } else if (!Modifier.isStatic(flags) && !Modifier.isTransient(flags)) {
      state.add(handleOf(field, host));
    }
  }

  private static VarHandle handleOf(Field field, Host host) {
    try {
      return host.analyser().lookupIn(field.getDeclaringClass()).unreflectVarHandle(field);
    } catch (IllegalAccessException e) {
      throw new LinkageError("Cannot reach " + field, e);
    }
  }

  private boolean overrides(String name) {
    return Stream.<Class<?>>iterate(type, owner -> owner != Logic.class, Class::getSuperclass)
        .flatMap(owner -> Stream.of(owner.getDeclaredMethods()))
        .anyMatch(method ->
            method.getName().equals(name)
                && List.of(method.getParameterTypes()).equals(List.of(Actor.class)));
  }
}
