package dev.furrow.app.discovery;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.constantpool.ClassEntry;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Classes that cannot be loaded, most often because an optional dependency is absent. */
final class Unloadable {
  private static final Set<String> MARKERS =
      Set.of("dev/furrow/Component", "dev/furrow/app/Event", "dev/furrow/app/EntityType");

  private Unloadable() {}

  /** Returns whether the files of a class and of the supertypes that are present show a marker. */
  static boolean isMarked(String name, ClassLoader loader) {
    return reachesMarker(name.replace('.', '/'), loader, new HashSet<>());
  }

  static String describe(String name, LinkageError error) {
    return "%s is marked, but cannot be loaded: %s. Add the dependency that it lacks."
        .formatted(name, error);
  }

  /** It is not an error, since the class may belong to a feature that is disabled. */
  static void warn(String name, LinkageError error) {
    System.getLogger("dev.furrow.app")
        .log(System.Logger.Level.WARNING, describe(name, error) + " Until then it is left out.");
  }

  private static boolean reachesMarker(String path, ClassLoader loader, Set<String> seen) {
    if (MARKERS.contains(path)) {
      return true;
    }
    if (path.startsWith("java/") || !seen.add(path)) {
      return false;
    }
    try (InputStream file = loader.getResourceAsStream(path + ".class")) {
      if (file == null) {
        return false;
      }
      ClassModel model = ClassFile.of().parse(file.readAllBytes());
      List<ClassEntry> supertypes = new ArrayList<>(model.interfaces());
      model.superclass().ifPresent(supertypes::add);
      return supertypes.stream()
          .anyMatch(above -> reachesMarker(above.asInternalName(), loader, seen));
    } catch (IOException | IllegalArgumentException _) {
      // A damaged file shows no marker.
      return false;
    }
  }
}
