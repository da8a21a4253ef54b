package dev.furrow.snapshot;

import static java.util.Objects.requireNonNull;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Prefab;
import dev.furrow.Rng;
import dev.furrow.World;
import dev.furrow.spi.Host;
import java.lang.invoke.SerializedLambda;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Binds the items that stand for something which the program has already: constants, code, prefabs
 * and the world.
 */
record Specials(Known known, @Nullable Host host, ItemBinder binder) {
  static final int CODE_VALUES = 8;
  private static final Pattern CLASS_IN_DESCRIPTOR = Pattern.compile("L([^;]++);");

  Object build(Item item, Class<?> declared, String place) {
    String name = item.def().type();
    return switch (item.def().kind()) {
      case ENUM -> constant(name, value(item, 0, String.class), declared);
      case CLASS -> known.type(name);
      case WORLD ->
          name.equals(World.class.getName())
              ? requireNonNull(host).world()
              : name.equals(Rng.class.getName()) ? known.shapes.setUp : requireNonNull(host).edit();
      case RESOURCE -> resource(name, place);
      case PREFAB -> prefab(item);
      default -> lambda(item, place);
    };
  }

  private Object constant(String type, String name, Class<?> declared) {
    return known.constant(declared.isEnum() ? declared : known.type(type), name);
  }

  private Object resource(String type, String place) {
    Class<?> found = known.find(type);
    Object resource = found == null ? null : requireNonNull(host).resources().get(found);
    if (resource == null) {
      throw new SnapshotException(
          "%s held the resource %s, which the snapshot does not bring and this world lacks. Set it before loading."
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
    for (Object step : partsOf(item.values().get(1))) {
      Item omitted = binder.itemOf(step);
      prefab =
          omitted != null && omitted.def().kind() == Item.Kind.CLASS
              ? prefab.without(known.type(omitted.def().type()).asSubclass(Component.class))
              : prefab.with(
                  partsOf(step).stream()
                      .map(part -> (Bundle) binder.bind(part, Bundle.class, "the prefab " + name))
                      .toArray(Bundle[]::new));
    }
    for (Object child : value(item, 2, List.class)) {
      prefab = prefab.child((Prefab) child);
    }
    return prefab;
  }

  /** Returns the values of a prefab's list, but those of dropped or transient components. */
  private List<@Nullable Object> partsOf(@Nullable Object list) {
    Item item = binder.itemOf(list);
    if (item == null) {
      throw SnapshotException.corrupt("a prefab is incomplete");
    }
    return item.values().stream()
        .filter(part -> {
          Item own = binder.itemOf(part);
          return own != null && !known.isDropped(own.def().type());
        })
        .toList();
  }

  /** Takes a class's name or a method's descriptor, as class files have them. */
  private String renamed(String code) {
    return code.startsWith("(")
        ? CLASS_IN_DESCRIPTOR
            .matcher(code)
            .replaceAll(found -> Matcher.quoteReplacement("L" + renamedClass(found.group(1)) + ";"))
        : renamedClass(code);
  }

  private String renamedClass(String name) {
    Class<?> now = known.migration.typeFor(name.replace('/', '.'));
    return now == null ? name : now.getName().replace('.', '/');
  }

  /** The class's own method makes it, and refuses any code that it does not have. */
  private Object lambda(Item item, String place) {
    Class<?> owner = known.type(item.def().type());
    @Nullable Object[] captured = new Object[Math.max(0, item.values().size() - CODE_VALUES)];
    for (int i = 0; i < captured.length; i++) {
      captured[i] = binder.bind(item.values().get(CODE_VALUES + i), Object.class, place);
    }
    String saved = value(item, 5, String.class);
    String method = LambdaNames.toPresent(known.shapes.analyser, owner, saved);
    if (method == null) {
      throw lost(place, saved, owner, null);
    }
    SerializedLambda code =
        new SerializedLambda(
            owner,
            renamed(value(item, 0, String.class)),
            value(item, 1, String.class),
            renamed(value(item, 2, String.class)),
            value(item, 3, Integer.class),
            renamed(value(item, 4, String.class)),
            method,
            renamed(value(item, 6, String.class)),
            renamed(value(item, 7, String.class)),
            captured);
    try {
      return Member.opened(
              owner.getDeclaredMethod("$deserializeLambda$", SerializedLambda.class), owner)
          .invoke(null, code);
    } catch (ReflectiveOperationException e) {
      throw lost(place, saved, owner, e);
    }
  }

  private static SnapshotException lost(
      String place, String method, Class<?> owner, @Nullable Exception cause) {
    return new SnapshotException(
        "%s held the function %s of %s, which has changed or gone. For saves that outlast edits, use method references."
            .formatted(place, method.split("#", 2)[0], Shape.nameOf(owner)),
        cause);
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
