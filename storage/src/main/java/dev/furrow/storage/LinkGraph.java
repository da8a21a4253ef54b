package dev.furrow.storage;

import static java.util.Objects.requireNonNull;

import dev.furrow.LimitException;
import dev.furrow.Link;
import dev.furrow.spi.image.LinksImage;
import java.util.Arrays;
import org.eclipse.collections.impl.map.mutable.primitive.LongIntHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The links of one type, between slots. Each is in two rings, in the order linked: its source's and
 * its target's. Edge 0 is none.
 *
 * <pre>
 * edge: | source | next out | previous out | target | next in | previous in |
 * </pre>
 */
final class LinkGraph {
  /** The side of a source's ring, and where its three words start. */
  static final int OUT = 0;

  static final int IN = 3;

  private static final int NEXT = 1;
  private static final int PREVIOUS = 2;
  private static final int WORDS = 6;
  private static final int MAX_EDGES = 1 << 28;
  private static final int WORTH_DROPPING = 1 << 16;

  /** Null where a source has one target, and so needs no map to find it. */
  private @Nullable LongIntHashMap byEnds;

  private int mapRoom = WORTH_DROPPING;
  private int[] edges = new int[0];
  private @Nullable Link[] values = new Link[0];
  private int[] firstOut = new int[0];
  private int[] firstIn = new int[0];
  private int size;
  private int highest;
  private int firstFree;
  private long version;
  private long replacements;

  LinkGraph(boolean manyTargets) {
    byEnds = manyTargets ? new LongIntHashMap() : null;
  }

  int size() {
    return size;
  }

  boolean isEmpty() {
    return size == 0;
  }

  /** Returns a number that changes whenever a link is made, moved or removed. */
  long version() {
    return version;
  }

  int source(int edge) {
    return edges[edge * WORDS + OUT];
  }

  int target(int edge) {
    return edges[edge * WORDS + IN];
  }

  Link value(int edge) {
    return requireNonNull(values[edge]);
  }

  void setValue(int edge, Link value) {
    values[edge] = value;
    replacements++;
  }

  /** Returns a number that changes with the version, and whenever a record is replaced. */
  long edits() {
    return version + replacements;
  }

  /** Fills an image of this size. It takes and returns scratch. */
  int[] save(LinksImage image, int[] scratch) {
    int[] positions = scratch.length > highest ? scratch : new int[values.length];
    int out = 0;
    for (int slot = 0; out < size; slot++) {
      for (int edge = firstOut[slot]; edge != 0; edge = next(OUT, edge), out++) {
        positions[edge] = out;
        image.sources[out] = slot;
        image.targets[out] = target(edge);
        image.values[out] = values[edge];
      }
    }
    for (int slot = 0, in = 0; in < size; slot++) {
      for (int edge = firstIn[slot]; edge != 0; edge = next(IN, edge)) {
        image.arrivals[in++] = positions[edge];
      }
    }
    return positions;
  }

  /** Replaces all links with an image's, or with none. */
  void restore(@Nullable LinksImage image, int slots) {
    Arrays.fill(firstOut, 0);
    Arrays.fill(firstIn, 0);
    Arrays.fill(values, null);
    if (byEnds != null) {
      byEnds.clear();
    }
    size = 0;
    highest = 0;
    firstFree = 0;
    version++;
    for (int i = 0; image != null && i < image.size; i++) {
      reserve(slots);
      var _ = add(image.sources[i], image.targets[i], (Link) requireNonNull(image.values[i]));
    }
    Arrays.fill(firstIn, 0);
    for (int i = 0; image != null && i < image.size; i++) {
      join(IN, image.arrivals[i] + 1, 0);
    }
  }

  int first(int side, int slot) {
    int[] firsts = firsts(side);
    return slot < firsts.length ? firsts[slot] : 0;
  }

  /** Returns the edge after one in its ring, or none after the last. */
  int next(int side, int edge) {
    int next = edges[edge * WORDS + side + NEXT];
    return next == firsts(side)[edges[edge * WORDS + side]] ? 0 : next;
  }

  int count(int side, int slot) {
    int count = 0;
    for (int edge = first(side, slot); edge != 0; edge = next(side, edge)) {
      count++;
    }
    return count;
  }

  int find(int source, int target) {
    if (byEnds != null) {
      return byEnds.get(key(source, target));
    }
    int edge = first(OUT, source);
    return edge != 0 && target(edge) == target ? edge : 0;
  }

