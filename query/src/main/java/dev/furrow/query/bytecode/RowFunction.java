package dev.furrow.query.bytecode;

import dev.furrow.Component;
import dev.furrow.archetype.BundleLayout;
import dev.furrow.archetype.Layout;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * A function that is called for each entity or pair, with the access that its signature declares.
 *
 * @param reads the components that it takes
 * @param results the blocks that its result goes to
 * @param slots those and its parameters' blocks, each once, in the order that a loop numbers them
 */
public record RowFunction(
    UserFunction user,
    List<Parameter> parameters,
    Output output,
    List<Layout> reads,
    List<Slot> results,
    List<Slot> slots) {

  /** Reads a signature, or throws with what is wrong in it. */
  public static RowFunction of(UserFunction user, List<Parameter> parameters, Output output) {
    Set<Layout> reads = new LinkedHashSet<>();
    Set<Slot> slots = new LinkedHashSet<>();
    for (Parameter parameter : parameters) {
      Slot slot = Slot.of(parameter);
      if (slot != null) {
        slots.add(slot);
      }
      if (Component.class.isAssignableFrom(parameter.type())) {
        reads.add(parameter.layout());
      }
    }
    List<Slot> results = output.slots(user);
    slots.addAll(results);
    int fields = slots.stream().mapToInt(slot -> slot.layout().fields().size()).sum();
    if (fields > BundleLayout.MAX_FIELDS) {
      throw new IllegalArgumentException(
          "%s takes and returns %d fields, past the limit of %d. Split the system."
              .formatted(user.name(), fields, BundleLayout.MAX_FIELDS));
    }
    return new RowFunction(
        user, parameters, output, List.copyOf(reads), results, List.copyOf(slots));
  }

  /** Returns the components that its result replaces. */
  public List<Layout> writes() {
    List<Layout> writes = new ArrayList<>();
    for (int i = 0; output == Output.COMPONENTS && i < results.size(); i++) {
      writes.add(results.get(i).layout());
    }
    return writes;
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
}
