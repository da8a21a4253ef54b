package dev.furrow.storage;

import dev.furrow.Accumulate;
import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.LimitException;
import dev.furrow.archetype.Layout;
import dev.furrow.archetype.RecordType;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one system adds to one type from one thread, until it lands. {@link AmountsCompiler} makes
 * the subclasses.
 *
 * <pre>
 * | location | a word for each field ... | location | ...
 * </pre>
 */
public abstract class Amounts implements Accumulate<Component> {
  private static final int MAX_WORDS = 1 << 30;

  /** What one task added. */
  private record Stretch(long order, Amounts amounts, int from, int to) {}

  private final Store store;
  private final EntityIndex index;
  private final int stride;
  private final List<Stretch> stretches = new ArrayList<>();
  private long[] words = {};
  private int size;
  private int stretchFrom;
  private @Nullable Thread owner;

  Amounts(Store store) {
    this.store = store;
    this.index = store.storage.index;
    this.stride = strideOf(store.layout());
  }

  /** Returns a new one, or throws if the type cannot be added up. */
  public static Amounts of(Store store) {
    check(store.layout());
    return AmountsCompiler.newAmounts(store);
  }

  /** Throws if a type cannot be added up. */
  public static void check(Layout type) {
    String problem =
        type.kind() == Layout.Kind.DATA && type.type().isRecord() && type.hasBlock()
            ? nonNumber(type.type())
            : "it is not a record of numbers";
    if (problem != null) {
      throw new IllegalArgumentException(
          "%s cannot be added up: %s. Keep the amounts in a component of their own."
              .formatted(type.name(), problem));
    }
  }

  public static int strideOf(Layout type) {
    return 1 + type.fields().size();
  }

  /** Lands what some threads added, in serial order, and empties them. */
  public static void landAll(List<Amounts> all) {
    List<Stretch> stretches = new ArrayList<>();
    all.forEach(amounts -> stretches.addAll(amounts.stretches));
    stretches.sort(Comparator.comparingLong(Stretch::order));
    for (Stretch stretch : stretches) {
      stretch.amounts.land(stretch.amounts.words, stretch.from, stretch.to);
    }
    all.forEach(Amounts::clear);
  }

  /** Stores an amount's fields, or refuses a null among them. */
  abstract void pack(Component amount, long[] words, int at);

  /** Adds fields to a row, and returns whether that changed it. */
  abstract boolean addTo(MemorySegment block, int location, long[] words, int at);

  @Override
  public boolean add(Entity entity, Component amount) {
    if (owner != Thread.currentThread()
        || amount == null
        || amount.getClass() != store.layout().type()) {
      refuse(amount);
    }
    int location = index.locate(Storage.bits(entity));
    if (store.blockAt(location) == null) {
      return false;
    }
    if (size + stride > words.length) {
      grow();
    }
    pack(amount, words, size + 1);
    words[size] = location;
    size += stride;
    return true;
  }

  /** Adds the amounts in a range of some words to their rows. No system may be using the type. */
  public void land(long[] words, int from, int to) {
    boolean watched = store.isWatched();
    int stamped = -1;
    for (int at = from; at < to; at += stride) {
      int location = (int) words[at];
      int chunk = Location.chunk(location);
      if (addTo(store.block(chunk), location, words, at + 1) && watched) {
        store.markChanged(location, null);
      }
      if (chunk != stamped) {
        store.storage.chunks.at(location).valueStamp = store.storage.now();
        store.trails.lose();
        stamped = chunk;
      }
    }
  }

  /** Lets the calling thread add. */
  public final void beginStretch() {
    owner = Thread.currentThread();
  }

  /** Gives what it added its place in serial order. */
  public final void endStretch(long order) {
    owner = null;
    if (size > stretchFrom) {
      stretches.add(new Stretch(order, this, stretchFrom, size));
      stretchFrom = size;
    }
  }

  public final void clear() {
    stretches.clear();
    size = 0;
    stretchFrom = 0;
  }

  private void grow() {
    if (size + stride > MAX_WORDS) {
      throw new LimitException(
          "The %s amounts of one system would pass the limit of 8 GiB. Add some up before passing them on."
              .formatted(store.layout().name()));
    }
    try {
      words = Arrays.copyOf(words, (int) Math.min(MAX_WORDS, 2L * size + 16L * stride));
    } catch (OutOfMemoryError _) {
      throw FullHeap.refusal("more " + store.layout().name() + " amounts", "Add some up first");
    }
  }

  private void refuse(@Nullable Component amount) {
    store.checkType(amount);
    throw new IllegalStateException(
        "This Accumulate was kept after its system's call, or passed to another thread. Use it only inside the call.");
  }

  private static @Nullable String nonNumber(Class<?> record) {
    for (RecordType.Member member : RecordType.of(record).members()) {
      Class<?> type = member.type();
      String problem =
          type.isRecord() && type != Entity.class
              ? nonNumber(type)
              : type.isPrimitive() && type != boolean.class
                  ? null
                  : "its field " + member.name() + " is not a number";
      if (problem != null) {
        return problem;
      }
    }
    return null;
  }
}
