package dev.furrow.storage.memory;

import com.sun.management.OperatingSystemMXBean;
import dev.furrow.LimitException;
import java.lang.management.ManagementFactory;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One world's memory: blocks cut from slabs by best fit. Free neighbours merge, and a slab goes
 * back as soon as all of it is free. Systems that run side by side may allocate and free.
 */
public final class BlockAllocator {
  /** A cache line, and the widest vector. */
  static final long ALIGNMENT = 64;

  private static final long MIN_SLAB = 64L << 10;
  private static final long MAX_SLAB = 4L << 20;

  /** Asking for the machine's memory is slow, so worlds smaller than this never do. */
  private static final long ANY_MACHINE_HAS = 64L << 20;

  private final long limit;
  private final Set<Slab> slabs = Collections.newSetFromMap(new IdentityHashMap<>());
  private final TreeSet<Block> free = new TreeSet<>();
  private long held;
  private boolean overdrawing;

  public BlockAllocator(long limit) {
    this.limit = limit;
  }

  /** Lets the limit be passed, for a change that must not fail and soon frees about as much. */
  public void setOverdrawing(boolean overdrawing) {
    this.overdrawing = overdrawing;
  }

  /** Returns a limit under which a copy of a full world fits, with its handles and scratch. */
  public long limitForCopy() {
    return limit > Long.MAX_VALUE / 16 ? limit : limit * 10 + ANY_MACHINE_HAS;
  }

  /** Throws unless blocks of this size would fit, were there no others. */
  public void checkRoomFor(long bytes) {
    long allowed = bytes <= ANY_MACHINE_HAS ? limit : Math.min(limit, Machine.LIMIT);
    if (bytes > allowed) {
      throw new LimitException(
          "The snapshot would pass the world's memory limit: needed=%d B, limit=%d B. Raise memoryLimit() where the machine has room."
              .formatted(bytes, allowed));
    }
  }

  /** Returns the size of all the slabs. */
  public long heldBytes() {
    return held;
  }

  /** Returns the size of all the blocks in use. */
  public long usedBytes() {
    return held - free.stream().mapToLong(block -> block.bytes).sum();
  }

  /** Returns the size of the block that serves a request. */
  public static long blockBytes(long request) {
    return (request + ALIGNMENT - 1) & -ALIGNMENT;
  }

  public synchronized Block allocate(long request) {
    long bytes = blockBytes(request);
    Block block =
        free.isEmpty() ? null : free.ceiling(new Block(free.first().slab, Long.MIN_VALUE, bytes));
    if (block == null) {
      block = newSlab(bytes);
    } else {
      free.remove(block);
      block.free = false;
    }
    if (block.bytes > bytes) {
      Block rest = new Block(block.slab, block.address + bytes, block.bytes - bytes);
      block.bytes = bytes;
      link(rest, block.after);
      link(block, rest);
      markFree(rest);
    }
    return block;
  }

  public synchronized void free(Block block) {
    Block after = block.after;
    if (after != null && after.free) {
      free.remove(after);
      absorb(block, after);
    }
    Block before = block.before;
    if (before != null && before.free) {
      free.remove(before);
      absorb(before, block);
      block = before;
    }
    if (block.bytes == block.slab.bytes()) {
      slabs.remove(block.slab);
      held -= block.bytes;
      block.slab.release();
    } else {
      markFree(block);
    }
  }

  /** Gives every slab back. No block may be used afterwards. */
  public void close() {
    for (Slab slab : slabs) {
      slab.release();
    }
    slabs.clear();
    free.clear();
    held = 0;
  }

  /** Slabs grow with the world, so that the unused end of the last stays a small share of it. */
  private Block newSlab(long needed) {
    long usual = Math.clamp(Long.highestOneBit(held / 16), MIN_SLAB, MAX_SLAB);
    long bytes = Math.max(usual, Long.highestOneBit(needed) * 4);
    long allowed = held + bytes <= ANY_MACHINE_HAS ? limit : Math.min(limit, Machine.LIMIT);
    allowed = overdrawing ? Math.max(allowed, held + needed) : allowed;
    if (needed > allowed - held) {
      throw new LimitException(
          ("The world would pass its memory limit: held=%d B, needed=%d B more, limit=%d B. Spawn"
                  + " fewer entities, or raise memoryLimit() where the machine has room.")
              .formatted(held, needed, allowed));
    }
    Slab slab = Slab.take(Math.min(bytes, (allowed - held) & -ALIGNMENT));
    slabs.add(slab);
    held += slab.bytes();
    return new Block(slab, slab.memory().address(), slab.bytes());
  }

  private void markFree(Block block) {
    block.free = true;
    free.add(block);
  }

  private static void absorb(Block block, Block after) {
    block.bytes += after.bytes;
    link(block, after.after);
  }

  private static void link(Block block, @Nullable Block after) {
    block.after = after;
    if (after != null) {
      after.before = block;
    }
  }

  /** Past this, the operating system would kill the process, not refuse it. */
  private static final class Machine {
    static final long LIMIT =
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize()
            / 4
            * 3;
  }
}
