package dev.furrow.app.scene;

import dev.furrow.app.SceneException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds entities by name or by path, once the whole file has been read. */
final class EntityNames {
  private static final int MOST_LINES = 5;

  /** The entities that one name or path matches. */
  private static final class Group {
    int[] members = new int[1];
    int size;

    /** Their children by name. Keeping it makes each path cost its length, however common. */
    @Nullable Map<String, Group> below;

    void add(int index) {
      if (size == members.length) {
        members = Arrays.copyOf(members, 2 * size);
      }
      members[size++] = index;
    }
  }

  private final Source source;
  private final List<SceneEntity> entities;
  private final Map<String, Integer> outerNames;
  private @Nullable Map<String, Group> byName;

  /** By entity, the index after its last descendant. */
  private int @Nullable [] ends;

  EntityNames(Source source, List<SceneEntity> entities, Map<String, Integer> outerNames) {
    this.source = source;
    this.entities = entities;
    this.outerNames = outerNames;
  }

  /** Returns what a name stands for, and binds the name to it. */
  Target bind(Reference.ToEntity reference) {
    Target target = find(reference.name, reference.line);
    reference.target = target;
    return target;
  }

  private Target find(String name, int line) {
    Group group = byName().get(name);
    if (group == null && name.indexOf('/') >= 0) {
      group = atPath(name);
    }
    if (group != null) {
      if (group.size > 1) {
        throw ambiguous(name, line, group);
      }
      return new Target.Inner(group.members[0]);
    }
    int outside = outerNames.getOrDefault(name, 0);
    if (outside > 1) {
      throw source.error(
          line,
          "%d entities of loaded scenes are named %s. Give the one you mean a name of its own."
              .formatted(outside, Source.quoted(name)));
    } else if (outside < 1) {
      throw dangling(name, line);
    }
    return new Target.Outer(name);
  }

  private @Nullable Group atPath(String path) {
    Group group = null;
    for (String step : path.split("/", -1)) {
      group = (group == null ? byName() : below(group)).get(step);
      if (group == null) {
        return null;
      }
    }
    return group;
  }

  private Map<String, Group> byName() {
    if (byName == null) {
      byName = HashMap.newHashMap(entities.size());
      for (int index = 0; index < entities.size(); index++) {
        add(byName, index);
      }
    }
    return byName;
  }

  private Map<String, Group> below(Group group) {
    if (group.below == null) {
      group.below = new HashMap<>();
      int[] end = ends();
      for (int i = 0; i < group.size; i++) {
        int parent = group.members[i];
        for (int child = parent + 1; child < end[parent]; child = end[child]) {
          add(group.below, child);
        }
      }
    }
    return group.below;
  }

  private int[] ends() {
    if (ends == null) {
      ends = new int[entities.size()];
      for (int index = ends.length - 1; index >= 0; index--) {
        ends[index] = Math.max(ends[index], index + 1);
        int parent = entities.get(index).parent();
        if (parent >= 0) {
          ends[parent] = Math.max(ends[parent], ends[index]);
        }
      }
    }
    return ends;
  }

  private void add(Map<String, Group> groups, int index) {
    String name = entities.get(index).name();
    if (name != null) {
      groups.computeIfAbsent(name, _ -> new Group()).add(index);
    }
  }

  private SceneException ambiguous(String name, int line, Group group) {
    String lines =
        Arrays.stream(group.members, 0, Math.min(group.size, MOST_LINES))
            .mapToObj(index -> String.valueOf(entities.get(index).line()))
            .collect(Collectors.joining(", ", "", group.size > MOST_LINES ? ", ..." : ""));
    return source.error(
        line,
        "%s matches %d entities, at lines %s. Rename one, or write a path such as \"parent/child\"."
            .formatted(Source.quoted(name), group.size, lines));
  }

  private SceneException dangling(String name, int line) {
    List<String> names = new ArrayList<>(byName().keySet());
    outerNames.forEach((outer, count) -> {
      if (count > 0) {
        names.add(outer);
      }
    });
    String remedy = "Give an entity that \"name\", or load its scene first.";
    if (name.indexOf('/') >= 0) {
      addPaths(name, names);
      remedy = "A path goes through the \"children\" of this file's entities, not of presets.";
    }
    return source.error(
        line,
        "There is no entity %s. %s"
            .formatted(Source.quoted(name), Nearest.advice(name, names, remedy)));
  }

  /** Adds the paths that have as many steps as a wrong one, and are not much longer. */
  private void addPaths(String wrong, List<String> paths) {
    long steps = wrong.chars().filter(letter -> letter == '/').count() + 1;
    int longest = Math.min(wrong.length(), Nearest.LONGEST_WORD) + Nearest.MOST_EDITS;
    for (int last = 0; last < entities.size(); last++) {
      List<String> path = new ArrayList<>();
      int length = -1;
      for (int at = last; at >= 0 && path.size() < steps; at = entities.get(at).parent()) {
        String name = entities.get(at).name();
        if (name == null) {
          break;
        }
        path.add(name);
        length += name.length() + 1;
      }
      if (path.size() == steps && length <= longest) {
        paths.add(String.join("/", path.reversed()));
      }
    }
  }
}
