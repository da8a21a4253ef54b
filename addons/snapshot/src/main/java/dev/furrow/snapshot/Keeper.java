package dev.furrow.snapshot;

import dev.furrow.World;
import dev.furrow.spi.Extension;
import dev.furrow.spi.Host;
import dev.furrow.spi.image.Shelf;
import java.util.List;
import java.util.function.Predicate;

/**
 * Captures and restores the frames of one world that share a shelf. Its lock guards them, and their
 * memory.
 */
final class Keeper {
  static final String BETWEEN_TICKS =
      "A system cannot take or restore a snapshot. Do that between ticks.";

  final World world;
  final Host host;
  final Shapes shapes;
  final Shelf shelf;

  private final HeapWalk walk;
  private final Locals locals;
  private final Predicate<Class<?>> isLocal;
  private boolean closed;

  Keeper(World world) {
    this.shapes = Shapes.of(world);
    this.world = world;
    this.host = Host.of(world);
    this.shelf = host.newShelf(false);
    this.walk = new HeapWalk(shapes);
    this.locals = new Locals(host, shapes);
    this.isLocal = locals::isLocalResource;
  }

  /** Fills an empty frame, or leaves it empty. */
  synchronized void capture(Frame frame) {
    checkOpen();
    try (var _ = host.freeze(BETWEEN_TICKS)) {
      shapes.refresh();
      locals.checkDefaults();
      frame.tick = host.tickNumber();
      shelf.capture(frame.image);
      frame.extensions = host.extensions();
      walk.take(frame.image, frame.extensions, frame.memos);
    } catch (RuntimeException | Error e) {
      frame.empty(shelf);
      throw e;
    }
  }

  /**
   * @param keepsLocals false to put those back too, and so the exact order of rows
   */
  synchronized void restore(Frame frame, boolean keepsLocals) {
    checkOpen();
    try (var _ = host.freeze(BETWEEN_TICKS)) {
      long generation = frame.generation;
      List<Extension> extensions = host.extensions();
      for (int i = 0; i < extensions.size(); i++) {
        extensions.get(i).restoring(frame.tick, frame);
      }
      if (keepsLocals) {
        locals.release(frame);
      }
      if (closed || frame.generation != generation) {
        throw new IllegalStateException(
            "The snapshot was closed or replaced as it was being restored. Do that afterwards.");
      }
      if (keepsLocals) {
        locals.detach(frame);
      }
      shelf.restore(frame.image, isLocal);
      SnapshotException failure = frame.memos.putBack();
      // Add-ons are only ever added, at the end.
      for (int i = frame.extensions.size(); i < extensions.size(); i++) {
        extensions.get(i).reset();
      }
      if (keepsLocals) {
        locals.reattach();
      }
      tellRestored(host);
      if (failure != null) {
        throw failure;
      }
    }
  }

  static void tellRestored(Host host) {
    List<Extension> extensions = host.extensions();
    for (int i = 0; i < extensions.size(); i++) {
      extensions.get(i).restored();
    }
  }

  synchronized void close() {
    closed = true;
    shelf.close();
  }

  void checkOpen() {
    if (closed) {
      throw new IllegalStateException("This snapshot has been closed. Take another.");
    }
  }
}
