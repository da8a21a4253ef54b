package dev.furrow.bench;

import dev.furrow.bench.jmh.Library;
import dev.furrow.bench.jmh.Operation;
import dev.furrow.bench.model.Scene;
import dev.furrow.bench.model.Simulation;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * Bytes in use, measured from outside any library.
 *
 * @param heap the sizes of all live objects, after a full collection
 * @param offHeap Native Memory Tracking's category "Other", where arenas, direct buffers and {@code
 *     Unsafe} allocate. The rest is the JVM's own, and moves by megabytes as it compiles.
 */
record Footprint(long heap, long offHeap) {
  private static final Pattern LIVE = Pattern.compile("(?m)^Total\\s+\\d+\\s+(\\d+)");
  private static final Pattern OTHER = Pattern.compile("Other \\(reserved=\\d+, committed=(\\d+)");
  private static final Pattern ANSWER = Pattern.compile("heap=(-?\\d+) offHeap=(-?\\d+)");

  /** Returns how much a new JVM grows for one world of the iterate scene, after its first tick. */
  static Footprint measureInFork(Library side, int size) throws IOException {
    List<String> flags = new ArrayList<>(Operation.jvmFlags());
    flags.add("-XX:NativeMemoryTracking=summary");
    List<String> args = List.of(side.name(), Integer.toString(size));
    StringBuilder output = new StringBuilder();
    ChildJvm.run(flags, Footprint.class, args, line -> output.append(line).append('\n'));
    Matcher answer = find(ANSWER, output.toString());
    return new Footprint(Long.parseLong(answer.group(1)), Long.parseLong(answer.group(2)));
  }

  /** Takes a side and a size. */
  static void main(String[] args) throws JMException {
    Library side = Library.valueOf(args[0]);
    int size = Integer.parseInt(args[1]);
    // The first world loads the classes. It stays open, or the second could reuse memory that a
    // library had cached on closing it.
    try (Simulation first = side.simulation(Scene.ITERATE, size)) {
      first.warmUp();
      first.tick();
      // The first reading loads the classes that take readings.
      now();
      Footprint before = now();
      try (Simulation second = side.simulation(Scene.ITERATE, size)) {
        second.tick();
        Footprint after = now();
        System.out.println(
            "heap=" + (after.heap - before.heap) + " offHeap=" + (after.offHeap - before.offHeap));
      }
    }
  }

  private static Footprint now() throws JMException {
    long heap = Long.parseLong(find(LIVE, diagnose("gcClassHistogram")).group(1));
    String tracked = diagnose("vmNativeMemory", "summary", "scale=b");
    if (!tracked.contains("Total:")) {
      throw new IllegalStateException("Native Memory Tracking gave no summary: " + tracked);
    }
    // The summary leaves out a category that is empty.
    Matcher other = OTHER.matcher(tracked);
    return new Footprint(heap, other.find() ? Long.parseLong(other.group(1)) : 0);
  }

  private static String diagnose(String command, String... options) throws JMException {
    return (String)
        ManagementFactory.getPlatformMBeanServer()
            .invoke(
                new ObjectName("com.sun.management:type=DiagnosticCommand"),
                command,
                new Object[] {options},
                new String[] {String[].class.getName()});
  }

  private static Matcher find(Pattern pattern, String text) {
    Matcher matcher = pattern.matcher(text);
    if (!matcher.find()) {
      throw new IllegalStateException("Expected " + pattern + " in: " + text);
    }
    return matcher;
  }
}
