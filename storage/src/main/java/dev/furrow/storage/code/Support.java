package dev.furrow.storage.code;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Checks that generated code calls. Each is small enough for the JIT to inline everywhere. */
public final class Support {
  private static final Class<?> NATIVE = MemorySegment.NULL.getClass();

  private Support() {}

  /**
   * Tells the JIT a segment's exact class. Without that, any use of a heap segment in the same JVM
   * puts barriers around every access, which makes loops 20 times slower.
   */
  public static MemorySegment offHeap(MemorySegment segment) {
    if (segment.getClass() != NATIVE) {
      throw new AssertionError();
    }
    return segment;
  }

  /** Refuses a null that would have to be stored. */
  public static Object present(@Nullable Object value, String path) {
    if (value == null) {
      throw missing(path);
    }
    return value;
  }

  private static NullPointerException missing(String path) {
    return new NullPointerException(
        path + " is null, which cannot be stored. Give it a value; for no entity, Entity.NONE.");
  }
}
