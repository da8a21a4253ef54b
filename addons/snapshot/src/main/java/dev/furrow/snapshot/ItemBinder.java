package dev.furrow.snapshot;

import static java.util.Objects.requireNonNull;

import dev.furrow.Codec;
import dev.furrow.Entity;
import dev.furrow.Prefab;
import dev.furrow.snapshot.Item.Def;
import dev.furrow.snapshot.Item.Ref;
import dev.furrow.spi.Host;
import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a file's items into objects of this program's classes. Until {@link #commit}, it changes
 * none that exist.
 */
final class ItemBinder {
  /** An object below this is filled later, so that a long chain takes no stack. */
  private static final int EAGER_DEPTH = 40;

  private final Known known;
  private final List<Item> items;
  private final @Nullable Object[] bound;
  private final Specials specials;
  private final UnaryOperator<Entity> handles;
  private final Map<Def, Map<Class<?>, FieldPlan>> plans = new IdentityHashMap<>();
  private final Deque<Runnable> unfilled = new ArrayDeque<>();

  /** Their keys may have been incomplete when they were first filled. */
  private final List<Runnable> rehashes = new ArrayList<>();

  private final List<Runnable> commits = new ArrayList<>();
  private int depth;

  /**
   * @param host null where no item can need a world
   * @param handles maps each saved entity
   */
  ItemBinder(Known known, List<Item> items, @Nullable Host host, UnaryOperator<Entity> handles) {
    this.known = known;
    this.items = items;
    this.bound = new Object[items.size()];
    this.specials = new Specials(known, host, this);
    this.handles = handles;
  }

  /**
   * @param declared what the result must be
   * @param place names it in errors
   */
  @Nullable Object bind(@Nullable Object value, Type declared, String place) {
    return bind(value, declared, place, null);
  }

  /**
   * Makes an item stand for an object that the world has, if it is of that class and can be filled.
   */
  void adopt(@Nullable Object value, Object existing) {
    Shape shape = known.shapes.of(existing.getClass());
    if (value instanceof Ref(int id)
        && bound[id] == null
        && (shape.kind == Shape.Kind.OBJECT || shape.kind == Shape.Kind.MUTABLE_CODEC)) {
      Item item = items.get(id);
      Class<?> type = shape.codec != null ? shape.codec.type() : shape.type;
      if (item.def().kind() == (shape.codec != null ? Item.Kind.CODED : Item.Kind.OBJECT)
          && known.find(item.def().type()) == type) {
        bound[id] = existing;
        unfilled.add(() -> commits.add(stage(shape, item, existing)));
      }
    }
  }

  /** Fills the objects that were put off. */
  void finish() {
    while (!unfilled.isEmpty()) {
      unfilled.remove().run();
    }
    rehashes.forEach(Runnable::run);
    rehashes.clear();
  }

  /** Fills those that were adopted. */
  void commit() {
    commits.forEach(Runnable::run);
  }

  static Class<?> erased(Type type) {
    return switch (type) {
      case Class<?> plain -> plain;
      case ParameterizedType generic -> erased(generic.getRawType());
      case GenericArrayType array -> erased(array.getGenericComponentType()).arrayType();
      case WildcardType wildcard -> erased(wildcard.getUpperBounds()[0]);
      default -> erased(((TypeVariable<?>) type).getBounds()[0]);
    };
  }

  /**
   * @param fallback gives a record's new fields their values, if its own type does not
   */
  private @Nullable Object bind(
      @Nullable Object value,
      Type declared,
      String place,
      @Nullable Supplier<@Nullable Object> fallback) {
    Object object =
        switch (value) {
          case null -> null;
          case Item.Absent _ -> null;
          case Item.Live(Object live) -> live;
          case Entity entity -> handles.apply(entity);
          case Ref(int id) ->
              bound[id] != null ? bound[id] : build(id, items.get(id), declared, place, fallback);
          case Item item -> build(-1, item, declared, place, fallback);
          default -> value;
        };
    return fitted(object, erased(declared), place);
  }

  static @Nullable Object fitted(@Nullable Object object, Class<?> type, String place) {
    if (object == null ? !type.isPrimitive() : type.isInstance(object)) {
      return object;
    }
    Primitive primitive = Primitive.of(type);
    Object wider = primitive == null || object == null ? null : primitive.widen(object);
    if (wider == null) {
      Primitive saved = object == null ? null : Primitive.of(object.getClass());
      throw new SnapshotException(
          "%s was saved as %s, and is %s now, which could lose data. Use Migration.convertField()."
              .formatted(
                  place,
                  object == null ? null : saved != null ? saved : object.getClass().getSimpleName(),
                  type.getSimpleName()));
    }
    return wider;
  }

  private Object build(
      int id,
      Item item,
      Type declared,
      String place,
      @Nullable Supplier<@Nullable Object> fallback) {
    if (++depth > 2 * ItemWriter.MAX_DEPTH) {
      throw SnapshotException.corrupt("the values of " + place + " are nested too deep");
    }
    try {
      Object object =
          switch (item.def().kind()) {
            case RECORD, OBJECT -> withFields(id, item, erased(declared), place, fallback);
            case ARRAY -> array(id, item, declared, place);
            case CONTAINER -> container(id, item, declared, place);
            case FIXED -> Containers.newFixed(item.def().type(), elements(item, declared, place));
            case CODED -> coded(id, item, place);
            default -> specials.build(item, erased(declared), place);
          };
      // A cycle through a mutable object may have built it already.
      return id < 0 ? object : keep(id, bound[id] != null ? bound[id] : object);
    } catch (Known.Dropped dropped) {
      throw new SnapshotException(
          "%s holds a %s, which is dropped. Drop that field too."
              .formatted(place, dropped.getMessage()));
    } finally {
      depth--;
    }
  }

  private Object keep(int id, Object object) {
    if (id >= 0) {
      bound[id] = object;
    }
    return object;
  }

  private void fill(Runnable filling) {
    if (depth < EAGER_DEPTH) {
      filling.run();
    } else {
      unfilled.add(filling);
    }
  }

  private Object withFields(
      int id,
      Item item,
      Class<?> declared,
      String place,
      @Nullable Supplier<@Nullable Object> fallback) {
    // A row's records have no names of their own, and a declared record can be of no other class.
    Class<?> type =
        item.def().type().isEmpty()
                || (declared.isRecord() && known.find(item.def().type()) == null)
            ? declared
            : known.type(item.def().type());
    Shape shape =
        type.isRecord() && type != Entity.class && !Shapes.isJdk(type)
            ? known.shapes.asRecord(type)
            : known.shapes.of(type);
    if (shape.kind == Shape.Kind.RECORD) {
      return shape.construct(arguments(shape, item, fallback));
    } else if (shape.kind != Shape.Kind.OBJECT) {
      throw new SnapshotException(
          "%s was saved with fields, and is %s now. Use Migration.convertField()."
              .formatted(place, type.getSimpleName()));
    }
    Object object = keep(id, shape.blank());
    fill(() -> stage(shape, item, object).run());
    return object;
  }

  /** Binds an object's contents, and returns what puts them in. */
  private Runnable stage(Shape shape, Item item, Object object) {
    Codec<?, ?> codec = shape.codec;
    if (codec != null) {
      Object form = formOf(codec, item, Shape.nameOf(codec.type()));
      return () -> codec.restore(object, form);
    }
    @Nullable Object[] values = arguments(shape, item, null);
    return () -> {
      for (int i = 0; i < values.length; i++) {
        if (values[i] != Item.Absent.VALUE) {
          shape.members.get(i).set(object, values[i]);
        }
      }
    };
  }

  /** For an object, a field that is to stay as it is has {@link Item.Absent}. */
  private @Nullable Object[] arguments(
      Shape shape, Item item, @Nullable Supplier<@Nullable Object> fallback) {
    FieldPlan plan =
        plans
            .computeIfAbsent(item.def(), _ -> new HashMap<>())
            .computeIfAbsent(
                shape.type, _ -> new FieldPlan(shape, item.def().names(), known.migration));
    @Nullable Object[] values = new Object[plan.sources.length];
    for (int i = 0; i < values.length; i++) {
      Member member = shape.members.get(i);
      Object saved = plan.sources[i] < 0 ? null : item.values().get(plan.sources[i]);
      Migration.Move move = plan.moves[i];
      if (plan.sources[i] < 0) {
        values[i] = absent(plan, member, fallback);
      } else if (saved == Item.Absent.VALUE && shape.kind == Shape.Kind.OBJECT) {
        values[i] = saved;
      } else if (saved != null
          && move != null
          && converts(move, item.def().names().get(plan.sources[i]), saved, member)) {
        values[i] = fitted(convert(move, saved, member), member.type, member.place);
      } else {
        values[i] =
            bind(
                saved,
                member.genericType,
                member.place,
                member.type.isRecord() ? () -> defaultOf(shape, member, fallback) : null);
      }
    }
    return values;
  }

  private boolean converts(Migration.Move move, String savedName, Object saved, Member member) {
    if (move.from() == null || !savedName.equals(member.name)) {
      return move.from() != null;
    }
    return !isAsDeclared(saved, member.type);
  }

  /** Returns whether a value was saved by a program whose field had this type already. */
  private boolean isAsDeclared(Object saved, Class<?> type) {
    Item item = itemOf(saved);
    if (item == null) {
      return type.isInstance(saved)
          || (Primitive.of(type) instanceof Primitive primitive && primitive.box.isInstance(saved));
    }
    String name = item.def().type();
    return switch (item.def().kind()) {
      case ARRAY -> type.isArray() && type.componentType().getTypeName().equals(name);
      case FIXED, CONTAINER ->
          Stream.of(Collection.class, Map.class, Optional.class)
              .anyMatch(kind -> kind.isAssignableFrom(type));
      case PREFAB -> type == Prefab.class;
      default ->
          name.isEmpty()
              ? type.isRecord()
                  && Set.copyOf(item.def().names())
                      .equals(
                          known.shapes.asRecord(type).members.stream()
                              .map(each -> each.name)
                              .collect(Collectors.toSet()))
              : !known.isDropped(name)
                  && known.find(name) instanceof Class<?> found
                  && type.isAssignableFrom(found);
    };
  }

  private @Nullable Item itemOf(Object saved) {
    return saved instanceof Ref(int id)
        ? items.get(id)
        : saved instanceof Item inline ? inline : null;
  }

  private @Nullable Object convert(Migration.Move move, Object saved, Member member) {
    Item item = itemOf(saved);
    boolean isName =
        move.from() == String.class
            && item != null
            && item.def().kind() == Item.Kind.ENUM
            && item.values().size() == 1;
    Object old =
        bind(
            isName ? requireNonNull(item).values().getFirst() : saved,
            requireNonNull(move.from()),
            member.place);
    try {
      return old == null ? null : move.conversion().apply(old);
    } catch (RuntimeException e) {
      throw new SnapshotException(
          "The conversion of " + member.place + " failed on " + old + ": " + e, e);
    }
  }

  private @Nullable Object absent(
      FieldPlan plan, Member member, @Nullable Supplier<@Nullable Object> fallback) {
    Shape shape = plan.shape;
    if (known.migration.fills(shape.type, member.name)) {
      return fitted(known.migration.filling(shape.type, member.name), member.type, member.place);
    } else if (shape.kind == Shape.Kind.OBJECT && shape.hasDefault()) {
      return Item.Absent.VALUE;
    }
    Object whole = shape.kind == Shape.Kind.OBJECT ? null : wholeDefault(shape, fallback);
    if (whole != null) {
      return member.get(whole);
    } else if (member.type.isRecord()
        && member.type != Entity.class
        && known.shapes.formOf(member.type).leaves.isEmpty()) {
      // A record with no fields has no column, and so is never in a row.
      return bind(new Item(SavedType.NO_FIELDS, List.of()), member.type, member.place);
    }
    throw plan.lacksDefault(member);
  }

  private static @Nullable Object wholeDefault(
      Shape shape, @Nullable Supplier<@Nullable Object> fallback) {
    Object whole = fallback == null ? null : fallback.get();
    return whole != null ? whole : shape.byDefault();
  }

  private static @Nullable Object defaultOf(
      Shape shape, Member member, @Nullable Supplier<@Nullable Object> fallback) {
    Object whole = shape.kind == Shape.Kind.OBJECT ? null : wholeDefault(shape, fallback);
    return whole == null ? null : member.get(whole);
  }

  private Object array(int id, Item item, Type declared, String place) {
    Object packed = item.values().size() == 1 ? item.values().getFirst() : null;
    Class<?> wanted = erased(declared).componentType();
    if (packed != null && packed.getClass().isArray()) {
      int length = Array.getLength(packed);
      Class<?> element = wanted != null ? wanted : packed.getClass().componentType();
      Object array = Array.newInstance(element, length);
      if (array.getClass() == packed.getClass()) {
        System.arraycopy(packed, 0, array, 0, length);
      }
      for (int i = 0; array.getClass() != packed.getClass() && i < length; i++) {
        Array.set(array, i, fitted(Array.get(packed, i), element, place));
      }
      return array;
    }
    Class<?> saved = wanted == null ? known.type(item.def().type()) : known.find(item.def().type());
    Class<?> element =
        saved != null && (wanted == null || wanted.isAssignableFrom(saved))
            ? saved
            : requireNonNull(wanted);
    Object array = keep(id, Array.newInstance(element, item.values().size()));
    fill(() -> {
      for (int i = 0; i < item.values().size(); i++) {
        Array.set(array, i, bind(item.values().get(i), element, place));
      }
    });
    return array;
  }

  private Object container(int id, Item item, Type declared, String place) {
    Object container = keep(id, Containers.newMutable(item.def().type()));
    fill(() -> {
      @Nullable Object[] contents = elements(item, declared, place);
      Runnable refill = () -> Containers.refill(container, contents, contents.length);
      refill.run();
      if (!(container instanceof List<?> || container instanceof Deque<?>)) {
        rehashes.add(refill);
      }
    });
    return container;
  }

  /** A map's keys and values take its two type arguments in turn. */
  private @Nullable Object[] elements(Item item, Type declared, String place) {
    Type[] types =
        declared instanceof ParameterizedType generic && Shapes.isJdk(erased(generic))
            ? generic.getActualTypeArguments()
            : new Type[] {Object.class};
    @Nullable Object[] contents = new Object[item.values().size()];
    for (int i = 0; i < contents.length; i++) {
      contents[i] = bind(item.values().get(i), types[i % types.length], place);
    }
    return contents;
  }

  private Object coded(int id, Item item, String place) {
    Shape shape = known.shapes.of(known.type(item.def().type()));
    Codec<?, ?> codec = shape.codec;
    if (shape.type == String.class
        && item.values().size() == 1
        && item.values().getFirst() instanceof String text) {
      return text;
    } else if (codec == null || codec.isTransient()) {
      throw new SnapshotException(
          "The snapshot has a %s from a codec, and this world has none for it. Register that first."
              .formatted(shape.name));
    } else if (!codec.isMutable()) {
      return codec.load(formOf(codec, item, place));
    }
    Object object = keep(id, codec.make());
    fill(() -> stage(shape, item, object).run());
    return object;
  }

  private Object formOf(Codec<?, ?> codec, Item item, String place) {
    Object form =
        item.values().size() == 1 ? bind(item.values().getFirst(), codec.form(), place) : null;
    if (form == null) {
      throw SnapshotException.corrupt(place + " has no form");
    }
    return form;
  }
}
