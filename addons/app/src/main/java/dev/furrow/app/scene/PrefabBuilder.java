package dev.furrow.app.scene;

import static dev.furrow.spi.Internals.INTERNALS;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Name;
import dev.furrow.Prefab;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the draft of a preset into a prefab, once the presets that it names are built. */
final class PrefabBuilder {
  /** Presets that hold each other twice over would let a few lines ask for billions. */
  static final int MOST_ENTITIES = 10_000;

  private final Source source;
  private final Presets presets;

  PrefabBuilder(Source source, Presets presets) {
    this.source = source;
    this.presets = presets;
  }

  Preset preset(String name, Draft draft) {
    Preset base = draft.base == null ? null : presets.bind(draft.base);
    try {
      Prefab start = base == null ? Prefab.of(name) : base.prefab.variant(name);
      return new Preset(filled(start, draft, base), source, draft.line);
    } catch (IllegalArgumentException refusal) {
      throw source.refused(draft.line, refusal);
    }
  }

  /** Takes a world's prefab. Nothing can add to its descendants, so they must be complete. */
  Preset adopt(Prefab prefab, int line) {
    Set<Prefab> seen = new HashSet<>();
    Deque<Prefab> left = new ArrayDeque<>(INTERNALS.definitionOf(prefab).children());
    while (!left.isEmpty()) {
      Prefab next = left.pop();
      if (seen.add(next)) {
        Requirements.check(new Draft(line), new Preset(next, source, line), source);
        left.addAll(INTERNALS.definitionOf(next).children());
      }
    }
    return new Preset(prefab, source, line);
  }

  private Prefab filled(Prefab start, Draft draft, @Nullable Preset base) {
    Prefab prefab = start;
    List<Bundle> values = new ArrayList<>();
    for (Part part : draft.parts) {
      check(part);
      if (part.type().kind() == ComponentType.Kind.OBJECT) {
        prefab = withNew(prefab, part.type().type().asSubclass(Component.class), part);
      } else {
        part.addTo(values, part.baseIn(base, source), Target.STAND_INS);
      }
    }
    if (draft.name != null) {
      values.add(new Name(draft.name));
    }
    prefab = prefab.with(values.toArray(new Bundle[0]));
    int size = draft.children.isEmpty() ? 1 : sizeOf(prefab);
    for (Draft written : draft.children) {
      Prefab child = child(prefab, written);
      size += sizeOf(child);
      if (size > MOST_ENTITIES) {
        throw source.error(
            written.line,
            "Preset %s has more than %d entities, with its descendants. List them under \"entities\"."
                .formatted(Source.quoted(prefab.name()), MOST_ENTITIES));
      }
      try {
        prefab = prefab.child(child);
      } catch (IllegalArgumentException refusal) {
        throw source.refused(written.line, refusal);
      }
    }
    return prefab;
  }

  private Prefab child(Prefab parent, Draft draft) {
    Preset base = draft.base == null ? null : presets.bind(draft.base);
    // Every prefab has a name, so a child with no preset is named for its place.
    Prefab start =
        base == null
            ? Prefab.of(parent.name() + "#" + INTERNALS.definitionOf(parent).children().size())
            : base.prefab;
    Prefab child = filled(start, draft, base);
    Requirements.check(draft, base == null ? new Preset(start, source, draft.line) : base, source);
    return child;
  }

  private void check(Part part) {
    if (part.isEmptyList()) {
      throw source.error(
          part.line(),
          "A preset cannot hold an empty list of %s. Give it a value, or leave it out."
              .formatted(part.type().name()));
    }
    for (Reference reference : part.references()) {
      switch (reference) {
        case Reference.ToPreset preset -> presets.bind(preset);
        case Reference.ToEntity entity ->
            throw source.error(
                entity.line,
                "A preset cannot name the entity %s. Write null here, and the name in each entity."
                    .formatted(Source.quoted(entity.name)));
      }
    }
  }

  private static <T extends Component> Prefab withNew(Prefab prefab, Class<T> type, Part part) {
    Pending maker = (Pending) part.value();
    return prefab.withNew(type, () -> type.cast(maker.complete(null, Target.STAND_INS)));
  }

  /** Counts a prefab and its descendants, but stops just past the limit. */
  private static int sizeOf(Prefab prefab) {
    List<Prefab> all = new ArrayList<>(List.of(prefab));
    for (int i = 0; i < all.size() && all.size() <= MOST_ENTITIES; i++) {
      all.addAll(INTERNALS.definitionOf(all.get(i)).children());
    }
    return all.size();
  }
}
