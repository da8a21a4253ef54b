package dev.furrow.app.discovery;

import dev.furrow.Catalogue;
import dev.furrow.Prefab;
import dev.furrow.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Compares the marked types under a package with a world's catalogue. */
public final class Audit {
  private static final String ENABLE =
      "Enable a feature in its package, or register it explicitly.";
  private static final String GENERIC = "It is generic, so is never found: register it explicitly.";

  private final Set<Class<?>> types;
  private final Set<String> prefabNames;
  private final World scratch;
  private final List<String> problems = new ArrayList<>();

  private Audit(Catalogue catalogue, World scratch) {
    this.types = Set.copyOf(catalogue.types());
    this.prefabNames = catalogue.prefabs().stream().map(Prefab::name).collect(Collectors.toSet());
    this.scratch = scratch;
  }

  /** Returns a line for each problem, by type name, and leaves the world as it was. */
  public static List<String> problems(World world, String packageName, Class<?> seenFrom) {
    SortedSet<String> names = classNames(packageName, seenFrom);
    if (names.isEmpty()) {
      return List.of("It has no classes. Check its name, or pass a class that is loaded with it.");
    }
    try (World scratch = World.builder().threads(1).build()) {
      Audit audit = new Audit(world.catalogue(), scratch);
      for (String name : names) {
        audit.check(name, ClassFiles.loaderOf(seenFrom));
      }
      return audit.problems;
    }
  }

  private static SortedSet<String> classNames(String packageName, Class<?> seenFrom) {
    SortedSet<String> names = new TreeSet<>();
    for (List<ClassFiles.Entry> files : ClassFiles.under(packageName, seenFrom).values()) {
      files.forEach(file -> names.add(file.name()));
    }
    // The classes of a source file that is run directly are only in memory.
    if (packageName.isEmpty() || seenFrom.getName().startsWith(packageName + ".")) {
      for (Class<?> member : seenFrom.getNestMembers()) {
        names.add(member.getName());
      }
    }
    return names;
  }

  private void check(String name, ClassLoader loader) {
    try {
      Class<?> type = Class.forName(name, false, loader);
      if (Markers.isData(type)) {
        checkData(type);
      }
      if (Markers.isEntityType(type)) {
        checkEntityType(type);
      }
    } catch (ClassNotFoundException _) {
      problems.add(name + " is out of reach. Pass a class of its module, to look from there.");
    } catch (ExceptionInInitializerError e) {
      problems.add(name + " cannot be initialised: " + e.getCause());
    } catch (LinkageError e) {
      if (Unloadable.isMarked(name, loader)) {
        problems.add(Unloadable.describe(name, e));
      }
    }
  }

  private void checkData(Class<?> type) {
    try {
      Registration.register(type, scratch);
      if (!types.contains(type)) {
        problems.add(type.getName() + " is not in the catalogue. " + remedy(type));
      }
    } catch (IllegalArgumentException e) {
      problems.add(String.valueOf(e.getMessage()));
    }
  }

  private void checkEntityType(Class<?> type) {
    List<Prefab> prefabs;
    try {
      prefabs = Registration.prefabsOf(type);
    } catch (Exception e) {
      problems.add(type.getName() + " gives no prefab: " + e);
      return;
    }
    for (Prefab prefab : prefabs) {
      try {
        Registration.register(prefab, type, scratch);
        if (!prefabNames.contains(prefab.name())) {
          problems.add(
              "%s has a prefab, %s, that is not in the catalogue. %s"
                  .formatted(type.getName(), prefab.name(), remedy(type)));
        }
      } catch (IllegalArgumentException e) {
        problems.add(String.valueOf(e.getMessage()));
      }
    }
  }

  private static String remedy(Class<?> type) {
    return Markers.isOpenGeneric(type) ? GENERIC : ENABLE;
  }
}
