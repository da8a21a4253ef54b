package dev.furrow.snapshot;

import static java.util.Objects.requireNonNull;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Prefab;
import dev.furrow.World;
import dev.furrow.spi.Host;
import java.lang.invoke.SerializedLambda;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Binds the items that stand for something which the program has already: constants, code, prefabs
 * and the world.
 */
record Specials(Known known, @Nullable Host host, ItemBinder binder) {
  private static final int CODE_VALUES = 8;

  Object build(Item item, Class<?> declared, String place) {
    String name = item.def().type();
    return switch (item.def().kind()) {
      case ENUM -> constant(name, value(item, 0, String.class), declared);
      case CLASS -> known.type(name);
      case WORLD ->
          name.equals(World.class.getName())
              ? requireNonNull(host).world()
              : requireNonNull(host).edit();
      case RESOURCE -> resource(name, place);
      case PREFAB -> prefab(item);
      default -> lambda(item, place);
    };
  }

  private Object constant(String type, String name, Class<?> declared) {
    return known.constant(declared.isEnum() ? declared : known.type(type), name);
  }

  private Object resource(String type, String place) {
    Object resource =
        known.find(type) instanceof Class<?> found
            ? requireNonNull(host).resources().get(found)
            : null;
    if (resource == null) {
      throw new SnapshotException(
          "%s held the transient resource %s, which this world lacks. Set it before loading."
              .formatted(place, type));
    }
    return resource;
  }

  private Prefab prefab(Item item) {
    String name = item.def().type();
    if (item.values().size() == 1) {
      return known.shapes.catalogue.prefabs().stream()
          .filter(prefab -> prefab.name().equals(name))
          .findFirst()
          .orElseThrow(() ->
              new SnapshotException(
                  "The snapshot has the prefab %s, which this world does not know. Call world.register() with it first."
                      .formatted(name)));
    }
    Prefab prefab = null;
    for (Object each : value(item, 0, List.class)) {
      prefab = prefab == null ? Prefab.of((String) each) : prefab.variant((String) each);
    }
    requireNonNull(prefab);
    for (Object step : value(item, 1, List.class)) {
      prefab =
          step instanceof Class<?> type
              ? prefab.without(type.asSubclass(Component.class))
              : prefab.with(
                  ((List<?>) step).stream().filter(Objects::nonNull).toArray(Bundle[]::new));
    }
    for (Object child : value(item, 2, List.class)) {
      prefab = prefab.child((Prefab) child);
    }
    return prefab;
  }

  /** The class's own method makes it, and refuses any code that it does not have. */
  private Object lambda(Item item, String place) {
    Class<?> owner = known.type(item.def().type());
    @Nullable Object[] captured =
        item.values().stream()
            .skip(CODE_VALUES)
            .map(value -> binder.bind(value, Object.class, place))
            .toArray();
    String method = value(item, 5, String.class);
    SerializedLambda code =
        new SerializedLambda(
            owner,
            value(item, 0, String.class),
            value(item, 1, String.class),
            value(item, 2, String.class),
            value(item, 3, Integer.class),
            value(item, 4, String.class),
            method,
            value(item, 6, String.class),
            value(item, 7, String.class),
            captured);
    try {
      return Member.opened(
              owner.getDeclaredMethod("$deserializeLambda$", SerializedLambda.class), owner)
          .invoke(null, code);
    } catch (ReflectiveOperationException e) {
      throw new SnapshotException(
          "%s held the function %s of %s, which has changed or gone. For saves that outlast edits, use method references."
              .formatted(place, method, Shape.nameOf(owner)),
          e);
    }
  }

  private <T> T value(Item item, int position, Class<T> type) {
    Object value =
        position < item.values().size()
            ? binder.bind(item.values().get(position), Object.class, item.def().type())
            : null;
    if (!type.isInstance(value)) {
      throw SnapshotException.corrupt("an item of " + item.def().type() + " is incomplete");
    }
    return type.cast(value);
  }
}