  /** Makes sure that there is room for one more link, among this many slots. */
  void reserve(int slots) {
    try {
      grow(slots);
    } catch (OutOfMemoryError _) {
      throw FullHeap.refusal("more than " + size + " links of one type", "Make fewer");
    }
  }

  /** Each array that is tested grows last, so a failure part of the way does no harm. */
  private void grow(int slots) {
    if (byEnds != null && size >= mapRoom) {
      // Left to grow by itself, the map would lose its keys if the heap ran out.
      int room = Integer.highestOneBit(size) * 2;
      LongIntHashMap larger = new LongIntHashMap(room);
      larger.putAll(byEnds);
      byEnds = larger;
      mapRoom = room;
    }
    if (firstFree == 0 && highest + 1 >= values.length) {
      if (highest + 1 >= MAX_EDGES) {
        throw new LimitException(
            "A world holds at most %d links of one type. Make fewer.".formatted(MAX_EDGES - 1));
      }
      int length = Math.clamp(values.length * 3L / 2, 16, MAX_EDGES);
      edges = Arrays.copyOf(edges, length * WORDS);
      values = Arrays.copyOf(values, length);
    }
    if (firstIn.length < slots) {
      firstOut = Arrays.copyOf(firstOut, slots);
      firstIn = Arrays.copyOf(firstIn, slots);
    }
  }

  /** Adds a link, for which room has been reserved, at the end of both rings. */
  int add(int source, int target, Link value) {
    int edge = firstFree != 0 ? firstFree : ++highest;
    firstFree = firstFree != 0 ? edges[edge * WORDS] : 0;
    edges[edge * WORDS + OUT] = source;
    edges[edge * WORDS + IN] = target;
    values[edge] = value;
    join(OUT, edge, 0);
    join(IN, edge, 0);
    if (byEnds != null) {
      byEnds.put(key(source, target), edge);
    }
    size++;
    version++;
    return edge;
  }

  void remove(int edge) {
    leave(OUT, edge);
    leave(IN, edge);
    if (byEnds != null) {
      byEnds.remove(key(source(edge), target(edge)));
    }
    values[edge] = null;
    edges[edge * WORDS] = firstFree;
    firstFree = edge;
    version++;
    if (--size == 0 && highest > WORTH_DROPPING) {
      startAgain();
    }
  }

  /** Gives a link another position among its target's. */
  void move(int edge, int position) {
    leave(IN, edge);
    int before = first(IN, target(edge));
    for (int i = 0; i < position; i++) {
      before = next(IN, before);
    }
    join(IN, edge, before);
    version++;
  }

  /** Makes a link the last of its target's. */
  void moveLast(int edge) {
    leave(IN, edge);
    join(IN, edge, 0);
    version++;
  }

  /** Puts an edge in a ring before another, or with none, last. */
  private void join(int side, int edge, int before) {
    int at = edge * WORDS + side;
    int[] firsts = firsts(side);
    int first = firsts[edges[at]];
    int next = before != 0 ? before : first != 0 ? first : edge;
    int previous = first != 0 ? edges[next * WORDS + side + PREVIOUS] : edge;
    edges[at + NEXT] = next;
    edges[at + PREVIOUS] = previous;
    edges[previous * WORDS + side + NEXT] = edge;
    edges[next * WORDS + side + PREVIOUS] = edge;
    if (first == before) {
      firsts[edges[at]] = edge;
    }
  }

  private void leave(int side, int edge) {
    int at = edge * WORDS + side;
    int next = edges[at + NEXT];
    int previous = edges[at + PREVIOUS];
    edges[previous * WORDS + side + NEXT] = next;
    edges[next * WORDS + side + PREVIOUS] = previous;
    int[] firsts = firsts(side);
    if (firsts[edges[at]] == edge) {
      firsts[edges[at]] = next == edge ? 0 : next;
    }
  }

  private int[] firsts(int side) {
    return side == OUT ? firstOut : firstIn;
  }

  private void startAgain() {
    mapRoom = WORTH_DROPPING;
    byEnds = byEnds == null ? null : new LongIntHashMap();
    edges = new int[0];
    values = new Link[0];
    firstOut = edges;
    firstIn = edges;
    highest = 0;
    firstFree = 0;
  }

  private static long key(int source, int target) {
    return (long) source << 32 | target;
  }
}
