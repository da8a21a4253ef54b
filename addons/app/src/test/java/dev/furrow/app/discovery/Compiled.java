package dev.furrow.app.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.attribute.ModuleAttribute;
import java.lang.constant.ModuleDesc;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Class files by path, to be laid out in each of the ways that a program can be. */
record Compiled(Map<String, byte[]> files) {
  static Compiled from(Path folder, String... sources) throws IOException {
    Path classes = folder.resolve("classes");
    List<String> arguments = new ArrayList<>(List.of("-proc:none", "-d", classes.toString()));
    for (int i = 0; i < sources.length; i++) {
      arguments.add(Files.writeString(folder.resolve("S" + i + ".java"), sources[i]).toString());
    }
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, arguments.toArray(String[]::new)))
        .isZero();
    Map<String, byte[]> files = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(classes)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        files.put(classes.relativize(file).toString().replace('\\', '/'), Files.readAllBytes(file));
      }
    }
    return new Compiled(files);
  }

  Compiled only(Predicate<String> path) {
    Map<String, byte[]> kept = new TreeMap<>(files);
    kept.keySet().removeIf(path.negate());
    return new Compiled(kept);
  }

  Compiled asModule(String name) {
    ModuleAttribute module =
        ModuleAttribute.of(
            ModuleDesc.of(name),
            builder ->
                builder
                    .moduleFlags(ClassFile.ACC_OPEN)
                    .requires(ModuleDesc.of("java.base"), ClassFile.ACC_MANDATED, null));
    Map<String, byte[]> all = new TreeMap<>(files);
    all.put("module-info.class", ClassFile.of().buildModule(module));
    return new Compiled(all);
  }

  Path toFolder(Path folder) throws IOException {
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      Path path = folder.resolve(file.getKey());
      Files.createDirectories(path.getParent());
      Files.write(path, file.getValue());
    }
    return folder;
  }

  /** The jar has no entries for folders, so its loader cannot list a package. */
  Path toJar(Path jar) throws IOException {
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        out.putNextEntry(new JarEntry(file.getKey()));
        out.write(file.getValue());
      }
    }
    return jar;
  }

  ClassLoader inMemory() {
    return new ClassLoader(Base.class.getClassLoader()) {
      @Override
      protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] bytes = files.get(name.replace('.', '/') + ".class");
        if (bytes == null) {
          throw new ClassNotFoundException(name);
        }
        return defineClass(name, bytes, 0, bytes.length);
      }
    };
  }
}
