package dev.furrow.app.scene;

import static dev.furrow.spi.Internals.INTERNALS;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Prefab;
import dev.furrow.spi.PrefabDefinition.Step;
import java.lang.reflect.RecordComponent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A prefab, with its steps followed to the components that it gives. */
final class Preset {
  final Prefab prefab;

  /** Those of its components that require others. */
  final List<ComponentType> demanding;

  private final Map<Class<?>, Supplier<? extends Component>> values = new LinkedHashMap<>();

  /** Follows a prefab's steps, for its use at a line. */
  Preset(Prefab prefab, Source source, int line) {
    this.prefab = prefab;
    for (Step step : INTERNALS.definitionOf(prefab).steps()) {
      switch (step) {
        case Step.Values(var parts) -> parts.forEach(part -> add(part, source, line));
        case Step.Made(var type, var maker) -> values.put(type, maker);
        case Step.Omitted(var type) -> values.remove(type);
      }
    }
    demanding =
        values.keySet().stream()
            .map(ComponentType::of)
            .filter(type -> !type.required().isEmpty())
            .toList();
  }

  boolean has(Class<?> type) {
    return values.containsKey(type);
  }

  @Nullable Component valueOf(Class<?> type, Source source, int line) {
    Supplier<? extends Component> maker = values.get(type);
    try {
      return maker == null ? null : maker.get();
    } catch (RuntimeException thrown) {
      throw source.thrown(
          line, "Making the %s of %s".formatted(type.getSimpleName(), prefab), thrown);
    }
  }

  private void add(Bundle part, Source source, int line) {
    if (part instanceof Component value) {
      Class<?> type =
          value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass();
      values.put(type, () -> value);
    } else if (part instanceof Record) {
      for (RecordComponent field : part.getClass().getRecordComponents()) {
        try {
          if (new UserCall(field.getAccessor()).call(source, line, part) instanceof Bundle inner) {
            add(inner, source, line);
          }
        } catch (IllegalArgumentException closed) {
          throw source.refused(line, closed);
        }
      }
    }
  }
}
