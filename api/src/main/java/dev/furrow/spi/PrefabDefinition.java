package dev.furrow.spi;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Prefab;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * What a {@link Prefab} asks for.
 *
 * @param names those of the prefabs that it is a variant of, and then its own
 * @param steps give its components, when taken in order
 */
public record PrefabDefinition(List<String> names, List<Step> steps, List<Prefab> children) {
  /** One change to a prefab's components. */
  public sealed interface Step {
    /** Values that every entity gets. */
    record Values(List<Bundle> parts) implements Step {}

    /** A component that is made for each entity. */
    record Made(Class<?> type, Supplier<? extends Component> maker) implements Step {}

    /** A component that is taken away. */
    record Omitted(Class<?> type) implements Step {}
  }

  /** Takes immutable copies. */
  public PrefabDefinition {
    names = List.copyOf(names);
    steps = List.copyOf(steps);
    children = List.copyOf(children);
  }

  /** Returns a variant's definition. */
  public PrefabDefinition renamed(String name) {
    return new PrefabDefinition(append(names, name), steps, children);
  }

  /** Returns a copy with one more step. */
  public PrefabDefinition plus(Step step) {
    return new PrefabDefinition(names, append(steps, step), children);
  }

  /** Returns a copy with one more child. */
  public PrefabDefinition plusChild(Prefab child) {
    return new PrefabDefinition(names, steps, append(children, child));
  }

  private static <T> List<T> append(List<T> list, T last) {
    List<T> longer = new ArrayList<>(list);
    longer.add(last);
    return longer;
  }
}
