package dev.furrow.logic;

import dev.furrow.Component;
import dev.furrow.Link;
import dev.furrow.MultiComponent;
import dev.furrow.spi.Host;
import dev.furrow.spi.Registers;
import dev.furrow.spi.Usage;
import dev.furrow.spi.VectorMethod;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the bytecode of a logic's {@code run} shows.
 *
 * @param used the components that it is known to get, set or test, as far as they fit in {@link
 *     Registers}
 * @param written those of them that it may set or create
 * @param whySerial why it may touch more than its own entity's values, or null
 * @param keepsHandle whether its parameter may outlive the call, and so must not be a cursor
 * @param showsIdentity whether it can tell two objects with equal fields apart
 * @param isConfined whether it reaches the world only through its parameter
 */
record Footprint(
    List<Class<? extends Component>> used,
    List<Class<? extends Component>> written,
    @Nullable String whySerial,
    boolean keepsHandle,
    boolean showsIdentity,
    boolean isConfined) {
  /** The methods of {@link Actor} that only read the entity, and name no component. */
  private static final Set<String> HARMLESS =
      Set.of("entity", "isAlive", "tick", "rng", "hasTag", "tagCount", "poll", "toString");

  private static final Set<String> WRITING = Set.of("set", "getOrCreate");
  private static final Set<String> BUILDING = Set.of("get", "getOrCreate");

  /** What {@code run} means where its entity is self-contained. */
  static final VectorMethod.Shape RUN =
      new VectorMethod.Shape(
          runMethod(),
          Logic.class,
          BUILDING,
          "set",
          "entity",
          Set.of("tick", "has", "hasTag", "isAlive"));

  static Footprint of(Class<? extends Logic> type, Host host) {
    Usage usage = host.analyser().usageOf(type, RUN.method(), Logic.class);
    Set<Class<? extends Component>> used = new LinkedHashSet<>();
    Set<Class<? extends Component>> written = new LinkedHashSet<>();
    List<String> reasons = new ArrayList<>();
    List<String> effects = new ArrayList<>();
    boolean writesAny = usage.escape() != null;
    for (Usage.Call call : usage.calls()) {
      String method = call.method();
      Class<? extends Component> subject = componentOf(call, host);
      if (subject != null && fits(subject, used, host)) {
        used.add(subject);
        if (WRITING.contains(method)) {
          written.add(subject);
        }
        if (BUILDING.contains(method)) {
          Optional.ofNullable(host.analyser().sideEffectOfReading(subject)).ifPresent(effects::add);
        }
      } else if (WRITING.contains(method) || BUILDING.contains(method)) {
        writesAny |= WRITING.contains(method);
        String problem =
            subject != null
                ? "it uses more than %d types or %d fields"
                    .formatted(Registers.MAX_SLOTS, Registers.MAX_FIELDS)
                : "it calls " + method + "() for what is not plainly one record or enum";
        reasons.add(problem + " (" + call.source() + ")");
      } else if (!HARMLESS.contains(method) && !method.equals("has")) {
        reasons.add("it calls " + method + "() (" + call.source() + ")");
      }
    }
    Stream.of(usage.escape(), usage.sideEffect()).filter(Objects::nonNull).forEach(effects::add);
    reasons.addAll(effects);
    return new Footprint(
        List.copyOf(used),
        List.copyOf(writesAny ? used : written),
        reasons.isEmpty() ? null : reasons.getFirst(),
        usage.escape() != null,
        usage.showsIdentity(),
        effects.isEmpty());
  }

  static boolean fits(
      Class<? extends Component> next, Set<Class<? extends Component>> used, Host host) {
    int fields =
        Stream.concat(used.stream(), Stream.of(next))
            .mapToInt(type -> host.type(type).fieldCount())
            .sum();
    return used.contains(next)
        || (used.size() < Registers.MAX_SLOTS && fields <= Registers.MAX_FIELDS);
  }

  private static @Nullable Class<? extends Component> componentOf(Usage.Call call, Host host) {
    Class<?> subject = call.subject();
    boolean namesOne =
        BUILDING.contains(call.method())
            || call.method().equals("has")
            || call.method().equals("set");
    if (!namesOne
        || subject == null
        || !Component.class.isAssignableFrom(subject)
        || MultiComponent.class.isAssignableFrom(subject)
        || Link.class.isAssignableFrom(subject)) {
      return null;
    }
    // An object's class need not be the one that it is stored as.
    if (call.method().equals("set") && !subject.isRecord() && !subject.isEnum()) {
      return null;
    }
    try {
      Class<? extends Component> component = subject.asSubclass(Component.class);
      var _ = host.type(component);
      return component;
    } catch (IllegalArgumentException _) {
      // The call will throw the same, if it is ever made.
      return null;
    }
  }

  private static java.lang.reflect.Method runMethod() {
    try {
      return Logic.class.getDeclaredMethod("run", Actor.class);
    } catch (NoSuchMethodException e) {
      throw new AssertionError(e);
    }
  }
}
