package dev.furrow.app.scene;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Name;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * Turns drafts into checked entities. Most are done at once, so that their drafts die young. One
 * that names what may be further on waits for the end of the file.
 */
final class Assembler {
  private static final Bundle[] NO_COMPONENTS = {};
  private static final SceneEntity UNREAD =
      new SceneEntity(0, null, null, NO_COMPONENTS, -1, List.of());

  private record Waiting(int index, Draft draft) {}

  private final Source source;
  private final Presets presets;
  private final List<SceneEntity> entities = new ArrayList<>();
  private final List<Waiting> waiting = new ArrayList<>();
  private final EntityNames names;
  private final LinkRules linkRules;

  // Used again for each entity.
  private final List<Bundle> components = new ArrayList<>();
  private final List<Wire> wires = new ArrayList<>();

  Assembler(Source source, Presets presets, Map<String, Integer> outerNames) {
    this.source = source;
    this.presets = presets;
    this.names = new EntityNames(source, entities, outerNames);
    this.linkRules = new LinkRules(source, entities);
  }

  /** Returns the index of an entity that is about to be read, so it precedes its children. */
  int reserve() {
    entities.add(UNREAD);
    return entities.size() - 1;
  }

  void put(int index, int parent, Draft draft) {
    if (draft.hasReferences() || (draft.base != null && !presets.isKnown(draft.base.name))) {
      waiting.add(new Waiting(index, draft));
      entities.set(
          index, new SceneEntity(draft.line, draft.name, null, NO_COMPONENTS, parent, List.of()));
    } else {
      assemble(index, parent, draft);
    }
  }

  List<SceneEntity> finish() {
    for (Waiting each : waiting) {
      assemble(each.index, entities.get(each.index).parent(), each.draft);
    }
    linkRules.refuseCycles();
    return Collections.unmodifiableList(entities);
  }

  private void assemble(int index, int parent, Draft draft) {
    Preset preset = draft.base == null ? null : presets.bind(draft.base);
    components.clear();
    wires.clear();
    for (int i = 0; i < draft.parts.size(); i++) {
      Part part = draft.parts.get(i);
      bindNames(part);
      Component base = part.baseIn(preset, source);
      int before = components.size();
      part.addTo(components, base, Target.STAND_INS);
      if (part.isEmptyList()) {
        wires.add(Wires.emptying(part));
      } else if (part.namesAnEntity()) {
        wires.add(Wires.setting(part, base));
        // The stand-in stays only where the entity could not be spawned without it.
        if (!Requirements.isRequired(part.type().type(), draft, preset)) {
          components.subList(before, components.size()).clear();
        }
      }
    }
    if (draft.name != null) {
      components.add(new Name(draft.name));
    }
    for (int i = 0; i < draft.edges.size(); i++) {
      Draft.Edge edge = draft.edges.get(i);
      Target to = names.bind(edge.to());
      bindNames(edge.link());
      linkRules.add(index, edge, to, draft.edges.size() == 1);
      wires.add(Wires.linking(edge.link(), to));
    }
    Requirements.check(draft, preset, source);
    entities.set(
        index,
        new SceneEntity(
            draft.line,
            draft.name,
            preset == null ? null : preset.prefab,
            components.toArray(NO_COMPONENTS),
            parent,
            wires.isEmpty() ? List.of() : List.copyOf(wires)));
  }

  private void bindNames(Part part) {
    for (int i = 0; i < part.references().size(); i++) {
      switch (part.references().get(i)) {
        case Reference.ToEntity entity -> names.bind(entity);
        case Reference.ToPreset preset -> presets.bind(preset);
      }
    }
  }
}
