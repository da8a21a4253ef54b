package dev.furrow.archetype;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** One combination of types. Archetypes compare in storage order: by their sorted type names. */
public final class Archetype implements Comparable<Archetype> {
  private final int index;
  private final Signature signature;
  private final ComponentType[] types;

  Archetype(int index, Signature signature, ComponentType[] types) {
    this.index = index;
    this.signature = signature;
    this.types = types;
    Arrays.sort(types, ComponentType.BY_NAME);
  }

  /** Returns a dense number, in the order that the world met its archetypes. */
  public int index() {
    return index;
  }

  public Signature signature() {
    return signature;
  }

  /** Returns the types, sorted by name. */
  public List<ComponentType> types() {
    return List.of(types);
  }

  @Override
  public int compareTo(Archetype other) {
    return Arrays.compare(types, other.types, ComponentType.BY_NAME);
  }

  @Override
  public String toString() {
    return types.length == 0
        ? "no components"
        : Arrays.stream(types)
            .map(ComponentType::label)
            .filter(label -> !label.isEmpty())
            .collect(Collectors.joining(", "));
  }
}
