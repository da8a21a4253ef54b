package dev.furrow.spark;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.apache.spark.launcher.JavaModuleOptions;

/** A master and a worker in JVMs of their own, on loopback. Furrow is not on their class path. */
final class Cluster implements AutoCloseable {
  private static final String HOST = "127.0.0.1";
  private static final Pattern FURROWS_JARS =
      Pattern.compile(
          "(furrow|fastcsv|fastdoubleparser|xchart|progressbar|arrow-format|flatbuffers|eclipse-collections).*");

  private final Path home;
  private final List<String> furrow = new ArrayList<>();
  private final List<Process> processes = new ArrayList<>();
  private final int port;

  Cluster(Path home) throws IOException {
    this.home = home;
    Path jars = Files.createDirectories(home.resolve("jars"));
    Files.createFile(home.resolve("RELEASE"));
    for (String entry :
        new Scanner(System.getProperty("java.class.path"))
            .useDelimiter(File.pathSeparator)
            .tokens()
            .toList()) {
      Path path = Path.of(entry);
      if (Files.isDirectory(path)) {
        String jar = home.resolve("part" + furrow.size() + ".jar").toString();
        ToolProvider.findFirst("jar")
            .orElseThrow()
            .run(System.out, System.err, "cfM", jar, "-C", entry, ".");
        furrow.add(jar);
      } else if (FURROWS_JARS.matcher(path.getFileName().toString()).matches()) {
        furrow.add(entry);
      } else {
        Files.createSymbolicLink(jars.resolve(path.getFileName()), path);
      }
    }
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
  }

  void start() throws IOException, InterruptedException {
    start("master", "master.Master", "--host", HOST, "--port", "" + port, "--webui-port", "0");
    await("the master", () -> log("master").contains("ALIVE"));
    start(
        "worker",
        "worker.Worker",
        "--host",
        HOST,
        "--cores",
        "2",
        "--memory",
        "2g",
        "--webui-port",
        "0",
        url());
  }

  /** Does what the manual's line does. The first jar is that of the tests. */
  Process submit(Class<?> main, String... args) throws IOException {
    List<String> line =
        new ArrayList<>(
            List.of(
                "--master",
                url(),
                "--conf",
                "spark.executor.extraJavaOptions=--add-modules=jdk.incubator.vector -XX:-OmitStackTraceInFastThrow",
                "--conf",
                "spark.executor.cores=1",
                "--conf",
                "spark.ui.enabled=false",
                "--jars",
                String.join(",", furrow.subList(1, furrow.size())),
                "--class",
                main.getName(),
                furrow.getFirst()));
    line.addAll(List.of(args));
    return start("driver", "SparkSubmit", line.toArray(String[]::new));
  }

  /** Returns one of the JVMs that this cluster started. */
  ProcessHandle executor(long id) {
    return processes.stream()
        .flatMap(Process::descendants)
        .filter(each -> each.pid() == id)
        .findAny()
        .orElseThrow();
  }

  void await(String what, BooleanSupplier isDone) throws InterruptedException {
    for (int waits = 0; !isDone.getAsBoolean(); waits++) {
      if (waits == 1_800 || !processes.getLast().isAlive()) {
        throw new AssertionError(
            "No sign of %s:%n%s%s%s".formatted(what, log("master"), log("worker"), log("driver")));
      }
      Thread.sleep(100);
    }
  }

  String log(String name) {
    try {
      return Files.exists(home.resolve(name)) ? Files.readString(home.resolve(name)) : "";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    List<ProcessHandle> all =
        processes.stream()
            .flatMap(each -> Stream.concat(Stream.of(each.toHandle()), each.descendants()))
            .toList();
    all.forEach(ProcessHandle::destroyForcibly);
    processes.forEach(each -> each.onExit().join());
  }

  private String url() {
    return "spark://" + HOST + ":" + port;
  }

  private Process start(String name, String main, String... args) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(JavaModuleOptions.defaultModuleOptionArray()));
    command.addAll(
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-Dspark.master.rest.enabled=false",
            "-cp",
            home + "/jars/*"));
    command.add("org.apache.spark.deploy." + main);
    command.addAll(List.of(args));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(home.toFile())
            .redirectErrorStream(true)
            .redirectOutput(home.resolve(name).toFile());
    builder
        .environment()
        .putAll(
            Map.of(
                "JAVA_HOME",
                System.getProperty("java.home"),
                "SPARK_HOME",
                home.toString(),
                "SPARK_LOCAL_DIRS",
                home.resolve("scratch").toString(),
                "SPARK_LOCAL_IP",
                HOST,
                "SPARK_LOCAL_HOSTNAME",
                HOST,
                "SPARK_SCALA_VERSION",
                "2.13"));
    processes.add(builder.start());
    return processes.getLast();
  }
}
