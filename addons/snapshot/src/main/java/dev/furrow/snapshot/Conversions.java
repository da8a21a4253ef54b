package dev.furrow.snapshot;

import static java.util.Objects.requireNonNull;

import dev.furrow.Prefab;
import dev.furrow.spi.Names.Move;
import dev.furrow.spi.view.Labels;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Decides which saved values a {@link Migration#convertField} is for, and converts them. */
final class Conversions {
  private record Use(Item.Ref ref, Move move) {}

  private final Known known;
  private final ItemBinder items;

  /** A mutable object is converted once, as the conversion may change it and others may hold it. */
  private final Map<Use, @Nullable Object> done = new HashMap<>();

  Conversions(Known known, ItemBinder items) {
    this.known = known;
    this.items = items;
  }

  /** Under one name, only the saved value's type tells an old file from a new one. */
  boolean applies(Move move, String savedName, Object saved, Member member, Type now) {
    Class<?> from = move.from();
    if (from == null || !savedName.equals(member.name)) {
      return from != null;
    }
    boolean isNew = isAsDeclared(saved, now);
    if (!(saved instanceof Item item && item.def().type().isEmpty())) {
      return !isNew && mayLoadAs(saved, from);
    }
    boolean isOld = isAsDeclared(saved, from);
    if (isOld && isNew) {
      throw new SnapshotException(
          "Cannot tell whether %s was saved as %s or as %s, since their fields are the same. Give the new field another name."
              .formatted(member.place, Shape.nameOf(from), Shape.nameOf(member.type)));
    }
    return isOld || (from.isRecord() && !hasFields(member.type, item));
  }

  @Nullable Object convert(Move move, Object saved, Member member) {
    Item item = items.itemOf(saved);
    if (!(saved instanceof Item.Ref ref && item != null && isMutable(item))) {
      return converted(move, saved, member);
    }
    // Binding it may come back here through a cycle.
    var _ = argument(move, saved, member);
    Use use = new Use(ref, move);
    if (!done.containsKey(use)) {
      done.put(use, converted(move, saved, member));
    }
    return done.get(use);
  }

  private boolean isMutable(Item item) {
    return switch (item.def().kind()) {
      case OBJECT, ARRAY, CONTAINER -> true;
      case CODED -> {
        Class<?> type = known.find(item.def().type());
        yield type != null && known.shapes.of(type).kind.isMutable();
      }
      default -> false;
    };
  }

  private @Nullable Object converted(Move move, Object saved, Member member) {
    Object old = argument(move, saved, member);
    Object result;
    try {
      result = old == null ? null : move.conversion().apply(old);
    } catch (RuntimeException e) {
      throw new SnapshotException(
          "The conversion of " + member.place + " failed on " + old + ": " + e, e);
    }
    if (old != null && !ItemBinder.fits(result, member.type)) {
      throw new SnapshotException(
          "The conversion of %s returned %s, and the field is %s. Return that."
              .formatted(member.place, ItemBinder.typeOf(result), member.type.getSimpleName()));
    }
    return ItemBinder.fitted(result, member.type, member.place);
  }

  private @Nullable Object argument(Move move, Object saved, Member member) {
    Class<?> from = requireNonNull(move.from());
    Item item = items.itemOf(saved);
    if (!mayLoadAs(saved, from)) {
      throw new SnapshotException(
          "The conversion of %s takes %s, and its value was saved as %s. Give convertField() the old type."
              .formatted(
                  member.place,
                  from.getSimpleName(),
                  item == null
                      ? ItemBinder.typeOf(saved)
                      : Labels.simple(item.def().collection())));
    }
    boolean isName =
        from == String.class
            && item != null
            && item.def().kind() == Item.Kind.ENUM
            && item.values().size() == 1;
    return items.bind(
        isName ? requireNonNull(item).values().getFirst() : saved, from, member.place);
  }

  /** Returns false only if it plainly cannot be. */
  private boolean mayLoadAs(Object saved, Class<?> type) {
    Item item = items.itemOf(saved);
    if (item == null) {
      return saved == Item.Absent.VALUE || ItemBinder.fits(saved, type);
    }
    return switch (item.def().kind()) {
      case FIXED, CONTAINER -> isAsDeclared(saved, type);
      case ARRAY -> type.isArray() || type == Object.class;
      default -> true;
    };
  }

  /** Returns whether a value could have been saved by a program whose field had this type. */
  private boolean isAsDeclared(@Nullable Object saved, Type declared) {
    Class<?> type = ItemBinder.erased(declared);
    Item item = items.itemOf(saved);
    if (item == null) {
      Primitive primitive = Primitive.of(type);
      return saved == null
          || saved == Item.Absent.VALUE
          || type.isInstance(saved)
          || (primitive != null && primitive.box.isInstance(saved));
    }
    String name = item.def().type();
    return switch (item.def().kind()) {
      case ARRAY -> type.isArray() ? isNamed(name, type.componentType()) : type == Object.class;
      case FIXED, CONTAINER ->
          type.isAssignableFrom(Containers.classOf(item.def().collection()))
              && (!(declared instanceof ParameterizedType)
                  || IntStream.range(0, item.values().size())
                      .allMatch(i ->
                          isAsDeclared(
                              item.values().get(i), CollectionBinder.elementOf(declared, i))));
      case PREFAB -> type.isAssignableFrom(Prefab.class);
      case CLASS -> type.isAssignableFrom(Class.class);
      case LAMBDA -> type.isInterface() || type == Object.class;
      default ->
          name.isEmpty()
              ? hasFields(type, item) && areFieldsAsDeclared(type, item)
              : isNamed(name, type);
    };
  }

  private boolean isNamed(String name, Class<?> type) {
    Class<?> found = known.isDropped(name) ? null : known.find(name);
    return found != null && type.isAssignableFrom(found);
  }

  /** A row's records have no names of their own, and so are known by their fields. */
  private boolean hasFields(Class<?> type, Item item) {
    return type.isRecord()
        && Set.copyOf(item.def().names())
            .equals(
                known.shapes.asRecord(type).members.stream()
                    .filter(Member::hasColumns)
                    .map(member -> member.name)
                    .collect(Collectors.toSet()));
  }

  private boolean areFieldsAsDeclared(Class<?> type, Item item) {
    return known.shapes.asRecord(type).members.stream()
        .filter(Member::hasColumns)
        .allMatch(member ->
            isAsDeclared(
                item.values().get(item.def().names().indexOf(member.name)), member.genericType));
  }
}
