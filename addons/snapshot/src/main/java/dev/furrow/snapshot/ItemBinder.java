package dev.furrow.snapshot;

import dev.furrow.Entity;
import dev.furrow.snapshot.Item.Ref;
import dev.furrow.spi.Coding;
import dev.furrow.spi.Extension;
import dev.furrow.spi.Host;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Turns a file's items into objects of this program's classes, each once. Until {@link #commit}, it
 * changes none that exist.
 */
final class ItemBinder {
  private record Adopted(Shape shape, Item item, Object object) {}

  private final Known known;
  private final List<Item> items;
  private final @Nullable Object[] bound;
  private final UnaryOperator<Entity> handles;
  private final Specials specials;
  private final SharedValues shared;
  private final FieldBinder fields;
  private final Rehashing rehashing;
  private final CollectionBinder collections;
  private final Fillings fillings = new Fillings();
  private final Set<Object> taken = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Deque<Adopted> adopted = new ArrayDeque<>();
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
    this.handles = handles;
    this.specials = new Specials(known, host, this);
    this.shared = new SharedValues(items.size());
    this.fields = new FieldBinder(known, this, shared);
    this.rehashing = new Rehashing(this, known.migration.hasConversions());
    this.collections = new CollectionBinder(known, this, rehashing, shared);
  }

  /**
   * @param declared what the result must be
   * @param place names it in errors
   */
  @Nullable Object bind(@Nullable Object value, Type declared, String place) {
    return bind(value, declared, place, null);
  }

  /**
   * @param fallback gives a record's new fields their values, before its own type's default
   */
  @Nullable Object bind(
      @Nullable Object value,
      Type declared,
      String place,
      @Nullable Supplier<@Nullable Object> fallback) {
    // Deep values recur through here, so only the outermost call pays the frames of completely().
    Item item = itemOf(value);
    int id = value instanceof Ref ref ? ref.id() : -1;
    Object object;
    if (item == null) {
      object = leaf(value);
    } else if (id >= 0 && bound[id] != null) {
      object = bound[id];
    } else if (!fillings.isRunning()) {
      return fillings.completely(() -> bind(value, declared, place, fallback));
    } else if (id >= 0 && isRecordOrConstant(item)) {
      object = shared.get(id, declared, fallback, () -> build(id, item, declared, place, fallback));
    } else {
      object = build(id, item, declared, place, fallback);
    }
    return fitted(object, erased(declared), place);
  }

  private @Nullable Object leaf(@Nullable Object value) {
    return switch (value) {
      case null -> null;
      case Item.Absent _ -> null;
      case Item.Live(Object live) -> live;
      case Entity entity -> handles.apply(entity);
      default -> value;
    };
  }

  private static boolean isRecordOrConstant(Item item) {
    return item.def().kind() == Item.Kind.RECORD || item.def().kind() == Item.Kind.ENUM;
  }

  /** Returns whether a value is a handle of an entity that does not come along. */
  boolean isLostHandle(@Nullable Object value) {
    return value instanceof Entity entity
        && !entity.equals(Entity.NONE)
        && handles.apply(entity).equals(Entity.NONE);
  }

  /** Returns the item that a value is or refers to, if any. */
  @Nullable Item itemOf(@Nullable Object value) {
    return value instanceof Ref(int id)
        ? items.get(id)
        : value instanceof Item inline ? inline : null;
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
          && !known.isDropped(item.def().type())
          && known.find(item.def().type()) == type
          && taken.add(existing)) {
        bound[id] = existing;
        adopted.add(new Adopted(shape, item, existing));
      }
    }
  }

  /** Says that a value is a resource. Call it before anything is bound. */
  void noteResource(@Nullable Object value) {
    if (value instanceof Ref(int id)) {
      shared.keepOne(id);
    }
  }

  /** Does all that is left and can fail. */
  void finish() {
    while (!adopted.isEmpty()) {
      Adopted next = adopted.remove();
      commits.add(
          fillings.completely(
              () -> stage(next.shape, next.item, next.shape.type, next.object, true)));
      rehearse(next);
    }
    rehashing.finish();
  }

  /** Fills those that were adopted. */
  void commit() {
    commits.forEach(Runnable::run);
    if (!commits.isEmpty()) {
      rehashing.repeat();
    }
  }

  /** Notes an object before its contents, which may refer to it, and then fills it. */
  Object fill(int id, Object object, Runnable filling) {
    if (id >= 0) {
      bound[id] = object;
    }
    fillings.fill(filling, depth);
    return object;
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

  static boolean fits(@Nullable Object object, Class<?> type) {
    return object == null ? !type.isPrimitive() : widened(object, type) != null;
  }

  static @Nullable Object fitted(@Nullable Object object, Class<?> type, String place) {
    Object fitted = object == null ? null : widened(object, type);
    if (fitted == null && !fits(object, type)) {
      throw changed(place, typeOf(object), type);
    }
    return fitted;
  }

  /** Names a value's type in errors. */
  static String typeOf(@Nullable Object object) {
    return object == null
        ? "null"
        : Objects.toString(Primitive.of(object.getClass()), object.getClass().getSimpleName());
  }

  private static @Nullable Object widened(Object object, Class<?> type) {
    if (type.isInstance(object)) {
      return object;
    }
    Primitive primitive = Primitive.of(type);
    return primitive == null ? null : primitive.widen(object);
  }

  private static SnapshotException changed(String place, String saved, Class<?> now) {
    return new SnapshotException(
        "%s was saved as %s, and is %s now, which could lose data. Use Migration.convertField()."
            .formatted(place, saved, now.getSimpleName()));
  }

  private Object build(
      int id,
      Item item,
      Type declared,
      String place,
      @Nullable Supplier<@Nullable Object> fallback) {
    try {
      // The values above an object and those below it each have the writer's limit.
      if (++depth > 2 * ItemWriter.MAX_DEPTH + 2) {
        throw SnapshotException.corrupt("the values of " + place + " are nested too deep");
      }
      Object object =
          switch (item.def().kind()) {
            case RECORD, OBJECT -> withFields(id, item, declared, place, fallback);
            case ARRAY -> collections.array(id, item, declared, place);
            case CONTAINER -> collections.mutable(id, item, declared, place);
            case FIXED -> collections.fixed(id, item, declared, place);
            case CODED -> coded(id, item, place);
            default -> specials.build(item, erased(declared), place);
          };
      if (id < 0 || item.def().kind() == Item.Kind.FIXED || isRecordOrConstant(item)) {
        return object;
      }
      // A cycle through a mutable object may have built it already.
      Object first = Objects.requireNonNullElse(bound[id], object);
      bound[id] = first;
      return first;
    } catch (Known.Dropped dropped) {
      throw new SnapshotException(
          "%s holds a %s, which is dropped. Drop that field too."
              .formatted(place, dropped.getMessage()));
    } finally {
      depth--;
    }
  }

  private Object withFields(
      int id,
      Item item,
      Type generic,
      String place,
      @Nullable Supplier<@Nullable Object> fallback) {
    Class<?> declared = erased(generic);
    // A row's records have no names of their own, and a declared record can be of no other class.
    Class<?> type =
        item.def().type().isEmpty()
                || (declared.isRecord() && known.find(item.def().type()) == null)
            ? declared
            : known.toMake(item.def().type());
    Shape shape =
        type.isRecord() && type != Entity.class && !Shapes.isJdk(type)
            ? known.shapes.asRecord(type)
            : known.shapes.of(type);
    if (!declared.isAssignableFrom(type)) {
      throw changed(place, Shape.nameOf(type), declared);
    } else if (shape.kind == Shape.Kind.RECORD) {
      return shape.construct(fields.values(shape, item, generic, fallback));
    } else if (shape.kind != Shape.Kind.OBJECT) {
      throw new SnapshotException(
          "%s was saved with fields, and is %s now. Use Migration.convertField()."
              .formatted(place, type.getSimpleName()));
    }
    Object object = shape.blank();
    Runnable filling = () -> stage(shape, item, generic, object, shape.hasDefault()).run();
    if (item.def().kind() == Item.Kind.OBJECT) {
      return fill(id, object, filling);
    }
    // It was a record, so each place that held an equal one gets its own.
    shared.madeMutable();
    filling.run();
    return object;
  }

  /**
   * Binds an object's contents, and returns what puts them in.
   *
   * @param isConstructed whether its new fields have values already
   */
  private Runnable stage(
      Shape shape, Item item, Type declared, Object object, boolean isConstructed) {
    Coding<?, ?> codec = shape.codec;
    if (codec != null) {
      Object form = formOf(codec, item, Shape.nameOf(codec.type()));
      return () -> codec.restore(object, form);
    }
    @Nullable Object[] values =
        fields.values(shape, item, declared, isConstructed ? () -> object : null);
    return () -> {
      for (int i = 0; i < values.length; i++) {
        if (values[i] != Item.Absent.VALUE) {
          shape.members.get(i).set(object, values[i]);
        }
      }
    };
  }

  /** A codec that refuses a form must do that on a blank, while the world is as it was. */
  private void rehearse(Adopted adoption) {
    Object blank = adoption.shape.codec == null ? null : adoption.shape.codec.make();
    if (blank != null && !taken.contains(blank)) {
      stage(adoption.shape, adoption.item, adoption.shape.type, blank, true).run();
    }
  }

  private Object coded(int id, Item item, String place) {
    Shape shape = known.shapes.of(known.type(item.def().type()));
    Coding<?, ?> codec = shape.codec;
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
    Object object = codec.make();
    if (object instanceof Extension || taken.contains(object)) {
      // The codec gave the world's own, which may change only at the commit.
      adopt(new Ref(id), object);
      return object;
    }
    return fill(id, object, () -> stage(shape, item, shape.type, object, true).run());
  }

  private Object formOf(Coding<?, ?> codec, Item item, String place) {
    Object form =
        item.values().size() == 1 ? bind(item.values().getFirst(), codec.form(), place) : null;
    if (form == null) {
      throw SnapshotException.corrupt(place + " has no form");
    }
    return form;
  }
}
