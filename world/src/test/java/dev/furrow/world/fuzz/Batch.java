package dev.furrow.world.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * Generated functions, compiled in one run of javac. It serves their class files as resources too,
 * since that is how Furrow reads them.
 */
final class Batch extends ClassLoader {
  private final Map<String, ByteArrayOutputStream> files = new ConcurrentHashMap<>();

  Batch(List<Source> sources) {
    super(Batch.class.getClassLoader());
    List<JavaFileObject> units = new ArrayList<>();
    for (Source source : sources) {
      String prefix = Source.packageOf(source.seed()) + ".";
      source.files().forEach((name, text) -> units.add(sourceFile(prefix + name, text)));
    }
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    StringWriter errors = new StringWriter();
    List<String> options = List.of("-proc:none", "-nowarn", "-Xlint:none");
    try (JavaFileManager manager = inMemory(javac.getStandardFileManager(null, null, UTF_8))) {
      if (!javac.getTask(errors, manager, null, options, null, units).call()) {
        throw new IllegalStateException("The generator wrote invalid Java:\n" + errors);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Subject subject(Source source) throws ReflectiveOperationException {
    return Subject.of(loadClass(Source.packageOf(source.seed()) + ".Fuzzed"));
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    ByteArrayOutputStream file = files.get(pathOf(name) + ".class");
    if (file == null) {
      throw new ClassNotFoundException(name);
    }
    return defineClass(name, file.toByteArray(), 0, file.size());
  }

  @Override
  public InputStream getResourceAsStream(String path) {
    ByteArrayOutputStream file = files.get(path);
    return file == null
        ? super.getResourceAsStream(path)
        : new ByteArrayInputStream(file.toByteArray());
  }

  private JavaFileManager inMemory(JavaFileManager standard) {
    return new ForwardingJavaFileManager<>(standard) {
      @Override
      public JavaFileObject getJavaFileForOutput(
          Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
        String path = pathOf(name) + kind.extension;
        return new SimpleJavaFileObject(URI.create("memory:/" + path), kind) {
          @Override
          public OutputStream openOutputStream() {
            return files.computeIfAbsent(path, _ -> new ByteArrayOutputStream());
          }
        };
      }
    };
  }

  private static JavaFileObject sourceFile(String name, String text) {
    return SimpleJavaFileObject.forSource(URI.create("memory:/" + pathOf(name) + ".java"), text);
  }

  private static String pathOf(String className) {
    return className.replace('.', '/');
  }
}
