package dev.furrow.app.discovery;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.classgraph.ClassGraph;
import io.github.classgraph.Resource;
import io.github.classgraph.ScanResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Lists the class files in packages. It is the one use of the scanner, and loads no class. */
final class ClassFiles {
  private static final String SUFFIX = ".class";
  private static final String AUTO_SCHEDULE = "Ldev/furrow/app/AutoSchedule;";

  /** A class's name, and whether its file mentions the annotation for systems. */
  record Entry(String name, boolean hasSystems) {}

  private ClassFiles() {}

  /** Lists the packages of some classes, without sub-packages, by package name. */
  static Map<String, List<Entry>> beside(Collection<Class<?>> anchors) {
    Set<String> packages = new LinkedHashSet<>();
    Set<ClassLoader> loaders = new LinkedHashSet<>();
    Set<ModuleLayer> layers = new LinkedHashSet<>();
    Set<String> modules = new LinkedHashSet<>();
    for (Class<?> anchor : anchors) {
      packages.add(anchor.getPackageName());
      Module module = anchor.getModule();
      if (module.getLayer() != null) {
        // A module's package is never split, so nothing else needs to be opened for it.
        layers.add(module.getLayer());
        modules.add(module.getName());
      } else {
        loaders.add(loaderOf(anchor));
      }
    }
    ClassGraph graph = new ClassGraph().acceptPackagesNonRecursive(packages.toArray(new String[0]));
    if (!loaders.isEmpty()) {
      graph
          .enableClassLoaders(loaders.toArray(new ClassLoader[0]))
          .filterClasspathElements(new JarFilter(packages));
    }
    if (!layers.isEmpty()) {
      graph
          .enableNonSystemModules()
          .enableModuleLayers(layers.toArray(new ModuleLayer[0]))
          .acceptModules(modules.toArray(new String[0]));
    }
    return scan(graph);
  }

  /** Lists a package and its sub-packages wherever a class could find them, by package name. */
  static Map<String, List<Entry>> under(String packageName, Class<?> seenFrom) {
    ModuleLayer layer = seenFrom.getModule().getLayer();
    return scan(
        new ClassGraph()
            .acceptPackages(packageName)
            .enableClassLoaders(loaderOf(seenFrom))
            .enableNonSystemModules()
            .enableModuleLayers(layer == null ? ModuleLayer.boot() : layer));
  }

  static ClassLoader loaderOf(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null ? ClassLoader.getSystemClassLoader() : loader;
  }

  private static Map<String, List<Entry>> scan(ClassGraph graph) {
    Map<String, List<Entry>> packages = new HashMap<>();
    // With one task, the scanner stays on the calling thread.
    try (ScanResult result = graph.scan(1)) {
      for (Resource file : result.getAllResources()) {
        String path = file.getPath();
        // No class has a hyphen in its name; package-info, module-info and META-INF do.
        if (path.endsWith(SUFFIX) && path.indexOf('-') < 0) {
          String name = path.substring(0, path.length() - SUFFIX.length()).replace('/', '.');
          String packageName = name.substring(0, Math.max(0, name.lastIndexOf('.')));
          packages
              .computeIfAbsent(packageName, _ -> new ArrayList<>())
              .add(new Entry(name, mentionsAutoSchedule(file)));
        }
      }
    }
    return packages;
  }

  /** Asking reflection would link every class, and load each type that its members name. */
  private static boolean mentionsAutoSchedule(Resource file) {
    try {
      return new String(file.load(), ISO_8859_1).contains(AUTO_SCHEDULE);
    } catch (IOException e) {
      throw new UncheckedIOException(
          "Furrow cannot read " + file.getURI() + ". Build it again, or remove it.", e);
    }
  }
}
