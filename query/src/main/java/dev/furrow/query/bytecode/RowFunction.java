package dev.furrow.query.bytecode;

import dev.furrow.Commands;
import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.Tick;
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
    UserFunction user, List<Layout> reads, List<Layout> writes, List<Layout> components) {

  /** Reads a signature, or throws with what is wrong in it. */
  public static RowFunction of(UserFunction user) {
    List<Layout> reads = new ArrayList<>();
    for (Class<?> type : user.parameters()) {
      if (type.isRecord() && Component.class.isAssignableFrom(type)) {
        reads.add(Layout.of(type));
      } else if (type != Entity.class && type != Tick.class && type != Commands.class) {
        throw user.badParameter(type, "records that implement Component, Entity, Tick or Commands");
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
    return new RowFunction(user, List.copyOf(reads), writes, List.copyOf(components));
  }

  private static List<Layout> writesOf(UserFunction user) {
    Class<?> result = user.type().returnType();
    if (result == void.class) {
      return List.of();
    }
    if (!BundleLayout.isBundle(result)) {
      throw new IllegalArgumentException(
          ("%s returns %s, which does not say what it writes. Return one record type; to choose"
                  + " components for each entity, take Commands and use set() and remove().")
              .formatted(user.name(), result.getSimpleName()));
    }
    return BundleLayout.of(result).components();
  }
}
