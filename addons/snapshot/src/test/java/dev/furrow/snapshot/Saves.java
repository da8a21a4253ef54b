package dev.furrow.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.World;
import dev.furrow.storage.Invariants;
import dev.furrow.storage.Storage;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.assertj.core.api.AbstractStringAssert;

/** What the tests of files share. */
final class Saves {
  private Saves() {}

  static World world(Class<?>... types) {
    World world = World.builder().threads(1).seed(1).build();
    world.register(types);
    return world;
  }

  static byte[] bytes(World world) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      Snapshots.save(world, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }

  static void load(World world, byte[] file) {
    load(world, file, Migration.none());
  }

  static void load(World world, byte[] file, Migration migration) {
    try {
      Snapshots.load(world, new ByteArrayInputStream(file), migration);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    checkInvariants(world);
  }

  /** Checks that a file is refused with the world untouched, and returns the message. */
  static AbstractStringAssert<?> refusal(World world, byte[] file, Migration migration) {
    byte[] before = bytes(world);
    try {
      load(world, file, migration);
    } catch (SnapshotException e) {
      assertThat(Arrays.mismatch(bytes(world), before)).as("after: %s", e).isNegative();
      return assertThat(e.getMessage());
    }
    throw new AssertionError("The file was accepted.");
  }

  static void checkInvariants(World world) {
    try {
      Field storage = world.getClass().getDeclaredField("storage");
      storage.setAccessible(true);
      Invariants.check((Storage) storage.get(world));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("The engine's world has changed.", e);
    }
  }

  /** Returns a new JVM's command, whose errors go with its output. */
  static ProcessBuilder java(String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    // The JVM itself would warn that Chronicle Bytes uses Unsafe.
    command.addAll(
        List.of(
            "--sun-misc-unsafe-memory-access=allow",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1"));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command).redirectErrorStream(true);
  }

  static String classPath() {
    return System.getProperty("java.class.path");
  }

  /** Runs a process, checks that it ends well, and returns what it printed. */
  static String outputOf(ProcessBuilder command) throws IOException, InterruptedException {
    Process process = command.start();
    try (BufferedReader lines = process.inputReader()) {
      String output = lines.readAllAsString();
      assertThat(process.waitFor()).as(output).isZero();
      return output.strip();
    } finally {
      process.destroyForcibly();
    }
  }
}
