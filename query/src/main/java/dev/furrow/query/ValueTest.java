package dev.furrow.query;

import static java.util.Objects.requireNonNull;

import dev.furrow.Prefab;
import dev.furrow.storage.RowBits;
import dev.furrow.storage.Store;
import dev.furrow.storage.TableChunk;
import dev.furrow.storage.code.Support;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * A term on a component's value.
 *
 * @param wanted an enum component's constant, or the prefab that a {@link SpawnedAs} must be
 */
record ValueTest(Store store, Object wanted) {
  private static final long ONES = 0x0101_0101_0101_0101L;
  private static final long LOW_BITS = 0x7F * ONES;

  /** Multiplying by this gathers the lowest bit of each byte into the highest byte. */
  private static final long GATHER = 0x0102_0408_1020_4080L;

  private static final ValueLayout.OfLong EIGHT_ROWS =
      ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

  /** Returns the rows that pass, in one of a chunk's words. Those past its last row may too. */
  @SuppressWarnings("EnumOrdinal") // Ordinals are what columns hold.
  long passing(TableChunk chunk, int word) {
    int first = word * Long.SIZE;
    int rows = Math.min(Long.SIZE, chunk.count() - first);
    return wanted instanceof Enum<?> constant
        ? equalTo(constant.ordinal(), Support.offHeap(store.block(chunk.id())), first, rows)
        : spawnedAs((Prefab) wanted, store.objects(chunk.id()), first, rows);
  }

  private long equalTo(int ordinal, MemorySegment block, int first, int rows) {
    long passing = 0;
    if (store.layout().rowBytes() > 1) {
      for (int i = 0; i < rows; i++) {
        passing |=
            (store.bits(block, store.layout().fields().getFirst(), first + i) == ordinal ? 1L : 0L)
                << i;
      }
      return passing;
    }
    for (int i = 0; i < rows; i += Long.BYTES) {
      long difference = block.get(EIGHT_ROWS, first + i) ^ (ordinal * ONES);
      long zeroBytes = ~(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS) >>> 7;
      passing |= ((zeroBytes * GATHER) >>> 56) << i;
    }
    return passing;
  }

  @SuppressWarnings("ReferenceEquality") // Rows of one prefab come in stretches.
  private static long spawnedAs(Prefab wanted, @Nullable Object[] prefabs, int first, int rows) {
    long passing = 0;
    for (int from = 0, to = 0; from < rows; from = to) {
      Object prefab = prefabs[first + from];
      while (to < rows && prefabs[first + to] == prefab) {
        to++;
      }
      passing |= ((Prefab) requireNonNull(prefab)).isA(wanted) ? RowBits.range(0, from, to) : 0;
    }
    return passing;
  }
}
