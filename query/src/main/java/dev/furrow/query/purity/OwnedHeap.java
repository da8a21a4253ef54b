package dev.furrow.query.purity;

import dev.furrow.query.bytecode.Bytecode;
import dev.furrow.query.bytecode.Obstacle;
import java.lang.reflect.Modifier;
import java.util.Set;

/**
 * A heap in which some objects each belong to one entity, and change while others' functions run.
 * So only the owner may read their mutable fields.
 */
final class OwnedHeap extends Heap {
  private final Class<?> owned;

  /** Whether the visited entity's own object has been compared or stored. */
  boolean showsIdentity;

  OwnedHeap(Class<?> owned) {
    this.owned = owned;
  }

  @Override
  void checkRead(Set<Origin> objects, Class<?> owner, String field) {
    if (owned.isAssignableFrom(owner)
        && objects.stream().anyMatch(Origin.Shared.class::isInstance)
        && !isFinal(owner, field)) {
      throw new Obstacle(
          "it reads " + Bytecode.displayName(owner, field) + ", which may be another entity's");
    }
  }

  @Override
  void compare(Set<Origin> value) {
    showsIdentity |= value.stream().anyMatch(Origin.Own.class::isInstance);
  }

  @Override
  void write(Set<Origin> objects, String field, Set<Origin> value, String effect) {
    compare(value);
    super.write(objects, field, value, effect);
  }

  private static boolean isFinal(Class<?> owner, String name) {
    for (Class<?> type = owner; type != null; type = type.getSuperclass()) {
      for (java.lang.reflect.Field field : type.getDeclaredFields()) {
        if (field.getName().equals(name)) {
          return Modifier.isFinal(field.getModifiers());
        }
      }
    }
    return false;
  }
}
