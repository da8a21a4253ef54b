package dev.furrow.app;

import java.util.AbstractMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How many entities of some scenes have each name. It indexes them only when it is asked. */
final class OuterNames extends AbstractMap<String, Integer> {
  private final List<Scene> scenes;

  OuterNames(List<Scene> scenes) {
    this.scenes = scenes;
  }

  /** Returns those that have an entity, or are about to. */
  List<Provider> named(@Nullable Object name) {
    return scenes.stream()
        .flatMap(scene -> scene.byName().getOrDefault(name, List.of()).stream())
        .filter(provider -> provider.standing.owner != null)
        .toList();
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
    for (Scene scene : scenes) {
      scene.byName().keySet().forEach(name -> counts.computeIfAbsent(name, this::get));
    }
    return counts.entrySet();
  }
}
