package dev.furrow.snapshot;

import static java.util.Objects.requireNonNull;

import dev.furrow.Prefab;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives the fields of a record or an object their values: as saved, converted, or by default. */
final class FieldBinder {
  private final Known known;
  private final ItemBinder items;
  private final IdentityHashMap<Item.Def, Map<Class<?>, FieldPlan>> plans = new IdentityHashMap<>();

  FieldBinder(Known known, ItemBinder items) {
    this.known = known;
    this.items = items;
  }

  /** For an object, a field that is to stay as it is has {@link Item.Absent}. */
  @Nullable Object[] values(Shape shape, Item item, @Nullable Supplier<@Nullable Object> fallback) {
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
        values[i] = ItemBinder.fitted(convert(move, saved, member), member.type, member.place);
      } else {
        values[i] =
            items.bind(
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
    return !isAsDeclared(saved, member.genericType);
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
          type.isAssignableFrom(Containers.classOf(name))
              && (!(declared instanceof ParameterizedType)
                  || IntStream.range(0, item.values().size())
                      .allMatch(i ->
                          isAsDeclared(
                              item.values().get(i), CollectionBinder.elementOf(declared, i))));
      case PREFAB -> type.isAssignableFrom(Prefab.class);
      case CLASS -> type.isAssignableFrom(Class.class);
      case LAMBDA -> type.isInterface() || type == Object.class;
      default -> name.isEmpty() ? hasFields(type, item.def().names()) : isNamed(name, type);
    };
  }

  private boolean isNamed(String name, Class<?> type) {
    Class<?> found = known.isDropped(name) ? null : known.find(name);
    return found != null && type.isAssignableFrom(found);
  }

  private boolean hasFields(Class<?> type, List<String> names) {
    return type.isRecord()
        && Set.copyOf(names)
            .equals(
                known.shapes.asRecord(type).members.stream()
                    .filter(member -> !hasNoColumn(member))
                    .map(member -> member.name)
                    .collect(Collectors.toSet()));
  }

  /** A record with no fields is never in a row. */
  private boolean hasNoColumn(Member member) {
    return isEmptyRecord(member.type, 0);
  }

  /** The depth ends the search in a record that contains itself. */
  private boolean isEmptyRecord(Class<?> type, int depth) {
    return type.isRecord()
        && depth < ItemWriter.MAX_DEPTH
        && Stream.of(type.getRecordComponents())
            .allMatch(inner -> isEmptyRecord(inner.getType(), depth + 1));
  }

  private @Nullable Object convert(Migration.Move move, Object saved, Member member) {
    Item item = items.itemOf(saved);
    boolean isName =
        move.from() == String.class
            && item != null
            && item.def().kind() == Item.Kind.ENUM
            && item.values().size() == 1;
    Object old =
        items.bind(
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
      return ItemBinder.fitted(
          known.migration.filling(shape.type, member.name), member.type, member.place);
    } else if (shape.kind == Shape.Kind.OBJECT && shape.hasDefault()) {
      return Item.Absent.VALUE;
    }
    Object whole = shape.kind == Shape.Kind.OBJECT ? null : wholeDefault(shape, fallback);
    if (whole != null) {
      return member.get(whole);
    } else if (hasNoColumn(member)) {
      return items.bind(new Item(SavedType.NO_FIELDS, List.of()), member.type, member.place);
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
}
