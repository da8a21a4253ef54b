package dev.furrow.app.scene;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An entity, a preset or a preset's child, as it was written. */
final class Draft {
  /** One link of an entity. */
  record Edge(Part link, Reference.ToEntity to) {}

  final int line;
  final List<Part> parts = new ArrayList<>();
  @Nullable String name;
  Reference.@Nullable ToPreset base;
  List<Edge> edges = List.of();

  /** Empty for an entity, whose children are handed on as they are read. */
  List<Draft> children = List.of();

  Draft(int line) {
    this.line = line;
  }

  boolean has(Class<?> type) {
    for (int i = 0; i < parts.size(); i++) {
      if (parts.get(i).type().type() == type) {
        return true;
      }
    }
    return false;
  }
}
