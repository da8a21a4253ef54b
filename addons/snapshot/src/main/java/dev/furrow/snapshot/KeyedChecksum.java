package dev.furrow.snapshot;

import static java.util.Objects.requireNonNull;

import dev.furrow.Component;
import dev.furrow.Link;
import dev.furrow.MultiComponent;
import dev.furrow.Transient;
import dev.furrow.World;
import dev.furrow.spi.Extension;
import dev.furrow.spi.Host;
import dev.furrow.spi.image.Image;
import dev.furrow.spi.image.Shelf;
import java.util.HashSet;
import java.util.Set;

/**
 * A hash of chosen components that ignores handles and storage order, so that a client and a server
 * can compare their worlds. It is the same in every process. Immutable.
 *
 * <p>It covers the entities that have the key, disabled or not: their chosen values, lists and
 * links, and what of that is disabled. An entity in a field or at the end of a link counts as its
 * key, and as none if it is dead or has no key. Constants count by name, objects by their contents,
 * and all NaNs as one. The order of a list counts, and that of links, sets and maps does not.
 */
public final class KeyedChecksum {
  private final Class<? extends Component> key;
  private final Set<Class<?>> types = new HashSet<>();

  private KeyedChecksum(Class<? extends Component> key) {
    this.key = key;
  }

  /**
   * Returns the checksum over some types, in any order.
   *
   * @param key the component whose value tells an entity from all others, on every machine
   * @throws IllegalArgumentException if the key is a list or a link
   */
  @SafeVarargs
  public static KeyedChecksum by(
      Class<? extends Component> key, Class<? extends Component>... types) {
    requireNonNull(key, "The key is null. Pass a component's class.");
    if (Link.class.isAssignableFrom(key) || MultiComponent.class.isAssignableFrom(key)) {
      throw new IllegalArgumentException(
          key.getSimpleName()
              + " has no one value, and cannot be a key. Pass a component such as a network id.");
    }
    KeyedChecksum checksum = new KeyedChecksum(key);
    checksum.types.add(key);
    for (Class<? extends Component> type : types) {
      checksum.types.add(requireNonNull(type, "A type is null. Pass components' classes."));
    }
    return checksum;
  }

  /**
   * Returns a world's checksum. Call it between ticks.
   *
   * @throws IllegalStateException naming both, if two entities have one key
   * @throws IllegalArgumentException if a type is {@link Transient}, or the key holds an entity
   * @throws SnapshotException naming the field, if it holds what a snapshot could not save
   */
  public long of(World world) {
    Shapes shapes = Shapes.of(world);
    Host host = Host.of(world);
    Scratch scratch = host.extension(Scratch.class, Scratch::new);
    try (var _ = host.freeze("A system cannot take a keyed checksum. Do that between ticks.")) {
      try {
        scratch.shelf.view(scratch.image);
        return new KeyedHashing(shapes, scratch.image, null, scratch.keys).of(key, types);
      } finally {
        scratch.shelf.release(scratch.image);
      }
    }
  }

  /** Returns the checksum that a snapshot's world had then. Any thread may ask. */
  public long of(Snapshot snapshot) {
    return requireNonNull(snapshot, "The snapshot is null. Take one with Snapshot.of().")
        .withFrame((shapes, frame) ->
            new KeyedHashing(shapes, frame.image, frame.memos, new EntityKeys()).of(key, types));
  }

  /** The memory that one world's checksums use again and again. */
  @Transient
  private static final class Scratch implements Extension {
    final Shelf shelf;
    final Image image = new Image();
    final EntityKeys keys = new EntityKeys();

    Scratch(Host host) {
      this.shelf = host.newShelf(false);
    }

    @Override
    public void close() {
      shelf.close();
    }
  }
}
