package dev.furrow.world;

import dev.furrow.Component;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;

/** Compiles source at run time, for tests that need many classes or loaders of their own. */
final class RecordClasses {
  private RecordClasses() {}

  /** Compiles the class {@code Generated} into a folder. */
  static void compile(Path folder, String members) throws IOException {
    Path source = folder.resolve("Generated.java");
    Files.writeString(source, "import dev.furrow.*;\npublic class Generated {\n" + members + "}\n");
    String classPath = System.getProperty("java.class.path");
    if (ToolProvider.getSystemJavaCompiler()
            .run(null, null, null, "-cp", classPath, source.toString())
        != 0) {
      throw new AssertionError("Generated.java does not compile.");
    }
  }

  static URLClassLoader load(Path folder) throws IOException {
    return new URLClassLoader(new URL[] {folder.toUri().toURL()}, Component.class.getClassLoader());
  }

  /** Returns an instance of a record that has one int. */
  static Component instance(ClassLoader loader, String name, int value)
      throws ReflectiveOperationException {
    return (Component)
        loader.loadClass("Generated$" + name).getConstructor(int.class).newInstance(value);
  }
}
