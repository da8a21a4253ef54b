package dev.furrow.snapshot;

import static java.util.Objects.requireNonNull;

import dev.furrow.Catalogue;
import dev.furrow.Components;
import dev.furrow.Edit;
import dev.furrow.Group;
import dev.furrow.Inbox;
import dev.furrow.Links;
import dev.furrow.Multi;
import dev.furrow.Prefab;
import dev.furrow.Query;
import dev.furrow.Rng;
import dev.furrow.Scheduled;
import dev.furrow.Spec;
import dev.furrow.Subscription;
import dev.furrow.Tick;
import dev.furrow.Transient;
import dev.furrow.World;
import dev.furrow.snapshot.Shape.Kind;
import dev.furrow.spi.Analyser;
import dev.furrow.spi.Coding;
import dev.furrow.spi.Extension;
import dev.furrow.spi.Host;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sorts the classes that one world's snapshots meet. Any thread may ask. */
@Transient
final class Shapes implements Extension {
  private static final List<Class<?>> HANDLES =
      List.of(
          Query.class,
          Components.class,
          Links.class,
          Group.class,
          Spec.class,
          Scheduled.class,
          Tick.class,
          Inbox.class,
          Catalogue.class,
          Subscription.class);

  final Catalogue catalogue;

  final Analyser analyser;

  /** The world's own generator, which is saved as a reference. */
  final Rng setUp;

  private final Set<Class<?>> others = ConcurrentHashMap.newKeySet();
  private final Map<Class<?>, Shape> byClass = new ConcurrentHashMap<>();
  private final Map<Class<?>, Form> forms = new ConcurrentHashMap<>();
  private final Map<Class<?>, Boolean> transients = new ConcurrentHashMap<>();
  private final Host host;
  private volatile List<Coding<?, ?>> codecs = List.of();

  private Shapes(Host host) {
    this.setUp = host.world().rng();
    this.host = host;
    this.analyser = host.analyser();
    this.catalogue = host.world().catalogue();
  }

  /** Call it between ticks. */
  static Shapes of(World world) {
    Shapes shapes = Host.of(world).extension(Shapes.class, Shapes::new);
    shapes.refresh();
    return shapes;
  }

  @SuppressWarnings("ReferenceEquality") // A new list is the signal.
  void refresh() {
    if (codecs != host.codings()) {
      codecs = host.codings();
      byClass.clear();
      forms.clear();
      transients.clear();
    }
  }

  Shape of(Class<?> type) {
    Shape shape = byClass.get(type);
    if (shape == null) {
      shape = sort(type);
      shape.isFlat = isFlat(shape, new HashSet<>());
      byClass.put(type, shape);
    }
    return shape;
  }

  /** Takes a component or an event. */
  Form formOf(Class<?> type) {
    Form form = forms.get(type);
    if (form == null) {
      form = new Form(type, host.columns(type), this);
      forms.put(type, form);
    }
    return form;
  }

  /** Returns a record's shape as one, whatever codec it has: that is how columns hold it. */
  Shape asRecord(Class<?> type) {
    Shape shape = of(type);
    return shape.kind == Kind.RECORD
        ? shape
        : new Shape(type, Kind.RECORD, type.getName(), Shape.membersOf(type), null);
  }

  boolean isTransient(Class<?> type) {
    Boolean known = transients.get(type);
    if (known == null) {
      Coding<?, ?> codec = codecFor(type);
      known = codec != null ? codec.isTransient() : type.isAnnotationPresent(Transient.class);
      transients.put(type, known);
    }
    return known;
  }

  /** Returns whether every object of a declared type is flat. */
  boolean holdsFlat(Class<?> declared) {
    return holdsFlat(declared, new HashSet<>());
  }

  /** Notes the class of a nest that has a name. */
  void meet(Class<?> nestHost, String name) {
    if (others.stream().noneMatch(type -> type.getName().equals(name))) {
      Stream.of(nestHost.getNestMembers())
          .filter(type -> type.getName().equals(name))
          .forEach(others::add);
    }
  }

  /** Returns the classes that have been met, and those that codecs name. */
  List<Class<?>> met() {
    List<Class<?>> met = new ArrayList<>(byClass.keySet());
    met.addAll(others);
    Stream.concat(StandardCodecs.ALL.stream(), codecs.stream())
        .forEach(codec -> met.addAll(List.of(codec.type(), codec.form())));
    return met;
  }

