package dev.furrow.app.scene;

import dev.furrow.Catalogue;
import dev.furrow.app.SceneException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;

/** Reads and checks a whole scene. It touches no world, so any thread may call it. */
public final class SceneReader {
  private SceneReader() {}

  /**
   * Returns a file's entities in document order, a parent before its children. They may hold
   * mutable objects, so spawn them once.
   *
   * @param outerNames the names that entities of loaded scenes have, with how many have each
   * @throws SceneException if the file is wrong, or cannot be read
   */
  public static List<SceneEntity> read(
      Path file, Catalogue catalogue, Map<String, Integer> outerNames) {
    String name = file.toString();
    if (Files.isDirectory(file)) {
      throw new SceneException(name, 0, "This is a folder. Name a scene file in it.");
    }
    try (InputStream in = Files.newInputStream(file)) {
      return read(name, in, catalogue, outerNames);
    } catch (NoSuchFileException e) {
      throw new SceneException(
          name, 0, "There is no file at " + file.toAbsolutePath() + ". Check the path.", e);
    } catch (IOException e) {
      throw new SceneException(name, 0, "The file cannot be read: " + e + ".", e);
    }
  }

  /** Does the same for a stream, which it leaves open. The name stands for the file in messages. */
  public static List<SceneEntity> read(
      String name, InputStream in, Catalogue catalogue, Map<String, Integer> outerNames) {
    Source source = new Source(name);
    try (JsonParser parser = Json.parser(in)) {
      try {
        return new SceneFile(new Tokens(source, parser), catalogue, outerNames).read();
      } catch (JacksonException e) {
        throw Json.error(source, e, parser);
      }
    } catch (JacksonException e) {
      throw Json.error(source, e, null);
    }
  }
}
