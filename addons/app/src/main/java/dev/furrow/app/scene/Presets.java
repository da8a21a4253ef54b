package dev.furrow.app.scene;

import dev.furrow.Catalogue;
import dev.furrow.Prefab;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The presets that a file may name: its own, which it may define in any order, and a world's. */
final class Presets {
  /** Bounds the stack, and the copying that each variant of a prefab does. */
  static final int LONGEST_CHAIN = 64;

  private final Source source;
  private final PrefabBuilder builder;
  private final Map<String, Prefab> registered = new HashMap<>();
  private final Map<String, Draft> drafts = new LinkedHashMap<>();
  private final Map<String, Preset> ready = new HashMap<>();

  /** By preset, the length of the longest chain of this file's presets that starts with it. */
  private final Map<String, Integer> chains = new HashMap<>();

  Presets(Source source, Catalogue catalogue) {
    this.source = source;
    this.builder = new PrefabBuilder(source, this);
    catalogue.prefabs().forEach(prefab -> registered.put(prefab.name(), prefab));
  }

  /** Reads the "presets" of a file, and builds them all, used or not. */
  void read(Tokens in, DraftReader reader) {
    in.expectObject("\"presets\"");
    for (String name = in.nextKey(); name != null; name = in.nextKey()) {
      if (name.isBlank()) {
        throw in.error("This preset's name is blank. Give it some text.");
      } else if (drafts.containsKey(name)) {
        throw in.twice(name);
      } else if (registered.containsKey(name)) {
        throw in.error(
            "The world has a prefab named %s already. Give this preset another name; it may extend that one."
                .formatted(Source.quoted(name)));
      }
      in.toValue();
      drafts.put(name, reader.preset());
    }
    drafts.forEach((name, draft) -> build(name, draft, new ArrayList<>()));
  }

  /** Returns whether an entity's preset, and those that its components name, are known so far. */
  boolean knowsAllIn(Draft entity) {
    for (int i = 0; i < entity.parts.size(); i++) {
      for (Reference reference : entity.parts.get(i).references()) {
        if (reference instanceof Reference.ToPreset preset && !isKnown(preset.name)) {
          return false;
        }
      }
    }
    return entity.base == null || isKnown(entity.base.name);
  }

  private boolean isKnown(String name) {
    return ready.containsKey(name) || registered.containsKey(name);
  }

  void bindAllIn(Part part) {
    for (int i = 0; i < part.references().size(); i++) {
      if (part.references().get(i) instanceof Reference.ToPreset preset) {
        bind(preset);
      }
    }
  }

  /** Returns what a name stands for, and binds the name to it. */
  Preset bind(Reference.ToPreset reference) {
    Preset preset = ready.get(reference.name);
    if (preset == null) {
      preset = adopt(reference);
      ready.put(reference.name, preset);
    }
    reference.prefab = preset.prefab;
    return preset;
  }

  private Preset adopt(Reference.ToPreset reference) {
    Prefab prefab = registered.get(reference.name);
    if (prefab == null) {
      List<String> names =
          Stream.concat(drafts.keySet().stream(), registered.keySet().stream()).toList();
      String remedy = "Define it under \"presets\", or register the prefab with the world.";
      throw source.error(
          reference.line,
          "There is no preset %s. %s"
              .formatted(
                  Source.quoted(reference.name), Nearest.advice(reference.name, names, remedy)));
    }
    return builder.adopt(prefab, reference.line);
  }

  /** Builds a preset after those that it names, and returns the length of its chain. */
  private int build(String name, Draft draft, List<String> path) {
    Integer known = chains.get(name);
    if (known != null) {
      return known;
    }
    path.add(name);
    int chain = 1;
    for (Reference.ToPreset used : namedIn(draft, new ArrayList<>())) {
      Draft other = drafts.get(used.name);
      if (other == null) {
        continue;
      }
      refuseCycle(used, path);
      chain =
          Math.max(
              chain,
              1 + (path.size() < LONGEST_CHAIN ? build(used.name, other, path) : LONGEST_CHAIN));
      if (chain > LONGEST_CHAIN) {
        throw source.error(
            used.line,
            "Presets build on one another more than %d deep here. Merge some."
                .formatted(LONGEST_CHAIN));
      }
    }
    path.removeLast();
    ready.put(name, builder.preset(name, draft));
    chains.put(name, chain);
    return chain;
  }

  private void refuseCycle(Reference.ToPreset used, List<String> path) {
    int start = path.indexOf(used.name);
    if (start >= 0) {
      List<String> cycle = path.stream().skip(start).map(Source::shortened).toList();
      throw source.error(
          used.line,
          "Presets depend on themselves: %s -> %s. Break the cycle."
              .formatted(String.join(" -> ", cycle), cycle.getFirst()));
    }
  }

  private static List<Reference.ToPreset> namedIn(Draft draft, List<Reference.ToPreset> found) {
    if (draft.base != null) {
      found.add(draft.base);
    }
    for (Part part : draft.parts) {
      for (Reference reference : part.references()) {
        if (reference instanceof Reference.ToPreset preset) {
          found.add(preset);
        }
      }
    }
    for (Draft child : draft.children) {
      var _ = namedIn(child, found);
    }
    return found;
  }
}
