package dev.furrow.app.scene;

import dev.furrow.Name;
import dev.furrow.SpawnedAs;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds what a world would refuse on account of {@link dev.furrow.Requires}. */
final class Requirements {
  private Requirements() {}

  /** Throws if an entity would lack a required component that has no default. */
  static void check(Draft draft, @Nullable Preset preset, Source source) {
    for (int i = 0; i < draft.parts.size(); i++) {
      Part part = draft.parts.get(i);
      check(part.type(), part.line(), draft, preset, source);
    }
    for (int i = 0; i < draft.edges.size(); i++) {
      Part link = draft.edges.get(i).link();
      check(link.type(), link.line(), draft, preset, source);
    }
    if (preset != null) {
      int line = draft.base == null ? draft.line : draft.base.line;
      for (int i = 0; i < preset.demanding.size(); i++) {
        check(preset.demanding.get(i), line, draft, preset, source);
      }
    }
  }

  /** Returns whether one of an entity's components requires a type. */
  static boolean isRequired(Class<?> type, Draft draft, @Nullable Preset preset) {
    for (Part part : draft.parts) {
      if (part.type().required().contains(type)) {
        return true;
      }
    }
    for (ComponentType other : preset == null ? List.<ComponentType>of() : preset.demanding) {
      if (other.required().contains(type)) {
        return true;
      }
    }
    return false;
  }

  private static void check(
      ComponentType type, int line, Draft draft, @Nullable Preset preset, Source source) {
    for (int i = 0; i < type.required().size(); i++) {
      Class<?> required = type.required().get(i);
      boolean isMet =
          draft.has(required)
              || (required == Name.class && draft.name != null)
              || (preset != null && (required == SpawnedAs.class || preset.has(required)))
              || ComponentType.of(required).hasDefault();
      if (!isMet) {
        throw source.error(
            line,
            "%s requires %s, which has no default. Give the entity one too."
                .formatted(type.name(), required.getSimpleName()));
      }
    }
  }
}
