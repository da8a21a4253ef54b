package dev.furrow.bench.soak;

import static java.util.stream.Collectors.joining;

import com.sun.management.UnixOperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.ObjectName;

/** A measure of the process that must not grow. Its allowance is what the JVM alone may add. */
enum Gauge {
  HEAP("heap KiB", 1024),
  /** The category of native memory that arenas and direct buffers are in. */
  OFF_HEAP("off-heap KiB", 4096),
  /** All that the JVM tracks outside the heap, with the JIT's code. */
  NATIVE("native KiB", 16_384),
  RESIDENT("resident KiB", 24_576),
  METASPACE("metaspace KiB", 1024),
  CLASSES("classes", 50),
  THREADS("threads", 2),
  FILES("open files", 2);

  private static final Path STATUS = Path.of("/proc/self/status");

  final String label;
  final long allowance;

  Gauge(String label, long allowance) {
    this.label = label;
    this.allowance = allowance;
  }

  /** Collects garbage, and reads every gauge that this system has. */
  static Map<Gauge, Long> readAll() throws IOException, JMException, InterruptedException {
    System.gc();
    Thread.sleep(50); // Cleaners run after one collection, and what they held goes in the next.
    System.gc();
    Map<Gauge, Long> sample = new EnumMap<>(Gauge.class);
    sample.put(HEAP, ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1024);
    String tracked = diagnose("vmNativeMemory", "summary");
    sample.put(OFF_HEAP, number(tracked, "Other \\(.*?committed="));
    sample.put(
        NATIVE,
        number(tracked, "Total: .*?committed=") - number(tracked, "Java Heap \\(.*?committed="));
    if (Files.exists(STATUS)) {
      var _ = diagnose("systemTrimNativeHeap"); // The C library keeps what the JIT has freed.
      sample.put(RESIDENT, number(Files.readString(STATUS), "VmRSS:\\s*"));
    }
    ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getName().equals("Metaspace"))
        .forEach(pool -> sample.put(METASPACE, pool.getUsage().getUsed() / 1024));
    sample.put(CLASSES, (long) ManagementFactory.getClassLoadingMXBean().getLoadedClassCount());
    sample.put(THREADS, (long) ManagementFactory.getThreadMXBean().getThreadCount());
    if (ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix) {
      sample.put(FILES, unix.getOpenFileDescriptorCount());
    }
    return sample;
  }

  static String header() {
    return Stream.of(values()).map(gauge -> gauge.cell(gauge.label)).collect(joining());
  }

  static String row(Map<Gauge, Long> sample) {
    return Stream.of(values())
        .map(gauge -> gauge.cell(sample.containsKey(gauge) ? "" + sample.get(gauge) : "-"))
        .collect(joining());
  }

  private String cell(String text) {
    return " ".repeat(Math.max(1, label.length() + 2 - text.length())) + text;
  }

  private static String diagnose(String command, String... options) throws JMException {
    ObjectName commands = new ObjectName("com.sun.management:type=DiagnosticCommand");
    Object[] arguments = options.length == 0 ? new Object[0] : new Object[] {options};
    String[] types = options.length == 0 ? options : new String[] {String[].class.getName()};
    return String.valueOf(
        ManagementFactory.getPlatformMBeanServer().invoke(commands, command, arguments, types));
  }

  private static long number(String report, String before) {
    Matcher found = Pattern.compile(before + "(\\d+)").matcher(report);
    if (!found.find()) {
      throw new IllegalStateException(
          "The JVM's report has no '" + before + "'. Run the soak on HotSpot:\n" + report);
    }
    return Long.parseLong(found.group(1));
  }
}
