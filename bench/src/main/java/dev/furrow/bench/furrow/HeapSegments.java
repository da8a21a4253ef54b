package dev.furrow.bench.furrow;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * Uses heap segments, as any other library in an application might. That pollutes the JDK's shared
 * type profiles, which can make unguarded off-heap loops twenty times slower. Furrow is measured in
 * such a JVM.
 */
public final class HeapSegments {
  private static final boolean HAS_VECTORS =
      ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();
  private static final int FLOATS = 1024;

  /** Enough calls for the JIT to profile both kinds of access. */
  private static final int PASSES = 300;

  private HeapSegments() {}

  /** Reads and writes heap segments of two classes, by element and, with the module, by vector. */
  public static void use() {
    count(MemorySegment.ofArray(new float[FLOATS]));
    count(MemorySegment.ofArray(new byte[FLOATS * Float.BYTES]));
  }

  private static void count(MemorySegment segment) {
    ValueLayout.OfFloat element = ValueLayout.JAVA_FLOAT_UNALIGNED;
    for (int pass = 0; pass < PASSES; pass++) {
      for (long at = 0; at < segment.byteSize(); at += Float.BYTES) {
        segment.set(element, at, segment.get(element, at) + 1);
      }
      if (HAS_VECTORS) {
        Vectors.addOne(segment);
      }
    }
    float counted = segment.get(element, 0);
    int expected = HAS_VECTORS ? 2 * PASSES : PASSES;
    if (counted != expected) {
      throw new IllegalStateException("A heap segment counted " + counted + ", not " + expected);
    }
  }

  /** Apart, so that a JVM without the Vector module never loads it. */
  private static final class Vectors {
    private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;

    static void addOne(MemorySegment segment) {
      ByteOrder order = ByteOrder.nativeOrder();
      for (long at = 0; at < segment.byteSize(); at += SPECIES.vectorByteSize()) {
        FloatVector.fromMemorySegment(SPECIES, segment, at, order)
            .add(1)
            .intoMemorySegment(segment, at, order);
      }
    }
  }
}
