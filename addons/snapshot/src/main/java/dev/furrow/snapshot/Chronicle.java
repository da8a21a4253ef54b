package dev.furrow.snapshot;

import java.util.List;
import java.util.Map;
import net.openhft.chronicle.bytes.Bytes;
import net.openhft.chronicle.core.shutdown.PriorityHook;

/**
 * The one way in to Chronicle Bytes, whose first use is slow. Snapshots in memory never come here.
 */
final class Chronicle {
  /**
   * What it reads as it starts. These keep it quiet, and from taking settings out of the working
   * folder.
   */
  private static final Map<String, String> SETTINGS =
      Map.of(
          "slf4j.internal.verbosity", "ERROR",
          "chronicle.announcer.disable", "true",
          "chronicle.analytics.disable", "true",
          "system.properties", "furrow-has-no-such-file");

  static {
    List<String> unset =
        SETTINGS.keySet().stream().filter(name -> System.getProperty(name) == null).toList();
    unset.forEach(name -> System.setProperty(name, SETTINGS.get(name)));
    try {
      allowStartAtExit();
      var _ = Bytes.wrapForWrite(new byte[Long.BYTES]).writeLong(0);
    } finally {
      unset.forEach(System::clearProperty);
    }
  }

  private Chronicle() {}

  /**
   * It tries once to add a shutdown hook, which the JVM refuses while it exits. Left to itself, it
   * would try in a class's initialiser, and a program could not save after Ctrl-C.
   */
  private static void allowStartAtExit() {
    try {
      var _ = PriorityHook.add(0, () -> {});
    } catch (IllegalStateException _) {
      // Its hook frees only native memory, and the buffers here are arrays.
    }
  }

  static Bytes<byte[]> forWriting(byte[] buffer) {
    return Bytes.wrapForWrite(buffer);
  }

  static Bytes<byte[]> forReading(byte[] buffer) {
    return Bytes.wrapForRead(buffer);
  }
}
