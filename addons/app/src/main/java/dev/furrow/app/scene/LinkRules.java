package dev.furrow.app.scene;

import dev.furrow.ChildOf;
import dev.furrow.Link;
import dev.furrow.app.scene.Draft.Edge;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the links of a file that a world would refuse, or that would silently replace others. */
final class LinkRules {
  private static final int ANY_SOURCE = -1;

  private record Pair(Class<?> type, int from, Target to) {}

  private record Parent(int index, int line) {}

  private final Source source;
  private final List<SceneEntity> entities;
  private final Map<Pair, Integer> lines = new HashMap<>();
  private final Map<Integer, Parent> linkedParents = new LinkedHashMap<>();

  LinkRules(Source source, List<SceneEntity> entities) {
    this.source = source;
    this.entities = entities;
  }

  /**
   * Checks one link against those before it.
   *
   * @param isAlone whether it is its entity's only link
   */
  void add(int from, Edge edge, Target to, boolean isAlone) {
    ComponentType type = edge.link().type();
    int line = edge.to().line;
    boolean isExclusive = type.shape() == Link.Shape.ONE_TO_ONE;
    if (isExclusive || !isAlone) {
      Integer earlier = lines.put(new Pair(type.type(), isExclusive ? ANY_SOURCE : from, to), line);
      if (earlier != null) {
        throw source.error(
            line,
            "Line %d has a %s%s link to %s already. Remove one."
                .formatted(
                    earlier,
                    isExclusive ? "ONE_TO_ONE " : "",
                    type.name(),
                    Source.quoted(edge.to().name)));
      }
    }
    if (type.type() == ChildOf.class) {
      int parent = entities.get(from).parent();
      if (parent >= 0) {
        throw source.error(
            line,
            "This entity is a child of the one at line %d already. Remove its ChildOf link, or move it out of \"children\"."
                .formatted(entities.get(parent).line()));
      }
      if (to instanceof Target.Inner(int index)) {
        linkedParents.put(from, new Parent(index, line));
      }
    }
  }

  /** Throws if an entity would be its own ancestor. No entity is climbed through twice. */
  void refuseCycles() {
    int[] climbOf = new int[linkedParents.isEmpty() ? 0 : entities.size()];
    int climb = 0;
    for (int start : linkedParents.keySet()) {
      climb++;
      int line = 0;
      int at = start;
      while (at >= 0 && climbOf[at] == 0) {
        climbOf[at] = climb;
        Parent linked = linkedParents.get(at);
        // Nesting alone makes no cycle, so the last link that was followed is a part of any.
        line = linked == null ? line : linked.line;
        at = linked == null ? entities.get(at).parent() : linked.index;
      }
      if (at >= 0 && climbOf[at] == climb) {
        throw source.error(
            line, "This ChildOf link would make an entity its own ancestor. Break the cycle.");
      }
    }
  }
}
