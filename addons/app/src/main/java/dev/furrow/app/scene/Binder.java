package dev.furrow.app.scene;

import org.jspecify.annotations.Nullable;

/** Reads the values of one Java type. Any thread may use it. */
interface Binder {
  /** Returns the current value, or a {@link Pending} if it depends on the rest of the file. */
  @Nullable Object read(Tokens in);
}
