package dev.furrow.app.discovery;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What one package holds, or one nest that no scan reached. Any thread may read it. */
final class Contents {
  private final List<Find> finds;
  private final Set<String> scannedNames;

  private Contents(List<Find> finds, Set<String> scannedNames) {
    this.finds = List.copyOf(finds);
    this.scannedNames = Set.copyOf(scannedNames);
  }

  /** Loads and judges the class files of a package. */
  static Contents ofPackage(List<ClassFiles.Entry> files, ClassLoader loader) {
    // Several jars may have a class of one name, and only the loader knows which counts.
    Map<String, Boolean> hasSystems = new HashMap<>();
    for (ClassFiles.Entry file : files) {
      hasSystems.put(file.name(), file.hasSystems() || hasSystems.getOrDefault(file.name(), false));
    }
    List<Find> finds = new ArrayList<>();
    for (Map.Entry<String, Boolean> file : hasSystems.entrySet()) {
      try {
        Find find = Find.of(Class.forName(file.getKey(), false, loader), file.getValue());
        if (find != null) {
          finds.add(find);
        }
      } catch (ClassNotFoundException _) {
        // It belongs to another of the loaders that shared the scan.
      } catch (LinkageError e) {
        if (file.getValue() || Unloadable.isMarked(file.getKey(), loader)) {
          Unloadable.warn(file.getKey(), e);
        }
      }
    }
    return new Contents(finds, hasSystems.keySet());
  }

  /** Judges the members of a nest that the scan of this package missed, being only in memory. */
  Contents restOfNest(Class<?> host) {
    List<Find> rest = new ArrayList<>();
    for (Class<?> member : host.getNestMembers()) {
      if (!scannedNames.contains(member.getName())) {
        try {
          Find find = Find.of(member, !AutoSystems.markedIn(member).isEmpty());
          if (find != null) {
            rest.add(find);
          }
        } catch (LinkageError e) {
          if (Markers.isMarked(member)) {
            Unloadable.warn(member.getName(), e);
          }
        }
      }
    }
    return new Contents(rest, Set.of());
  }

  List<Find> finds() {
    return finds;
  }
}
