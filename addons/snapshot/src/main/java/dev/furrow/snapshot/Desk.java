package dev.furrow.snapshot;

import dev.furrow.World;
import dev.furrow.spi.Host;
import dev.furrow.spi.image.Shelf;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;

/** Holds {@link Saved} states that belong to no world, until it is closed. */
final class Desk implements AutoCloseable {
  @FunctionalInterface
  interface Writing {
    void to(OutputStream out) throws IOException;
  }

  /** Only a world can make a shelf. */
  private final World scratch = World.builder().threads(1).build();

  private final Shelf shelf = Host.of(scratch).newShelf(false);

  Saved read(Path file) throws IOException {
    return Snapshots.reading(file, this::read);
  }

  Saved read(InputStream whole) throws IOException {
    return SavedReader.read(whole, shelf, true);
  }

  Saved copy(Writing state) throws IOException {
    return read(spool(state));
  }

  /** Returns a state's bytes, which wait off-heap and are freed as they are read. */
  InputStream spool(Writing state) throws IOException {
    Spool spool = new Spool(shelf);
    state.to(spool);
    return spool.drain();
  }

  @Override
  public void close() {
    try (scratch) {
      shelf.close();
    }
  }
}
