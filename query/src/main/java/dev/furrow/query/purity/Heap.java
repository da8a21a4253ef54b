package dev.furrow.query.purity;

import dev.furrow.query.bytecode.MethodRef;
import dev.furrow.query.bytecode.Obstacle;
import dev.furrow.query.purity.Origin.Made;
import dev.furrow.query.purity.Origin.Shared;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The objects that a function makes, and all that it may have stored in them. */
class Heap {
  private final Map<Object, Made> made = new HashMap<>();
  private boolean grew;

  /** Returns whether anything new was stored since the last call, so that reads may be stale. */
  boolean grewSinceAsked() {
    boolean answer = grew;
    grew = false;
    return answer;
  }

  /** Returns the object made at a site, which is anything that tells it from other sites. */
  Set<Origin> make(Object site, Class<?> type, @Nullable MethodRef lambda) {
    return Set.of(made.computeIfAbsent(site, _ -> new Made(type, lambda)));
  }

  Set<Origin> read(Set<Origin> objects, String field, Class<?> declared) {
    Set<Origin> value = Origin.NONE;
    for (Origin object : objects) {
      value =
          Origin.union(value, object instanceof Made m ? m.field(field) : Origin.shared(declared));
    }
    return value;
  }

  /** Throws if a field may not be read. */
  void checkRead(Set<Origin> objects, Class<?> owner, String field) {}

  /** Notes an operand of {@code ==}. */
  void compare(Set<Origin> value) {}

  void writeStatic(Set<Origin> value, String effect) {
    throw new Obstacle(effect);
  }

  Set<Origin> elements(Set<Origin> arrays) {
    Set<Origin> value = Origin.NONE;
    for (Origin array : arrays) {
      Class<?> element =
          array instanceof Shared(Class<?> type, _) && type.isArray()
              ? type.componentType()
              : Object.class;
      value = Origin.union(value, read(Set.of(array), Made.ELEMENTS, element));
    }
    return value;
  }

  /**
   * @param effect what to report if the object may be one that the function did not make
   */
  void write(Set<Origin> objects, String field, Set<Origin> value, String effect) {
    for (Origin object : objects) {
      if (object instanceof Origin.Own) {
        continue;
      }
      if (!(object instanceof Made target)) {
        throw new Obstacle(effect);
      }
      if (!target.field(field).containsAll(value)) {
        target.fields.put(field, Origin.union(target.field(field), value));
        grew = true;
      }
    }
  }
}
