package dev.furrow.app.scene;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Name;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * Turns drafts into checked entities. It does so as early as it can, since keeping drafts costs the
 * garbage collector more than reading them does. What names an entity is left to {@link Wiring}.
 */
final class Assembler {
  private static final Bundle[] NO_COMPONENTS = {};
  private static final SceneEntity UNREAD =
      new SceneEntity(0, null, null, NO_COMPONENTS, -1, List.of());

  /** An entity that names a preset which may be further on in the file. */
  private record Waiting(int index, int parent, Draft draft) {}

  private final Source source;
  private final Presets presets;
  private final List<SceneEntity> entities = new ArrayList<>();
  private final List<Waiting> waiting = new ArrayList<>();
  private final Wiring wiring;

  // Used again for each entity.
  private final List<Bundle> components = new ArrayList<>();
  private final List<Wiring.Late> late = new ArrayList<>();

  Assembler(Source source, Presets presets, Map<String, Integer> outerNames) {
    this.source = source;
    this.presets = presets;
    this.wiring = new Wiring(source, presets, entities, outerNames);
  }

  /** Returns the index of an entity that is about to be read, so it precedes its children. */
  int reserve() {
    entities.add(UNREAD);
    return entities.size() - 1;
  }

  void put(int index, int parent, Draft draft) {
    if (presets.knowsAllIn(draft)) {
      assemble(index, parent, draft);
    } else {
      waiting.add(new Waiting(index, parent, draft));
    }
  }

  List<SceneEntity> finish() {
    waiting.forEach(each -> assemble(each.index, each.parent, each.draft));
    waiting.clear();
    wiring.finish();
    return Collections.unmodifiableList(entities);
  }

  private void assemble(int index, int parent, Draft draft) {
    Preset preset = draft.base == null ? null : presets.bind(draft.base);
    components.clear();
    late.clear();
    for (int i = 0; i < draft.parts.size(); i++) {
      Part part = draft.parts.get(i);
      Component base = part.baseIn(preset, source);
      if (part.isEmptyList() || part.namesAnEntity()) {
        boolean isRequired = Requirements.isRequired(part.type().type(), draft, preset);
        late.add(new Wiring.Late(part, base, isRequired));
      } else {
        presets.bindAllIn(part);
        part.addTo(components, base, Target.STAND_INS);
      }
    }
    if (draft.name != null) {
      components.add(new Name(draft.name));
    }
    Requirements.check(draft, preset, source);
    if (!late.isEmpty() || !draft.edges.isEmpty()) {
      wiring.add(index, List.copyOf(late), List.copyOf(draft.edges));
    }
    entities.set(
        index,
        new SceneEntity(
            draft.line,
            draft.name,
            preset == null ? null : preset.prefab,
            components.toArray(NO_COMPONENTS),
            parent,
            List.of()));
  }
}
