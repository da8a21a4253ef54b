package dev.furrow.world;

import dev.furrow.Component;
import dev.furrow.Entity;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the {@link Model} held at one moment. It is put back in place, since systems' readings hold
 * parts of the model.
 */
final class ModelMemory {
  private final Set<Object> met = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<Runnable> undoings = new ArrayList<>();

  ModelMemory(Model model) {
    // These are no part of a snapshot.
    met.addAll(List.of(model.observers, model.commands, model.typesMet, model.order.everIssued));
    remember(model);
  }

  void putBack() {
    undoings.forEach(Runnable::run);
  }

  @SuppressWarnings("unchecked") // Each is given what it held.
  private void remember(@Nullable Object part) {
    if (part == null || part instanceof Entity || part instanceof Component || !met.add(part)) {
      return;
    }
    if (part instanceof AbstractMap<?, ?> map) {
      Map<?, ?> copy = new LinkedHashMap<>(map);
      undoings.add(() -> {
        map.clear();
        ((Map<Object, Object>) map).putAll(copy);
      });
      copy.values().forEach(this::remember);
    } else if (part instanceof Collection<?> collection && part instanceof Cloneable) {
      List<?> copy = new ArrayList<>(collection);
      undoings.add(() -> {
        collection.clear();
        ((Collection<Object>) collection).addAll(copy);
      });
      copy.forEach(this::remember);
    } else if (part.getClass().getName().startsWith(Model.class.getName())) {
      Stream.of(part.getClass().getDeclaredFields())
          .filter(field -> !Modifier.isStatic(field.getModifiers()))
          .forEach(field -> remember(part, field));
    }
  }

  private void remember(Object owner, Field field) {
    field.setAccessible(true);
    Object value = reflecting(() -> field.get(owner));
    if (!Modifier.isFinal(field.getModifiers())) {
      undoings.add(() ->
          reflecting(() -> {
            field.set(owner, value);
            return owner;
          }));
    }
    remember(value);
  }

  @FunctionalInterface
  private interface Access {
    @Nullable Object get() throws IllegalAccessException;
  }

  private static @Nullable Object reflecting(Access access) {
    try {
      return access.get();
    } catch (IllegalAccessException e) {
      throw new LinkageError("The model is closed.", e);
    }
  }
}
