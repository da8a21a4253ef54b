package dev.furrow;

import static java.util.Objects.requireNonNull;

import dev.furrow.spi.PrefabDefinition;
import dev.furrow.spi.PrefabDefinition.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * A named template for entities, with their children. It is immutable: each method returns a
 * changed copy, and one prefab can serve many worlds. Its name is its identity as a type of entity.
 *
 * <p>A later value of a component replaces an earlier one, so a variant's values override its
 * base's, and those given to {@link World#spawn(Prefab, Bundle...)} override both.
 */
public final class Prefab {
  private final PrefabDefinition definition;

  private Prefab(PrefabDefinition definition) {
    this.definition = definition;
  }

  /** Returns a prefab of the given components. */
  public static Prefab of(String name, Bundle... parts) {
    return new Prefab(new PrefabDefinition(List.of(checked(name)), List.of(), List.of()))
        .with(parts);
  }

  /** Returns a new type of entity that starts from this one, and {@linkplain #isA is one} too. */
  public Prefab variant(String name, Bundle... overrides) {
    if (definition.names().contains(checked(name))) {
      throw new IllegalArgumentException(
          "Prefab %s cannot be a variant of itself. Give it another name, or use with()."
              .formatted(name));
    }
    refuseInside(name, definition.children());
    return new Prefab(definition.renamed(name)).with(overrides);
  }

  /** Adds components, or replaces those that it has. */
  public Prefab with(Bundle... parts) {
    List<Bundle> values = new ArrayList<>();
    for (Bundle part :
        requireNonNull(parts, "The components are null. Pass records, or nothing.")) {
      values.add(requireNonNull(part, "A component is null. Pass a record, or leave it out."));
    }
    return new Prefab(definition.plus(new Step.Values(List.copyOf(values))));
  }

  /** Adds a component that is made anew for each entity, as a mutable object must be. */
  public <T extends Component> Prefab withNew(Class<T> type, Supplier<? extends T> maker) {
    requireNonNull(maker, "The function is null. Pass one that makes the component.");
    return new Prefab(definition.plus(new Step.Made(checked(type), maker)));
  }

  /** Takes a component away, if it has one. */
  public Prefab without(Class<? extends Component> type) {
    return new Prefab(definition.plus(new Step.Omitted(checked(type))));
  }

  /**
   * Adds a child, after those that it has.
   *
   * @throws IllegalArgumentException if the child is or contains a prefab of this one's name
   */
  public Prefab child(Prefab child, Bundle... overrides) {
    requireNonNull(child, "The child is null. Make one with Prefab.of().");
    refuseInside(name(), List.of(child));
    return new Prefab(definition.plusChild(child.with(overrides)));
  }

  /** Returns the name. */
  public String name() {
    return definition.names().getLast();
  }

  /** Returns whether this has the other's name, or is a variant of one that does. */
  public boolean isA(Prefab other) {
    return definition.names().contains(other.name());
  }

  /** Returns what was asked for. */
  PrefabDefinition definition() {
    return definition;
  }

  @Override
  public String toString() {
    return name();
  }

  private static void refuseInside(String name, List<Prefab> children) {
    Set<Prefab> seen = new HashSet<>(children);
    for (Deque<Prefab> left = new ArrayDeque<>(children); !left.isEmpty(); ) {
      Prefab next = left.pop();
      if (next.name().equals(name)) {
        throw new IllegalArgumentException(
            "Prefab %s would contain itself. Make the inner one a variant() with another name."
                .formatted(name));
      }
      next.definition.children().stream().filter(seen::add).forEach(left::push);
    }
  }

  private static String checked(String name) {
    if (requireNonNull(name, "The name is null. Pass some text.").isBlank()) {
      throw new IllegalArgumentException("The name is blank. Pass some text.");
    }
    return name;
  }

  private static Class<?> checked(Class<?> type) {
    return requireNonNull(type, "The type is null. Pass a component's class.");
  }
}
