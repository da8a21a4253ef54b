package dev.furrow.app;

import java.util.AbstractMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How many entities of a world's scenes have each name. */
final class OuterNames extends AbstractMap<String, Integer> {
  private final Scenes scenes;

  OuterNames(Scenes scenes) {
    this.scenes = scenes;
  }

  List<Provider> named(@Nullable Object name) {
    return name instanceof String text ? scenes.named(text) : List.of();
  }

  @Override
  public @Nullable Integer get(@Nullable Object name) {
    int count = named(name).size();
    return count == 0 ? null : count;
  }

  @Override
  public boolean containsKey(@Nullable Object name) {
    return get(name) != null;
  }

  @Override
  public Set<Entry<String, Integer>> entrySet() {
    Map<String, Integer> counts = new TreeMap<>();
    scenes.names().forEach(name -> counts.computeIfAbsent(name, this::get));
    return counts.entrySet();
  }
}