  private boolean holdsFlat(Class<?> declared, Set<Class<?>> enclosing) {
    if (declared.isPrimitive() || declared.isEnum() || !enclosing.add(declared)) {
      return true;
    }
    boolean isExact = Modifier.isFinal(declared.getModifiers()) && !declared.isArray();
    Shape known = byClass.get(declared);
    return isExact && (known != null ? known.isFlat : isFlat(sort(declared), enclosing));
  }

  private boolean isFlat(Shape shape, Set<Class<?>> enclosing) {
    return switch (shape.kind) {
      case RECORD, LAMBDA ->
          shape.members.stream().allMatch(member -> holdsFlat(member.type, enclosing));
      case OPAQUE, FIXED -> false;
      default -> !shape.kind.isMutable();
    };
  }

  private Shape sort(Class<?> type) {
    Coding<?, ?> codec = codecFor(type);
    if (codec != null) {
      Kind kind =
          codec.isTransient()
              ? Kind.TRANSIENT
              : codec.isMutable() ? Kind.MUTABLE_CODEC : Kind.VALUE_CODEC;
      return new Shape(type, kind, codec.type().getName(), List.of(), codec);
    }
    Kind kind = kindOf(type);
    String name =
        switch (kind) {
          case FIXED, CONTAINER -> requireNonNull(Containers.nameOf(type));
          case ARRAY -> type.componentType().getTypeName();
          case ENUM -> (type.isEnum() ? type : type.getSuperclass()).getName();
          default -> type.getName();
        };
    boolean hasMembers = kind == Kind.RECORD || kind == Kind.LAMBDA || kind == Kind.OBJECT;
    return new Shape(type, kind, name, hasMembers ? Shape.membersOf(type) : List.of(), null);
  }

  private static Kind kindOf(Class<?> type) {
    String container = Containers.nameOf(type);
    if (type == String.class || Primitive.of(type) != null) {
      return Kind.LEAF;
    } else if (type.isAnnotationPresent(Transient.class)) {
      return Kind.TRANSIENT;
    } else if (Enum.class.isAssignableFrom(type) && type != Enum.class) {
      return Kind.ENUM;
    } else if (type == Class.class || type == Prefab.class) {
      return type == Class.class ? Kind.CLASS : Kind.PREFAB;
    } else if (Edit.class.isAssignableFrom(type)) {
      return Kind.WORLD;
    } else if (HANDLES.stream().anyMatch(handle -> handle.isAssignableFrom(type))) {
      return Kind.HANDLE;
    } else if (type.isArray()) {
      return Kind.ARRAY;
    } else if (container != null) {
      return Containers.isMutable(container) ? Kind.CONTAINER : Kind.FIXED;
    } else if (type.isHidden()) {
      return isJdk(type) ? Kind.HANDLE : Kind.LAMBDA;
    }
    return type.isRecord() && !isJdk(type)
        ? Kind.RECORD
        : isPlainClass(type) ? Kind.OBJECT : Kind.OPAQUE;
  }

  /**
   * Reading the fields of the JDK's classes, or the engine's, would tie a file to their insides.
   */
  private static boolean isPlainClass(Class<?> type) {
    boolean plain =
        type != Object.class
            && !Modifier.isAbstract(type.getModifiers())
            && !Multi.class.isAssignableFrom(type)
            && !Host.class.isAssignableFrom(type);
    for (Class<?> owner = type; plain && owner != Object.class; owner = owner.getSuperclass()) {
      plain = !isJdk(owner);
    }
    return plain;
  }

  @SuppressWarnings("ReferenceEquality")
  static boolean isJdk(Class<?> type) {
    return type.getClassLoader() == null
        || type.getClassLoader() == ClassLoader.getPlatformClassLoader();
  }

  /** The latest wins, and the user's come after the standard ones. */
  private @Nullable Coding<?, ?> codecFor(Class<?> type) {
    Coding<?, ?> found = null;
    for (Coding<?, ?> codec :
        Stream.concat(StandardCodecs.ALL.stream(), codecs.stream()).toList()) {
      boolean isCloser =
          found == null
              || !codec.type().isAssignableFrom(found.type())
              || codec.type() == found.type();
      found = codec.type().isAssignableFrom(type) && isCloser ? codec : found;
    }
    return found;
  }
}
