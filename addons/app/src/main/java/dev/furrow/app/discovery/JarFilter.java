package dev.furrow.app.discovery;

import java.io.File;
import java.io.IOException;
import java.util.Collection;
import java.util.Enumeration;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/**
 * Keeps the scanner out of jars that surely lack some packages. The JDK shares its index of a jar
 * with the class loader, and its code is already warm, so this halves a scan of many jars.
 */
final class JarFilter implements Predicate<String> {
  private static final String VERSIONS = "META-INF/versions/";

  private final Set<String> folders = new HashSet<>();

  JarFilter(Collection<String> packages) {
    for (String name : packages) {
      folders.add(name.replace('.', '/'));
    }
  }

  /** Returns whether an element of the class path is worth scanning. In doubt, it is. */
  @Override
  public boolean test(String element) {
    if (!element.endsWith(".jar")) {
      return true;
    }
    try (JarFile jar = new JarFile(new File(element), false)) {
      for (Enumeration<JarEntry> entries = jar.entries(); entries.hasMoreElements(); ) {
        if (mayMatter(entries.nextElement().getName())) {
          return true;
        }
      }
      Manifest manifest = jar.getManifest();
      return manifest != null
          && manifest.getMainAttributes().containsKey(Attributes.Name.CLASS_PATH);
    } catch (IOException _) {
      // The scanner can read more than the JDK can, such as a jar within a jar.
      return true;
    }
  }

  private boolean mayMatter(String path) {
    if (!path.endsWith(".class")) {
      return path.endsWith(".jar");
    }
    int start = path.startsWith(VERSIONS) ? path.indexOf('/', VERSIONS.length()) + 1 : 0;
    return folders.contains(path.substring(start, Math.max(start, path.lastIndexOf('/'))))
        || path.startsWith("BOOT-INF/")
        || path.startsWith("WEB-INF/");
  }
}
