package dev.furrow;

import java.util.List;

/**
 * The types and prefabs that one world knows. Names in files resolve only here, so a file never
 * causes a class to load. Any thread may read it.
 */
public interface Catalogue {
  /**
   * Returns the classes that were {@linkplain World#register(Class...) registered}, and the
   * components and events that have been used, sorted by name.
   */
  List<Class<?>> types();

  /**
   * Returns the prefabs that were {@linkplain World#register(Prefab) registered}, sorted by name.
   */
  List<Prefab> prefabs();
}
