package dev.furrow.app.scene;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.app.scene.Draft.Edge;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks what names an entity, once all are known, and gives entities their wires. */
final class Wiring {
  /**
   * A component that a wire sets.
   *
   * @param isRequired whether the entity cannot be spawned without it, and so needs a stand-in
   */
  record Late(Part part, @Nullable Component base, boolean isRequired) {}

  private record Unwired(int index, List<Late> components, List<Edge> edges) {}

  private final Presets presets;
  private final List<SceneEntity> entities;
  private final List<Unwired> unwired = new ArrayList<>();
  private final EntityNames names;
  private final LinkRules linkRules;

  Wiring(
      Source source, Presets presets, List<SceneEntity> entities, Map<String, Integer> outerNames) {
    this.presets = presets;
    this.entities = entities;
    this.names = new EntityNames(source, entities, outerNames);
    this.linkRules = new LinkRules(source, entities);
  }

  void add(int index, List<Late> components, List<Edge> edges) {
    unwired.add(new Unwired(index, components, edges));
  }

  void finish() {
    // Children were added before their parents, and errors should come in the file's order.
    unwired.sort(Comparator.comparingInt(Unwired::index));
    unwired.forEach(this::wire);
    linkRules.refuseCycles();
  }

  private void wire(Unwired work) {
    SceneEntity entity = entities.get(work.index);
    Bundle[] components = entity.components();
    List<Wire> wires = new ArrayList<>(work.components.size() + work.edges.size());
    for (Late late : work.components) {
      bindNames(late.part);
      List<Bundle> standIns = new ArrayList<>();
      late.part.addTo(standIns, late.base, Target.STAND_INS);
      if (late.isRequired) {
        standIns.addAll(Arrays.asList(components));
        components = standIns.toArray(new Bundle[0]);
      }
      wires.add(
          late.part.isEmptyList()
              ? Wires.emptying(late.part)
              : Wires.setting(late.part, late.base));
    }
    for (Edge edge : work.edges) {
      Target to = names.bind(edge.to());
      bindNames(edge.link());
      linkRules.add(work.index, edge, to, work.edges.size() == 1);
      wires.add(Wires.linking(edge.link(), to));
    }
    entities.set(
        work.index,
        new SceneEntity(
            entity.line(),
            entity.name(),
            entity.preset(),
            components,
            entity.parent(),
            List.copyOf(wires)));
  }

  private void bindNames(Part part) {
    for (Reference reference : part.references()) {
      switch (reference) {
        case Reference.ToEntity entity -> names.bind(entity);
        case Reference.ToPreset preset -> presets.bind(preset);
      }
    }
  }
}
