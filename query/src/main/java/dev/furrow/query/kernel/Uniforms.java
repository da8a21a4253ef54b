package dev.furrow.query.kernel;

import org.jspecify.annotations.Nullable;

/** The values that a {@link Prelude} works out for its loops. Each is in one of the arrays. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Uniforms(long[] words, @Nullable Object[] objects) {
  Uniforms(int count) {
    this(new long[count], new Object[count]);
  }
}
