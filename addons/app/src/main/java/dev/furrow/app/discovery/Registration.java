package dev.furrow.app.discovery;

import dev.furrow.Component;
import dev.furrow.Prefab;
import dev.furrow.World;
import dev.furrow.app.EntityType;
import dev.furrow.app.internal.Members;
import java.util.ArrayList;
import java.util.List;

/** Enters one marked type in a world. A refusal gives the type's full name, and the reason. */
final class Registration {
  private Registration() {}

  static void register(Class<?> type, World world) {
    if (!Component.class.isAssignableFrom(type) && !type.isRecord() && !type.isEnum()) {
      throw new IllegalArgumentException(
          type.getName() + " is an Event, but not a record or an enum. Make it one.");
    }
    try {
      world.register(type);
    } catch (IllegalArgumentException e) {
      throw refusal(type, e);
    }
  }

  static void register(Prefab prefab, Class<?> entityType, World world) {
    try {
      world.register(prefab);
    } catch (IllegalArgumentException e) {
      throw refusal(entityType, e);
    }
  }

  /** Asks a new object of an entity type for its prefab, or each constant of an enum. */
  static List<Prefab> prefabsOf(Class<?> entityType) throws Exception {
    Object[] sources =
        entityType.isEnum()
            ? constantsOf(entityType)
            : new Object[] {
              Members.instantiate(entityType, "An EntityType needs one: add it, or use an enum.")
            };
    List<Prefab> prefabs = new ArrayList<>();
    for (Object source : sources) {
      Prefab prefab = ((EntityType) source).prefab();
      if (prefab == null) {
        String constant = source instanceof Enum<?> named ? "." + named.name() : "";
        throw new IllegalArgumentException(
            entityType.getName() + constant + " gives a null prefab. Return Prefab.of(...).");
      }
      prefabs.add(prefab);
    }
    return prefabs;
  }

  private static Object[] constantsOf(Class<?> type) throws ClassNotFoundException {
    // getEnumConstants() can turn a failed initialiser into a null, and hide the reason.
    return Class.forName(type.getName(), true, type.getClassLoader()).getEnumConstants();
  }

  private static IllegalArgumentException refusal(Class<?> type, IllegalArgumentException reason) {
    return new IllegalArgumentException(
        "The world refuses " + type.getName() + ": " + reason.getMessage(), reason);
  }
}
