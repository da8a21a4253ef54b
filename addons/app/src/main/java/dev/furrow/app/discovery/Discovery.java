package dev.furrow.app.discovery;

import static java.util.Objects.requireNonNull;

import dev.furrow.Prefab;
import dev.furrow.SystemObject;
import dev.furrow.World;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The marked types and systems of one world's features, each given to exactly one feature. Any
 * thread may use it.
 *
 * <p>A feature's packages are those of its class and superclasses, without sub-packages. What is
 * declared inside a feature class goes with that class, and is left out if no enabled feature is or
 * extends it. Anything else falls to the first feature that has its package.
 */
public final class Discovery {
  private static final Comparator<Find> BY_NAME =
      Comparator.comparing(find -> find.type().getName());

  private final Map<Class<?>, List<Find>> shares = new HashMap<>();

  private Discovery(List<Class<?>> features, Class<?> base) {
    Map<Class<?>, Class<?>> firstHeirs = firstHeirs(features, base);
    Map<Class<?>, List<Contents>> beside = ContentsCache.beside(firstHeirs.keySet());
    for (Class<?> feature : features) {
      shares.put(feature, new ArrayList<>());
    }
    Set<Contents> visited = new HashSet<>();
    Set<Class<?>> taken = new HashSet<>();
    for (Map.Entry<Class<?>, Class<?>> anchor : firstHeirs.entrySet()) {
      for (Contents contents : requireNonNull(beside.get(anchor.getKey()))) {
        if (!visited.add(contents)) {
          continue;
        }
        for (Find find : contents.finds()) {
          Class<?> home = find.enclosingFeature(base);
          Class<?> owner =
              home == null
                  ? anchor.getValue()
                  : shares.containsKey(home) ? home : firstHeirs.get(home);
          if (owner != null && taken.add(find.type())) {
            shareOf(owner).add(find);
          }
        }
      }
    }
    for (List<Find> share : shares.values()) {
      share.sort(BY_NAME);
    }
  }

  /**
   * Looks through the features' packages, with one scan for all that are not yet known.
   *
   * @param features the classes of one world's enabled features, in order
   * @param base the class that all features extend
   */
  public static Discovery of(List<Class<?>> features, Class<?> base) {
    return new Discovery(features, base);
  }

  /**
   * Registers the types, and then the prefabs of the entity types, that fall to one feature.
   *
   * @throws IllegalArgumentException naming the type, if the world refuses it
   * @throws Exception what a user's code throws, with a suppressed one that names the type
   */
  public void register(Class<?> feature, World world) throws Exception {
    List<Find> share = shareOf(feature);
    Class<?> current = feature;
    try {
      for (Find find : share) {
        if (find.isData()) {
          current = find.type();
          Registration.register(current, world);
        }
      }
      for (Find find : share) {
        if (find.isEntityType()) {
          current = find.type();
          for (Prefab prefab : Registration.prefabsOf(current)) {
            Registration.register(prefab, current, world);
          }
        }
      }
    } catch (Exception | LinkageError e) {
      Blame.note(e, current.getName());
      throw e;
    }
  }

  /**
   * Makes new objects for the systems that fall to one feature, by class name and then member name.
   *
   * @throws IllegalArgumentException naming the member, if the annotation is misused
   * @throws Exception what a user's code throws, with a suppressed one that names the member
   */
  public List<SystemObject> systems(Class<?> feature) throws Exception {
    List<SystemObject> systems = new ArrayList<>();
    for (Find find : shareOf(feature)) {
      if (find.hasSystems()) {
        AutoSystems.addTo(systems, find.type());
      }
    }
    return systems;
  }

  /** Maps each feature, and each superclass below the base, to the first that is or extends it. */
  private static Map<Class<?>, Class<?>> firstHeirs(List<Class<?>> features, Class<?> base) {
    Map<Class<?>, Class<?>> heirs = new LinkedHashMap<>();
    for (Class<?> feature : features) {
      if (!base.isAssignableFrom(feature)) {
        throw new IllegalArgumentException(
            "%s is not a feature. Make it extend %s.".formatted(feature.getName(), base.getName()));
      }
      for (Class<?> type = feature;
          type != null && !type.equals(base);
          type = type.getSuperclass()) {
        heirs.putIfAbsent(type, feature);
      }
    }
    return heirs;
  }

  private List<Find> shareOf(Class<?> feature) {
    List<Find> share = shares.get(feature);
    if (share == null) {
      throw new IllegalArgumentException(
          feature.getName() + " was not looked through. Pass it to Discovery.of().");
    }
    return share;
  }
}
