package dev.furrow.app.discovery;

import static java.util.Objects.requireNonNull;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what lies beside each feature class. Only that class holds it strongly, so it goes with
 * the class's loader. Any thread may call; two that race both scan, and get equal results.
 */
final class ContentsCache {
  private static final class Slot {
    volatile @Nullable List<Contents> contents;
  }

  private static final ClassValue<Slot> SLOTS =
      new ClassValue<>() {
        @Override
        protected Slot computeValue(Class<?> type) {
          return new Slot();
        }
      };

  /** Spares a scan for a new feature in a known package. Each loader has its own Package. */
  private static final Map<Package, WeakReference<Contents>> PACKAGES =
      Collections.synchronizedMap(new WeakHashMap<>());

  private ContentsCache() {}

  /** Returns the contents of each class's package and nest, after at most one scan. */
  static Map<Class<?>, List<Contents>> beside(Collection<Class<?>> anchors) {
    Map<Class<?>, List<Contents>> found = new HashMap<>();
    List<Class<?>> unknown = new ArrayList<>();
    for (Class<?> anchor : anchors) {
      List<Contents> known = SLOTS.get(anchor).contents;
      if (known == null) {
        unknown.add(anchor);
      } else {
        found.put(anchor, known);
      }
    }
    Map<Package, Contents> packages = packagesOf(unknown);
    Map<Class<?>, Contents> nests = new HashMap<>();
    for (Class<?> anchor : unknown) {
      Contents inPackage = requireNonNull(packages.get(anchor.getPackage()));
      Contents inNest = nests.computeIfAbsent(anchor.getNestHost(), inPackage::restOfNest);
      List<Contents> both = List.of(inPackage, inNest);
      SLOTS.get(anchor).contents = both;
      found.put(anchor, both);
    }
    return found;
  }

  private static Map<Package, Contents> packagesOf(List<Class<?>> anchors) {
    Map<Package, Contents> packages = new HashMap<>();
    Map<Package, Class<?>> unscanned = new LinkedHashMap<>();
    for (Class<?> anchor : anchors) {
      WeakReference<Contents> reference = PACKAGES.get(anchor.getPackage());
      Contents known = reference == null ? null : reference.get();
      if (known == null) {
        unscanned.putIfAbsent(anchor.getPackage(), anchor);
      } else {
        packages.put(anchor.getPackage(), known);
      }
    }
    if (!unscanned.isEmpty()) {
      Map<String, List<ClassFiles.Entry>> files = ClassFiles.beside(unscanned.values());
      for (Class<?> anchor : unscanned.values()) {
        Contents contents =
            Contents.ofPackage(
                files.getOrDefault(anchor.getPackageName(), List.of()),
                ClassFiles.loaderOf(anchor));
        PACKAGES.put(anchor.getPackage(), new WeakReference<>(contents));
        packages.put(anchor.getPackage(), contents);
      }
    }
    return packages;
  }
}
