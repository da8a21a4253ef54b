package dev.furrow.storage.code;

import dev.furrow.archetype.Layout;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Checks that generated code calls. Each is small enough for the JIT to inline everywhere. */
public final class Support {
  private static final Class<?> NATIVE = MemorySegment.NULL.getClass();

  static {
    // The first heap segment in a JVM throws away all code compiled for segments, and the Vector
    // API
    // makes some while it warms up. So they are met before there is any such code.
    var _ = List.of(MemorySegment.ofArray(new byte[0]), MemorySegment.ofArray(new int[0]));
  }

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

  public static boolean differ(int a, int b) {
    return a != b;
  }

  public static boolean differ(long a, long b) {
    return a != b;
  }

  public static boolean differ(float a, float b) {
    return Float.floatToIntBits(a) != Float.floatToIntBits(b);
  }

  public static boolean differ(double a, double b) {
    return Double.doubleToLongBits(a) != Double.doubleToLongBits(b);
  }

  public static boolean differ(@Nullable Object a, @Nullable Object b) {
    return !Objects.equals(a, b);
  }

  /** Refuses a null that would have to be stored. */
  public static Object present(@Nullable Object value, String path) {
    if (value == null) {
      throw Layout.missing(path);
    }
    return value;
  }
}
