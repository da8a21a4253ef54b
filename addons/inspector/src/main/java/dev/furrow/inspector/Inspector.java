package dev.furrow.inspector;

import static java.util.Objects.requireNonNull;

import dev.furrow.Transient;
import dev.furrow.World;
import dev.furrow.spi.view.FileViewer;
import dev.furrow.spi.view.Viewing;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ServiceLoader;

/**
 * Serves a page that shows a world: its entities, a plot of them, its schedule and its memory. The
 * page can pause and step the world, and can change nothing in it.
 *
 * <pre>{@code
 * Inspector.start(world);
 * }</pre>
 *
 * <p>It listens on the loopback address, and answers only those who have its URL. It ends with its
 * world, and does not keep the JVM alive. Any thread may call any method.
 */
@Transient
public final class Inspector implements AutoCloseable {
  private final Subject subject;
  private final Server server;

  private Inspector(Subject subject) {
    this.subject = subject;
    this.server = new Server(new Routes(subject));
  }

  /** Starts on a free port, and prints the URL to standard error. The world may be running. */
  public static Inspector start(World world) {
    return startQuietly(world).announced();
  }

  /**
   * Does the same for a saved world, with none of its classes. It needs {@code furrow-snapshot}.
   *
   * @throws RuntimeException a {@code SnapshotException} naming the file, if it is truncated,
   *     corrupt, foreign or newer
   */
  public static Inspector start(Path file) throws IOException {
    return startQuietly(file).announced();
  }

  /** Does the same, and prints nothing. */
  public static Inspector startQuietly(World world) {
    LiveWorld live = new LiveWorld(Viewing.of(world));
    Inspector inspector = new Inspector(live);
    try {
      live.follow(inspector::close);
    } catch (RuntimeException e) {
      inspector.close();
      throw e;
    }
    return inspector;
  }

  /** Does the same for a saved world. */
  public static Inspector startQuietly(Path file) throws IOException {
    requireNonNull(file, "The file is null. Pass the path of a saved world.");
    FileViewer files =
        ServiceLoader.load(FileViewer.class, Inspector.class.getClassLoader())
            .findFirst()
            .orElseThrow(() ->
                new IllegalStateException(
                    "Nothing here reads saved worlds. Depend on dev.furrow:furrow-snapshot too."));
    return new Inspector(new SavedWorld(files.view(file)));
  }

  /** Returns the page's address. Whoever has it, on this machine, can read the world. */
  public URI url() {
    return server.url();
  }

  /**
   * Holds the world before its next tick, as the page's button does, until the page lets it go on.
   * Call it before the first tick, or in a system that sees something wrong.
   */
  public void pause() {
    subject.pause();
  }

  /** Stops serving, and lets a world that it paused go on. Closing again does nothing. */
  @Override
  public void close() {
    try (subject) {
      server.stop();
    }
  }

  private Inspector announced() {
    System.err.println("Furrow's inspector is at " + url());
    return this;
  }
}
