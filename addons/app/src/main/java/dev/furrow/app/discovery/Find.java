package dev.furrow.app.discovery;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A class that has something to register or to schedule.
 *
 * @param scopes the class, and then each that encloses it, outwards
 */
record Find(
    Class<?> type,
    List<Class<?>> scopes,
    boolean isData,
    boolean isEntityType,
    boolean hasSystems) {

  /**
   * Judges a class, and returns null if it has nothing.
   *
   * @throws LinkageError if it has something, but a class that encloses it cannot be loaded
   */
  static @Nullable Find of(Class<?> type, boolean hasSystems) {
    boolean isData = Markers.isData(type) && !Markers.isOpenGeneric(type);
    boolean isEntityType = Markers.isEntityType(type) && !Markers.isOpenGeneric(type);
    if (!isData && !isEntityType && !hasSystems) {
      return null;
    }
    List<Class<?>> scopes = new ArrayList<>();
    for (Class<?> scope = type; scope != null; scope = scope.getEnclosingClass()) {
      scopes.add(scope);
    }
    return new Find(type, List.copyOf(scopes), isData, isEntityType, hasSystems);
  }

  /** Returns the innermost feature class that this is, or is nested in. */
  @Nullable Class<?> enclosingFeature(Class<?> base) {
    for (Class<?> scope : scopes) {
      if (!scope.equals(base) && base.isAssignableFrom(scope)) {
        return scope;
      }
    }
    return null;
  }
}
