package dev.furrow.snapshot;

import static dev.furrow.spi.Internals.INTERNALS;

import dev.furrow.Edit;
import dev.furrow.Prefab;
import dev.furrow.Rng;
import dev.furrow.World;
import dev.furrow.snapshot.Item.Def;
import dev.furrow.snapshot.Item.Ref;
import dev.furrow.spi.Extension;
import dev.furrow.spi.PrefabDefinition;
import dev.furrow.spi.image.Image;
import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Turns objects into items. A mutable one is one item, however many refer to it. Immutable ones are
 * one if they are equal, so the result does not depend on which happened to be shared.
 */
final class ItemWriter {
  enum Purpose {
    FILE,
    /** The same, without the inbox, whose batches a journal records as they are delivered. */
    JOURNAL,
    /** What cannot be saved counts as absent. */
    COMPARE,

    /** What cannot change is shared. */
    COPY
  }

  static final int MAX_DEPTH = 200;

  /** Longer text is an item, so that it is written once. */
  private static final int SHORT_TEXT = 64;

  private static final Def TEXT = new Def(Item.Kind.CODED, String.class.getName());

  private record Unopened(Object object, Ref ref, String place) {}

  final Shapes shapes;

  private final @Nullable Memos memos;
  private final Purpose purpose;
  private final List<@Nullable Item> items = new ArrayList<>();
  private final IdentityHashMap<Object, Ref> byIdentity = new IdentityHashMap<>();
  private final Map<Item, Ref> byValue = new HashMap<>();
  private final Map<Shape, Def> defs = new HashMap<>();
  private final Map<Class<?>, String> lambdaNames = new HashMap<>();
  private final Deque<Unopened> unopened = new ArrayDeque<>();
  private final IdentityHashMap<Object, Class<?>> localResources = new IdentityHashMap<>();

  /** By item, how deep its immutable values are nested. A reader may meet them in any order. */
  private final IntArrayList heights = new IntArrayList();

  private int depth;

  /**
   * @param memos what mutable objects held; null to read them as they are
   */
  ItemWriter(Shapes shapes, Image image, @Nullable Memos memos, Purpose purpose) {
    this.shapes = shapes;
    this.memos = memos;
    this.purpose = purpose;
    for (int i = 0; i < image.resources.size(); i++) {
      if (shapes.isTransient(image.resourceTypes.get(i))
          || shapes.isTransient(image.resources.get(i).getClass())) {
        localResources.putIfAbsent(image.resources.get(i), image.resourceTypes.get(i));
      }
    }
  }

  /** Makes what refers to a resource refer to that of the world which reads the file. */
  void leaveOut(Class<?> type, Object resource) {
    localResources.putIfAbsent(resource, type);
  }

  /** Gives an object a form, in place of the one that its codec would make. */
  void giveForm(Object object, Object form) {
    Shape shape = shapes.of(object.getClass());
    byIdentity.put(object, intern(defOf(shape), valuesOf(List.of(form), shape.name)));
  }

  boolean isForFile() {
    return purpose == Purpose.FILE || purpose == Purpose.JOURNAL;
  }

  boolean isLocalResource(Object resource) {
    return localResources.containsKey(resource);
  }

  /**
   * @param place names it in errors
   */
  @Nullable Object valueOf(@Nullable Object object, String place) {
    if (object instanceof String text) {
      return text.length() <= SHORT_TEXT || purpose == Purpose.COPY
          ? text
          : intern(TEXT, List.of(text));
    }
    Ref known = byIdentity.get(object);
    if (object == null || known != null) {
      return known;
    }
    Class<?> resource = localResources.get(object);
    if (resource != null) {
      return purpose == Purpose.COPY
          ? new Item.Live(object)
          : intern(new Def(Item.Kind.RESOURCE, resource.getName()), List.of());
    }
    if (shapes.setUp.equals(object) && purpose != Purpose.COPY) {
      return intern(new Def(Item.Kind.WORLD, Rng.class.getName()), List.of());
    }
    Shape shape = shapes.of(object.getClass());
    if (shape.kind == Shape.Kind.LEAF) {
      return object;
    } else if (purpose == Purpose.COPY
        && (shape.isFlat || shape.kind == Shape.Kind.LAMBDA || object instanceof Extension)) {
      return new Item.Live(object);
    } else if (shape.kind == Shape.Kind.TRANSIENT) {
      return Item.Absent.VALUE;
    } else if (!canSave(shape, object)) {
      if (isForFile()) {
        throw SnapshotException.unsaveable(place, shape.type);
      }
      return purpose == Purpose.COPY ? new Item.Live(object) : Item.Absent.VALUE;
    }
    if (isForFile()) {
      refuseHiddenState(shape, object, place);
    }
    Ref ref = shape.kind.isMutable() ? reserve(object, place) : immutable(shape, object, place);
    byIdentity.put(object, ref);
    return ref;
  }

