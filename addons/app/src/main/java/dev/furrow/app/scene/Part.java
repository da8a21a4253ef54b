package dev.furrow.app.scene;

import static java.util.Objects.requireNonNull;

import dev.furrow.Bundle;
import dev.furrow.Component;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A component or a link's record, as it was written.
 *
 * @param value a component, a list of a multi-component's values, or a {@link Pending} for either
 * @param references the names within the value
 */
record Part(ComponentType type, int line, Object value, List<Reference> references) {
  boolean namesAnEntity() {
    for (int i = 0; i < references.size(); i++) {
      if (references.get(i) instanceof Reference.ToEntity) {
        return true;
      }
    }
    return false;
  }

  boolean isEmptyList() {
    return value instanceof List<?> list
        && list.isEmpty()
        && type.kind() == ComponentType.Kind.MULTI;
  }

  /** Returns the preset's value of this component, if this may need it. */
  @Nullable Component baseIn(@Nullable Preset preset, Source source) {
    return preset != null && value instanceof Pending && type.kind() == ComponentType.Kind.VALUE
        ? preset.valueOf(type.type(), source, line)
        : null;
  }

  /** Adds the component, or each value of a multi-component. */
  void addTo(List<Bundle> components, @Nullable Component base, Handles handles) {
    Object complete = requireNonNull(Pending.completed(value, base, handles));
    if (type.kind() == ComponentType.Kind.MULTI && complete instanceof List<?> values) {
      values.forEach(each -> components.add((Bundle) each));
    } else {
      components.add((Bundle) complete);
    }
  }
}
