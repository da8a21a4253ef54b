package dev.furrow.app;

import static java.util.Objects.requireNonNull;

import dev.furrow.Transient;
import dev.furrow.app.scene.SceneReader;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The way for {@link Provider}s and {@link Scene}s into one world of an app. It is there before a
 * start, and is a resource.
 *
 * <p>Intents are <b>drained</b> at the end of a start, and between the groups of each tick: what
 * was removed is destroyed, and then all that can be is created as one batch, or none of it.
 */
@Transient
public final class Authoring {
  static final String NO_FILE = "The scene's file is null. Pass a path, or a resource that exists.";

  final Intents intents = new Intents();
  private volatile @Nullable Author author;

  Authoring() {}

  /**
   * Registers the intent to create a provider's entity, unless it has one. Any thread may call
   * this, at any time.
   *
   * @throws IllegalArgumentException if another authoring has the provider
   */
  public void add(Provider provider) {
    addAll(List.of(requireNonNull(provider, Provider.NO_PROVIDER)));
  }

  /** Does the same for several, which no drain can come between. */
  public void addAll(Collection<Provider> providers) {
    intents.add(
        List.copyOf(requireNonNull(providers, "The providers are null. Pass a list.")),
        Run.isInside(this));
  }

  /**
   * Takes back an intent, persistent or not. The next drain destroys its entity, which no link can
   * refuse. Any thread may call this, at any time. Returns {@code false} if there was neither.
   */
  public boolean remove(Provider provider) {
    return intents.remove(requireNonNull(provider, Provider.NO_PROVIDER));
  }

  /** Returns the providers that have not been drained, or wait for others. Any thread may ask. */
  public List<Provider> pending() {
    return intents.pending();
  }

  /**
   * Creates one provider's entity now, as a batch of its own, or returns the reason that it could
   * not. Call it between ticks, or in a sequential system.
   */
  public Creation create(Provider provider) {
    requireNonNull(provider, Provider.NO_PROVIDER);
    Author current = author;
    return current != null
        ? current.create(provider)
        : new Creation.Refused(
            Creation.Reason.NOT_RUNNING,
            "The app is not running. Call add(), which waits for a start.",
            null);
  }

  /**
   * Drains now. Call it between ticks, or in a sequential system. Inside a drain it does nothing.
   *
   * @throws AuthoringException if the batch was rolled back
   */
  public void drain() {
    running("drain").drain();
  }

  /**
   * Reads a scene file on this thread, which may be any, and registers its entities as intents.
   *
   * @throws SceneException with the file and the line, if it has a mistake; nothing is registered
   * @throws IllegalStateException if the app is not running; give the file to its builder
   */
  public Scene load(Path file) {
    requireNonNull(file, NO_FILE);
    return running("load " + file)
        .scenes
        .load(file.toString(), (catalogue, names) -> SceneReader.read(file, catalogue, names));
  }

  /** Does the same for a resource, from {@link Class#getResource}. */
  public Scene load(URL resource) {
    String path = requireNonNull(resource, NO_FILE).getPath();
    String name = path.substring(path.lastIndexOf('/') + 1);
    return running("load " + name)
        .scenes
        .load(
            name,
            (catalogue, names) -> {
              try (InputStream in = resource.openStream()) {
                return SceneReader.read(name, in, catalogue, names);
              } catch (IOException e) {
                throw new SceneException(name, 0, "It cannot be read: " + Failures.describe(e), e);
              }
            });
  }

  /** Returns the scenes that are loaded or loading, in the order asked for. Any thread may ask. */
  public List<Scene> scenes() {
    Author current = author;
    return current == null ? List.of() : current.scenes.all();
  }

  void open(Author opened) {
    author = opened;
  }

  void close() {
    author = null;
  }

  private Author running(String action) {
    Author current = author;
    if (current == null) {
      throw new IllegalStateException(
          "Cannot "
              + action
              + " now: the app is not running. Call start() first, or give scenes to its builder.");
    }
    return current;
  }
}