  /** Opens the mutable objects, with no recursion, and returns all items. */
  List<Item> finish() {
    while (!unopened.isEmpty()) {
      Unopened next = unopened.remove();
      Shape shape = shapes.of(next.object.getClass());
      items.set(
          next.ref.id(),
          new Item(defOf(shape, next.object), contents(shape, next.object, next.place)));
    }
    return items.stream().map(Objects::requireNonNull).toList();
  }

  private static boolean canSave(Shape shape, Object object) {
    return switch (shape.kind) {
      case HANDLE, OPAQUE -> false;
      case LAMBDA -> object instanceof Serializable;
      case CONTAINER -> !Containers.hasComparator(object);
      default -> true;
    };
  }

  private void refuseHiddenState(Shape shape, Object object, String place) {
    if (shape.kind == Shape.Kind.FIXED && Containers.isView(shape.type)) {
      throw SnapshotException.view(place);
    } else if (object instanceof LinkedHashMap<?, ?> && isInAccessOrder(object)) {
      throw new SnapshotException(
          "Cannot save %s: it is a map in access order. Mark it transient, or register a Codec for the class that holds it."
              .formatted(place));
    }
  }

  /** With memos, the world may be changing the map on another thread. */
  private boolean isInAccessOrder(Object map) {
    Memo memo = memos == null ? null : memos.of(map);
    return memo != null ? memo.isInAccessOrder : Containers.isInAccessOrder(map);
  }

  private Ref reserve(Object object, String place) {
    Ref ref = new Ref(items.size());
    items.add(null);
    heights.add(0);
    unopened.add(new Unopened(object, ref, place));
    return ref;
  }

  private Ref immutable(Shape shape, Object object, String place) {
    checkDepth(++depth, place);
    Ref ref =
        switch (shape.kind) {
          case ENUM -> intern(defOf(shape), List.of(((Enum<?>) object).name()));
          case CLASS -> classRef((Class<?>) object);
          case WORLD ->
              intern(
                  new Def(
                      Item.Kind.WORLD,
                      (object instanceof World ? World.class : Edit.class).getName()),
                  List.of());
          case PREFAB -> prefab((Prefab) object);
          case LAMBDA -> lambda(object, place);
          default -> intern(defOf(shape), contents(shape, object, place));
        };
    depth--;
    checkDepth(heights.get(ref.id()), place);
    return ref;
  }

  private static void checkDepth(int depth, String place) {
    if (depth > MAX_DEPTH) {
      throw new SnapshotException(
          "Cannot save %s: its values are nested over %d deep. Keep them in a list."
              .formatted(place, MAX_DEPTH));
    }
  }

  private Ref classRef(Class<?> type) {
    // A later load in this world then knows the class.
    shapes.meet(type.getNestHost(), type.getName());
    return intern(new Def(Item.Kind.CLASS, type.getTypeName()), List.of());
  }

  private List<@Nullable Object> contents(Shape shape, Object object, String place) {
    Memo memo = memos != null && shape.kind.isMutable() ? memos.of(object) : null;
    if (memo == null && shape.kind == Shape.Kind.ARRAY && !(object instanceof Object[])) {
      return Collections.singletonList(object);
    } else if (memo == null) {
      memo = new Memo();
      memo.take(shape, object);
    }
    Object primitives = memo.primitives();
    if (primitives != null) {
      return Collections.singletonList(primitives);
    }
    List<@Nullable Object> values = new ArrayList<>(memo.size);
    for (int i = 0; i < memo.size; i++) {
      values.add(valueOf(memo.value(i), memo.place(i, place)));
    }
    if (shape.codec != null && isForFile() && values.contains(Item.Absent.VALUE)) {
      throw new SnapshotException(
          "Cannot save %s: the codec of %s gave a transient form. Use Codec.ofTransient(), or another form."
              .formatted(place, shape.name));
    }
    return Collections.unmodifiableList(values);
  }

