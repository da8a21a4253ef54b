package dev.furrow.app.scene;

import org.jspecify.annotations.Nullable;

/**
 * A value that leaves out a field, or holds a name. Keys come in any order, so what it needs may be
 * further on in the file. Every other value is made as it is read.
 */
interface Pending {
  /**
   * Makes the value, once its names are bound.
   *
   * @param base gives the fields that were left out
   */
  Object complete(@Nullable Object base, Handles handles);

  /** Completes what a binder returned, if it needs that. */
  static @Nullable Object completed(@Nullable Object read, @Nullable Object base, Handles handles) {
    return read instanceof Pending pending ? pending.complete(base, handles) : read;
  }
}
