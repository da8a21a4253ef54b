package dev.furrow.bench.model;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file that one side of a benchmark has to itself. */
public final class TempFile implements AutoCloseable {
  @FunctionalInterface
  public interface Use {
    void of(Path path) throws IOException;
  }

  public final Path path;

  /** It has a folder of its own, so that no other file slows a listing. */
  public TempFile(String suffix) {
    try {
      path = Files.createTempDirectory("furrow-bench").resolve("file" + suffix);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public void use(Use use) {
    try {
      use.of(path);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    use(file -> {
      Files.deleteIfExists(file);
      Files.delete(requireNonNull(file.getParent()));
    });
  }
}
