package dev.furrow.query.bytecode;

import dev.furrow.Link;
import dev.furrow.MultiComponent;
import dev.furrow.archetype.BundleLayout;
import dev.furrow.archetype.Layout;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * A function that is called for each entity, with the access that its signature declares.
 *
 * @param reads its parameters' components
 * @param writes its result's components
 * @param components both, each once; a loop numbers its blocks in this order
 */
public record RowFunction(
    UserFunction user,
    List<Parameter> parameters,
    List<Layout> reads,
    List<Layout> writes,
    List<Layout> components) {

  /** Reads a signature, or throws with what is wrong in it. */
  public static RowFunction of(UserFunction user, List<Parameter> parameters) {
    List<Layout> reads = new ArrayList<>();
    for (Parameter parameter : parameters) {
      if (parameter.kind() == Parameter.Kind.COMPONENT
          || parameter.kind() == Parameter.Kind.PARENT) {
        reads.add(Layout.of(parameter.type()));
      }
    }
    List<Layout> writes = writesOf(user);
    Set<Layout> components = new LinkedHashSet<>(reads);
    components.addAll(writes);
    int fields = components.stream().mapToInt(layout -> layout.fields().size()).sum();
    if (fields > BundleLayout.MAX_FIELDS) {
      throw new IllegalArgumentException(
          "%s takes and returns %d fields, past the limit of %d. Split the system."
              .formatted(user.name(), fields, BundleLayout.MAX_FIELDS));
    }
    return new RowFunction(user, parameters, List.copyOf(reads), writes, List.copyOf(components));
  }

  /** Returns the positions of the parameters that are null where the entity lacks them. */
  public List<Integer> optionals() {
    List<Integer> positions = new ArrayList<>();
    for (int i = 0; i < parameters.size(); i++) {
      if (parameters.get(i).kind() == Parameter.Kind.COMPONENT && parameters.get(i).optional()) {
        positions.add(i);
      }
    }
    return positions;
  }

  private static List<Layout> writesOf(UserFunction user) {
    Class<?> result = user.type().returnType();
    if (result == void.class) {
      return List.of();
    }
    if (!BundleLayout.isBundle(result)
        || Link.class.isAssignableFrom(result)
        || MultiComponent.class.isAssignableFrom(result)) {
      throw new IllegalArgumentException(
          ("%s returns %s, which does not say what it writes. Return one component or bundle type; to choose"
                  + " components for each entity, take Commands and use set() and remove().")
              .formatted(user.name(), result.getSimpleName()));
    }
    return BundleLayout.of(result).components();
  }
}
