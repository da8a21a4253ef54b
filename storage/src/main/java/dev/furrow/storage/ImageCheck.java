package dev.furrow.storage;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNull;

import dev.furrow.ChildOf;
import dev.furrow.Entity;
import dev.furrow.Link;
import dev.furrow.spi.StoredType;
import dev.furrow.spi.image.ChunkImage;
import dev.furrow.spi.image.Counters;
import dev.furrow.spi.image.Image;
import dev.furrow.spi.image.LinksImage;
import dev.furrow.spi.image.Piece;
import dev.furrow.spi.image.TableImage;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.eclipse.collections.impl.set.mutable.primitive.LongHashSet;
import org.jspecify.annotations.Nullable;

/** Checks that an image which was built describes a world, and that the world has room for it. */
final class ImageCheck {
  /** Each takes four billion entities to wear out. */
  private static final int MOST_RETIRED_SLOTS = 1 << 16;

  private final Storage storage;
  private final Image image;
  private final int slots;
  private final BitSet used = new BitSet();
  private final long[] scratch = new long[TableChunk.MAX_ROWS];

  /** By type of link, the slots that have its tag. */
  private final Map<StoredType, BitSet> tagged = new LinkedHashMap<>();

  private long bytes;

  private ImageCheck(Storage storage, Image image) {
    this.storage = storage;
    this.image = image;
    long size = image.counters.get(Counters.SLOTS);
    long handles = image.free.stream().mapToLong(piece -> piece.count).sum();
    for (TableImage table : image.tables) {
      handles += table.chunks.stream().mapToLong(chunk -> chunk.count).sum();
    }
    require(
        size >= handles && size <= Math.min(EntityIndex.MAX_SLOTS, handles + MOST_RETIRED_SLOTS),
        "it has %d handles for %d slots",
        handles,
        size);
    this.slots = (int) size;
  }

  /** Also finds each table's source, and reserves the index. */
  static void check(Storage storage, Image image) {
    require(
        (int) image.counters.get(IndexImages.FIRST_GENERATION) != 0,
        "its first generation is zero");
    new ImageCheck(storage, image).run(true);
  }

  /** Does the same for entities that are to join others, whose tables need not differ. */
  static void checkPart(Storage storage, Image image) {
    new ImageCheck(storage, image).run(false);
  }

  private void run(boolean isWhole) {
    Set<Table> tables = new HashSet<>();
    for (TableImage table : image.tables) {
      Table own = check(table);
      require(
          tables.add(own) || !isWhole, "two of its tables have the same types: %s", own.archetype);
      table.source = own;
    }
    BitSet living = (BitSet) used.clone();
    image.free.forEach(piece -> claim(piece, null));
    for (LinksImage links : image.links) {
      check(links, living, Objects.requireNonNullElse(tagged.remove(links.type), new BitSet()));
    }
    require(tagged.isEmpty(), "an entity has the tag of a link, and no link");
    storage.allocator.checkRoomFor(bytes);
    storage.index.reserveSlots(slots);
  }

  private Table check(TableImage table) {
    Table own = storage.tables().of(table.types);
    require(
        own.stores.length == table.types.size(), "a table has one type twice: %s", own.archetype);
    List<BitSet> tags = new ArrayList<>();
    for (Store store : own.stores) {
      for (Class<?> required : store.requires) {
        require(
            own.has(storage.catalog().store(required)),
            "%s requires %s, which some of its entities lack. Load it without that @Requires, and add them",
            store.layout().name(),
            required.getSimpleName());
      }
      if (store.links != null) {
        tags.add(tagged.computeIfAbsent(store, _ -> new BitSet()));
      }
    }
    require(!table.chunks.isEmpty(), "a table is empty");
    for (int i = 0; i < table.chunks.size(); i++) {
      ChunkImage chunk = table.chunks.get(i);
      require(
          chunk.count == TableChunk.MAX_ROWS || i == table.chunks.size() - 1,
          "a chunk before the last is not full");
      claim(requireNonNull(chunk.handles), tags);
      for (int type = 0; type < table.types.size(); type++) {
        Piece values = chunk.values[type];
        bytes += values == null || chunk.sizes[type] == null ? 0 : values.count * values.stride;
      }
      bytes += (long) chunk.count * (own.rowBytes - Integer.BYTES);
    }
    return own;
  }

  private void claim(Piece handles, @Nullable List<BitSet> tags) {
    int count = (int) handles.count;
    MemorySegment.copy(handles.memory, JAVA_LONG, 0, scratch, 0, count);
    for (int row = 0; row < count; row++) {
      int slot = (int) scratch[row];
      if (slot < 0 || slot >= slots || scratch[row] >>> Integer.SIZE == 0 || used.get(slot)) {
        require(
            false,
            "the handle %s is out of range, or its slot is used twice",
            new Entity(scratch[row]));
      }
      used.set(slot);
      for (int i = 0; tags != null && i < tags.size(); i++) {
        tags.get(i).set(slot);
      }
    }
  }

  private void check(LinksImage links, BitSet living, BitSet tags) {
    LinkType type = ((Store) links.type).asLinks();
    String name = type.store.layout().name();
    BitSet sources = new BitSet();
    BitSet targets = new BitSet();
    BitSet arrived = new BitSet();
    LongHashSet pairs = new LongHashSet();
    boolean whole = true;
    boolean inShape = true;
    for (int i = 0; whole && i < links.size; i++) {
      int source = links.sources[i];
      int target = links.targets[i];
      int arrival = links.arrivals[i];
      whole =
          source >= 0
              && target >= 0
              && living.get(target)
              && tags.get(source)
              && arrival >= 0
              && arrival < links.size
              && !arrived.get(arrival);
      if (whole) {
        inShape &=
            type.shape == Link.Shape.MANY_TO_MANY
                ? pairs.add((long) source << Integer.SIZE | target)
                : !sources.get(source)
                    && (type.shape == Link.Shape.ONE_TO_MANY || !targets.get(target));
        sources.set(source);
        targets.set(target);
        arrived.set(arrival);
      }
    }
    require(whole && sources.equals(tags), "its %s links do not agree with its entities", name);
    require(inShape, "its %s links are not %s", name, type.shape);
    if (type.store.layout().type() == ChildOf.class) {
      refuseCycles(links);
    }
  }

  private void refuseCycles(LinksImage links) {
    int[] parents = new int[slots];
    for (int i = 0; i < links.size; i++) {
      parents[links.sources[i]] = links.targets[i] + 1;
    }
    // Each climb leaves its number behind, and ends at a root or at an earlier climb.
    int[] climbs = new int[slots];
    for (int i = 0; i < links.size; i++) {
      int slot = links.sources[i];
      for (; slot >= 0 && climbs[slot] == 0; slot = parents[slot] - 1) {
        climbs[slot] = i + 1;
      }
      if (slot >= 0 && climbs[slot] == i + 1) {
        require(false, "an entity is its own ancestor");
      }
    }
  }

  @SuppressWarnings("AnnotateFormatMethod") // One annotation is not worth a dependency.
  private static void require(boolean holds, String problem, Object... values) {
    if (!holds) {
      throw new IllegalArgumentException(String.format(problem, values));
    }
  }
}
