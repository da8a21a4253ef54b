package dev.furrow.app.scene;

import dev.furrow.Catalogue;
import dev.furrow.app.SceneException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Reads and checks a whole scene. It touches no world, so any thread may call it. */
public final class SceneReader {
  private SceneReader() {}

  /** Returns a file's entities in document order, a parent before its children. */
  public static List<SceneEntity> read(
      Path file, Catalogue catalogue, Map<String, Integer> outerNames) {
    throw new SceneException(file.toString(), 0, "Scenes cannot be read yet.");
  }

  /** Does the same for a stream. The name stands for the file in messages. */
  public static List<SceneEntity> read(
      String name, InputStream in, Catalogue catalogue, Map<String, Integer> outerNames) {
    throw new SceneException(name, 0, "Scenes cannot be read yet.");
  }
}
