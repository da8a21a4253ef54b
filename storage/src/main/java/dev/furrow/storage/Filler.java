package dev.furrow.storage;

import dev.furrow.Bundle;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The loop of a bulk spawn, for one bundle class and one class of function. In a loop that two
 * functions shared, C2 would guess which one it has, fail, and compile it again for seconds.
 */
abstract class Filler {
  /** A new loop runs slowly for about this many rows, until it is compiled. */
  private static final int ROWS_WORTH_A_LOOP = 20_000;

  /** Threads may race on it, and at worst make a loop late or twice. */
  private static final class Use {
    long rows;
    volatile @Nullable Filler filler;
  }

  /** A loop holds its bundle class, so it hangs from that, and holds no function class. */
  private static final ClassValue<Map<Class<?>, Use>> BY_BUNDLE =
      new ClassValue<>() {
        @Override
        protected Map<Class<?>, Use> computeValue(Class<?> bundle) {
          return Collections.synchronizedMap(new WeakHashMap<>());
        }
      };

  /**
   * Returns null until a function has given enough rows.
   *
   * @param rows how many it is about to give
   * @param left how many more its call wants
   */
  static @Nullable Filler of(Class<?> bundle, Class<?> function, int rows, int left) {
    Use use = BY_BUNDLE.get(bundle).computeIfAbsent(function, _ -> new Use());
    if (use.filler == null && (use.rows += rows) + left >= ROWS_WORTH_A_LOOP) {
      use.filler = PackerCompiler.newFiller(bundle);
    }
    return use.filler;
  }

  /**
   * Stores {@code source.apply(row + shift)} in each row of a range, and returns the row at which
   * it stopped. It stops early at a value of another class, which it hands to {@code spawn}.
   */
  abstract int fill(
      Store[] stores,
      int chunk,
      int from,
      int to,
      IntFunction<? extends Bundle> source,
      int shift,
      BulkSpawn spawn);
}
