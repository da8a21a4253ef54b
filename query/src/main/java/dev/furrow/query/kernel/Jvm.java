package dev.furrow.query.kernel;

import java.lang.management.ManagementFactory;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the JVM was started with. Each fact is found on first need, as some are slow to find. */
final class Jvm {
  static final String VECTOR_MODULE = "jdk.incubator.vector";

  static final int WIDEST = 512;

  /** Off, vector loops are used from the first row, however slow they still are. For tests. */
  static final boolean WARMS_UP = !"false".equals(System.getProperty("dev.furrow.warmup"));

  /** Off, every function is called on each row, as under a debugger. For comparing speeds. */
  static final boolean COMPILES = !"false".equals(System.getProperty("dev.furrow.compile"));

  private Jvm() {}

  /** Returns whether the Vector API is there; the first time that it is not, says so. */
  static boolean hasVectors() {
    return VectorModule.PRESENT;
  }

  /** Returns why a world with this setting uses no vector loop, or null if it does. */
  static @Nullable String whyNoVectors(boolean simd) {
    if (!COMPILES) {
      return "Java was started with -Ddev.furrow.compile=false";
    } else if (isDebugged()) {
      return "a debugger can attach, so the method is called for its breakpoints";
    } else if (!simd) {
      return "the world was built with simd(false)";
    }
    return hasVectors() ? null : "Java was started without " + VECTOR_MODULE;
  }

  /** Returns the width of a vector, or with no Vector API, the widest. */
  static int vectorBits() {
    return VectorShape.BITS;
  }

  private static int findVectorBits() {
    if (ModuleLayer.boot().findModule(VECTOR_MODULE).isEmpty()) {
      return WIDEST;
    }
    try {
      Class<?> shape = Class.forName(VECTOR_MODULE + ".VectorShape");
      Object preferred = shape.getMethod("preferredShape").invoke(null);
      int bits = (int) shape.getMethod("vectorBitSize").invoke(preferred);
      return Math.clamp(Integer.highestOneBit(bits), 128, WIDEST);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This JDK's Vector API is not that of JDK 25.", e);
    }
  }

  /**
   * Initialises every class of vector and mask. The JIT counts on those that it has not met, so
   * meeting one later would send every warm loop back to the interpreter.
   */
  static void meetAllVectors() {
    var _ = AllVectors.MET;
  }

  static boolean isDebugged() {
    return Debugger.PRESENT;
  }

  private static final class VectorShape {
    static final int BITS = findVectorBits();
  }

  private static final class AllVectors {
    static final boolean MET = meet();

    private static boolean meet() {
      try {
        Class<?> shapes = Class.forName(VECTOR_MODULE + ".VectorShape");
        Class<?> species = Class.forName(VECTOR_MODULE + ".VectorSpecies");
        for (Class<?> lane :
            List.of(byte.class, short.class, int.class, long.class, float.class, double.class)) {
          for (Object shape : shapes.getEnumConstants()) {
            Object each = species.getMethod("of", Class.class, shapes).invoke(null, lane, shape);
            species.getMethod("zero").invoke(each);
            species.getMethod("maskAll", boolean.class).invoke(each, true);
          }
        }
        return true;
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("This JDK's Vector API is not that of JDK 25.", e);
      }
    }
  }

  private static final class VectorModule {
    static final boolean PRESENT = find();

    private static boolean find() {
      var module = ModuleLayer.boot().findModule(VECTOR_MODULE);
      module.ifPresentOrElse(
          Jvm.class.getModule()::addReads,
          () ->
              System.getLogger("dev.furrow")
                  .log(
                      System.Logger.Level.INFO,
                      "SIMD is off, so loops are scalar; results are the same. To turn it on, start"
                          + " Java with --add-modules "
                          + VECTOR_MODULE));
      return module.isPresent();
    }
  }

  private static final class Debugger {
    static final boolean PRESENT =
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
            .anyMatch(flag -> flag.startsWith("-agentlib:jdwp") || flag.startsWith("-Xrunjdwp"));
  }
}
