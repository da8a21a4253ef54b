package dev.furrow.query.bytecode;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.management.ManagementFactory;
import java.net.URISyntaxException;
import java.security.CodeSource;

/** Reads the file that a class was loaded from. The JVM does not give its bytes back. */
final class ClassFiles {
  private static final long JVM_START = ManagementFactory.getRuntimeMXBean().getStartTime();

  private ClassFiles() {}

  static ClassModel read(Class<?> type) {
    String path = type.getName().replace('.', '/') + ".class";
    try (InputStream in = type.getResourceAsStream("/" + path)) {
      if (in == null) {
        throw new Obstacle("the class loader of " + type.getName() + " gives no class file");
      }
      byte[] bytes = in.readAllBytes();
      if (wasRebuilt(type, path)) {
        throw new Obstacle(
            type.getName() + " was compiled again after the program started; restart it");
      }
      return ClassFile.of().parse(bytes);
    } catch (IOException | URISyntaxException | IllegalArgumentException e) {
      throw new Obstacle("the class file of " + type.getName() + " cannot be read: " + e);
    }
  }

  /**
   * An IDE writes class files under a running program. Other loaders than the class path's are
   * often made for files that are newer than the JVM, so their times say nothing.
   */
  private static boolean wasRebuilt(Class<?> type, String path) throws URISyntaxException {
    CodeSource source = type.getProtectionDomain().getCodeSource();
    if (!ClassLoader.getSystemClassLoader().equals(type.getClassLoader())
        || source == null
        || source.getLocation() == null
        || !source.getLocation().getProtocol().equals("file")) {
      return false;
    }
    File root = new File(source.getLocation().toURI());
    long written = (root.isDirectory() ? new File(root, path) : root).lastModified();
    // A time in the future is another machine's clock.
    return written > JVM_START && written <= System.currentTimeMillis();
  }
}
