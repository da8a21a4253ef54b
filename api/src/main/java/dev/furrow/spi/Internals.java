package dev.furrow.spi;

import dev.furrow.Codec;
import dev.furrow.Entities;
import dev.furrow.Filter;
import dev.furrow.Group;
import dev.furrow.Prefab;
import dev.furrow.Query;
import dev.furrow.Rng;
import dev.furrow.Spec;
import dev.furrow.SystemSpec;
import java.lang.reflect.Method;

/** What the engine and add-ons need of the API's classes, and users are not shown. */
public interface Internals {
  /** The one instance. It is a constant, so its calls are inlined. */
  Internals INTERNALS = find();

  /** Returns what was asked of a system. */
  SystemDefinition definitionOf(Spec<?> spec);

  /** Does the reverse. */
  SystemSpec specOf(SystemDefinition definition);

  /** Returns what was asked of a prefab. */
  PrefabDefinition definitionOf(Prefab prefab);

  /** Returns a group's fixed step, or 0. */
  double stepOf(Group group);

  /** Returns what else was asked of it. */
  Placement placementOf(Group group);

  /** Returns the engine's side of a query. */
  Selection selectionOf(Query query);

  /** Does the reverse. */
  Query queryOf(Selection selection);

  /** Returns a codec's functions. */
  Coding<?, ?> codingOf(Codec<?, ?> codec);

  /** Wraps the first handles of an array, which must not change afterwards. */
  Entities listed(long[] bits, int size);

  /** Returns handles whose bits are evenly spaced. */
  Entities spaced(long first, long step, int size);

  /** Returns which stream a generator is. */
  long keyOf(Rng rng);

  /** Returns where in that it is. */
  long positionOf(Rng rng);

  /** Sets those two. */
  void reset(Rng rng, long key, long position);

  /** Java has no access for a module alone, but reflection within one needs no flag. */
  private static Internals find() {
    try {
      Method maker = Filter.class.getDeclaredMethod("internals");
      maker.setAccessible(true);
      return (Internals) maker.invoke(null);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Filter.internals() is missing.", e);
    }
  }
}
