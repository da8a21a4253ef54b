package dev.furrow.query;

import dev.furrow.Chunk;
import dev.furrow.Fn;
import org.jspecify.annotations.Nullable;

/** Calls a function that runs once a tick or once a chunk, which is too seldom to need a loop. */
record PlainCall(Fn function) {
  /**
   * @param chunk if there is one, it takes the place of the first argument
   */
  @SuppressWarnings({"unchecked", "rawtypes", "NullAway"}) // Binding checked the parameters.
  void invoke(@Nullable Chunk chunk, @Nullable Object[] a) throws Exception {
    Object first = chunk != null || a.length == 0 ? chunk : a[0];
    switch (function) {
      case Fn.Visit0 f -> f.accept();
      case Fn.Visit1 f -> f.accept(first);
      case Fn.Visit2 f -> f.accept(first, a[1]);
      case Fn.Visit3 f -> f.accept(first, a[1], a[2]);
      case Fn.Visit4 f -> f.accept(first, a[1], a[2], a[3]);
      case Fn.Visit5 f -> f.accept(first, a[1], a[2], a[3], a[4]);
      case Fn.Visit6 f -> f.accept(first, a[1], a[2], a[3], a[4], a[5]);
      case Fn.Visit7 f -> f.accept(first, a[1], a[2], a[3], a[4], a[5], a[6]);
      default -> ((Fn.Visit8) function).accept(first, a[1], a[2], a[3], a[4], a[5], a[6], a[7]);
    }
  }

  /** Calls a run condition. */
  @SuppressWarnings({"unchecked", "rawtypes", "NullAway"})
  boolean test(@Nullable Object[] a) throws Exception {
    return switch (function) {
      case Fn.Test0 f -> f.test();
      case Fn.Test1 f -> f.test(a[0]);
      default -> ((Fn.Test2) function).test(a[0], a[1]);
    };
  }
}
