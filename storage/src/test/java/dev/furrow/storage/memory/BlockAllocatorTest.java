package dev.furrow.storage.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.LimitException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class BlockAllocatorTest {
  private record Held(Block block, MemorySegment bytes, byte mark) {}

  @Property(tries = 30, seed = "1")
  void blocksNeverOverlapAndEverySlabGoesBack(@ForAll long seed) {
    Random random = new Random(seed);
    BlockAllocator allocator = new BlockAllocator(Long.MAX_VALUE);
    List<Held> held = new ArrayList<>();
    for (int step = 0; step < 500 || !held.isEmpty(); step++) {
      if (step < 500 && (held.isEmpty() || random.nextInt(5) < 3)) {
        long size = 1L + random.nextInt(1 << random.nextInt(18));
        Block block = allocator.allocate(size);
        held.add(new Held(block, block.segment(size).fill((byte) step), (byte) step));
        assertThat(held.getLast().bytes.address() % BlockAllocator.ALIGNMENT).isZero();
      } else {
        Held freed = held.remove(random.nextInt(held.size()));
        MemorySegment expected = MemorySegment.ofArray(new byte[(int) freed.bytes.byteSize()]);
        assertThat(freed.bytes.mismatch(expected.fill(freed.mark))).isEqualTo(-1);
        allocator.free(freed.block);
      }
    }
    assertThat(allocator.heldBytes()).isZero();
  }

  @Test
  void limitIsReachedButNeverPassed() {
    BlockAllocator allocator = new BlockAllocator(10 * 1024);
    for (int i = 0; i < 10; i++) {
      allocator.allocate(1024);
    }
    assertThatThrownBy(() -> allocator.allocate(1))
        .isInstanceOf(LimitException.class)
        .hasMessageContaining("limit=10240 B");
    assertThat(allocator.heldBytes()).isEqualTo(10 * 1024);
    allocator.close();
  }

  @Test
  void slabsPastTheCacheGoBackToTheOperatingSystem() {
    BlockAllocator allocator = new BlockAllocator(Long.MAX_VALUE);
    List<Slab> slabs = new ArrayList<>();
    while (allocator.heldBytes() < 2 * Slab.CACHE_BYTES) {
      slabs.add(allocator.allocate(1 << 20).slab);
    }
    allocator.close();

    long stillAllocated =
        slabs.stream()
            .distinct()
            .filter(s -> s.arena().scope().isAlive())
            .mapToLong(Slab::bytes)
            .sum();
    assertThat(stillAllocated).isPositive().isLessThanOrEqualTo(Slab.CACHE_BYTES);
  }
}
