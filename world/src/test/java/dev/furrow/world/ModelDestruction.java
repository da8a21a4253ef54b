package dev.furrow.world;

import dev.furrow.Entity;
import dev.furrow.Link.OnTargetDeath;
import dev.furrow.world.ModelLinks.Edge;
import dev.furrow.world.ModelObservers.Moment;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Destroying in the {@link Model}: cascades, breadth first, and the links that are left. */
final class ModelDestruction {
  private final Model model;

  ModelDestruction(Model model) {
    this.model = model;
  }

  boolean destroy(Entity entity) {
    return model.isAlive(entity) && destroy(List.of(entity)) > 0;
  }

  /** Returns how many were asked for. */
  long destroy(List<Entity> asked) {
    List<Class<?>> types = model.typesMet.stream().filter(ModelParts::isLink).toList();
    List<Entity> dying = new ArrayList<>(asked);
    Set<Entity> known = new HashSet<>(asked);
    for (int i = 0; i < dying.size(); i++) {
      for (Class<?> type : types) {
        for (Edge edge : model.links.to(dying.get(i), type)) {
          if (ModelParts.policyOf(type) == OnTargetDeath.DESTROY_SOURCE
              && known.add(edge.source())) {
            dying.add(edge.source());
          }
        }
      }
    }
    List<Edge> dangling =
        types.stream()
            .flatMap(type -> dying.stream().flatMap(e -> model.links.to(e, type).stream()))
            .filter(edge -> !known.contains(edge.source()))
            .toList();
    ModelRefusal.refuseIf(
        dangling.stream()
            .anyMatch(edge -> ModelParts.policyOf(edge.type()) == OnTargetDeath.REFUSE),
        IllegalStateException.class);
    dying.forEach(model.observers::dying);
    dangling.forEach(edge -> model.observers.tell(Moment.REMOVE, edge));
    dangling.forEach(model.links::cut);
    dying.forEach(model::delete);
    return asked.size();
  }
}