  /** One that is registered, or that has functions, is found again by its name. */
  private Ref prefab(Prefab prefab) {
    PrefabDefinition definition = INTERNALS.definitionOf(prefab);
    List<Object> parts = new ArrayList<>(List.of(definition.names()));
    List<Object> steps = new ArrayList<>();
    boolean hasFunctions = false;
    for (PrefabDefinition.Step step : definition.steps()) {
      switch (step) {
        case PrefabDefinition.Step.Values(var values) when !values.isEmpty() ->
            steps.add(Posts.components(values, shapes));
        case PrefabDefinition.Step.Omitted(var type) -> steps.add(type);
        default -> hasFunctions |= step instanceof PrefabDefinition.Step.Made;
      }
    }
    if (!hasFunctions && !shapes.catalogue.prefabs().contains(prefab)) {
      parts.addAll(List.of(List.copyOf(steps), definition.children()));
    }
    return intern(
        new Def(Item.Kind.PREFAB, prefab.name()), valuesOf(parts, "the prefab " + prefab));
  }

  private Ref lambda(Object function, String place) {
    SerializedLambda code;
    try {
      code =
          (SerializedLambda)
              Member.opened(
                      function.getClass().getDeclaredMethod("writeReplace"), function.getClass())
                  .invoke(function);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(place, e);
    }
    String owner = code.getCapturingClass().replace('/', '.');
    // A later load in this world then knows the class.
    shapes.meet(function.getClass().getNestHost(), owner);
    String method =
        lambdaNames.computeIfAbsent(
            function.getClass(), type -> LambdaNames.toSaved(shapes.analyser, type, code));
    List<@Nullable Object> parts =
        new ArrayList<>(
            List.of(
                code.getFunctionalInterfaceClass(),
                code.getFunctionalInterfaceMethodName(),
                code.getFunctionalInterfaceMethodSignature(),
                code.getImplMethodKind(),
                code.getImplClass(),
                method,
                code.getImplMethodSignature(),
                code.getInstantiatedMethodType()));
    IntStream.range(0, code.getCapturedArgCount()).forEach(i -> parts.add(code.getCapturedArg(i)));
    return intern(new Def(Item.Kind.LAMBDA, owner), valuesOf(parts, "a lambda in " + owner));
  }

  private List<@Nullable Object> valuesOf(List<? extends @Nullable Object> objects, String place) {
    List<@Nullable Object> values = new ArrayList<>();
    objects.forEach(object -> values.add(valueOf(object, place)));
    return values;
  }

  private Ref intern(Def def, List<? extends @Nullable Object> values) {
    Item item = new Item(def, Collections.<@Nullable Object>unmodifiableList(values));
    Ref ref = byValue.get(item);
    if (ref == null) {
      ref = new Ref(items.size());
      items.add(item);
      byValue.put(item, ref);
      int height = 0;
      for (Object value : values) {
        height = value instanceof Ref(int id) ? Math.max(height, heights.get(id)) : height;
      }
      heights.add(height + 1);
    }
    return ref;
  }

  private Def defOf(Shape shape, Object object) {
    Class<?> keys = shape.kind == Shape.Kind.CONTAINER ? EnumKeyed.enumOf(object) : null;
    // By its shape, a later load in this world knows the enum.
    return keys == null
        ? defOf(shape)
        : new Def(Item.Kind.CONTAINER, shape.name + "<" + shapes.of(keys).type.getName() + ">");
  }

  private Def defOf(Shape shape) {
    return defs.computeIfAbsent(
        shape,
        _ ->
            new Def(
                shape.codec != null ? Item.Kind.CODED : Item.Kind.valueOf(shape.kind.name()),
                shape.name,
                shape.members.stream().map(member -> member.name).toList()));
  }
}
