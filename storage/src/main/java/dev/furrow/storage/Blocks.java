package dev.furrow.storage;

import static java.util.Objects.requireNonNull;

import dev.furrow.archetype.Field;
import dev.furrow.archetype.Layout;
import dev.furrow.storage.memory.Block;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The blocks of one type, by chunk id. Only the thread that holds a chunk may write to its block.
 *
 * <p>Blocks hang from their type, not from their chunk, so a chunk gains or loses a type without a
 * copy, and a look-up by entity skips the chunk and the archetype.
 */
public class Blocks {
  private final Layout layout;

  /** Null where a chunk lacks this type, and of no length for a tag. */
  private @Nullable MemorySegment[] segments = new MemorySegment[0];

  Blocks(Layout layout) {
    this.layout = layout;
  }

  /** Returns blocks that belong to no world, with the given one as that of chunk 0. */
  public static Blocks detached(Layout layout, MemorySegment block) {
    Blocks detached = new Blocks(layout);
    detached.segments = new MemorySegment[] {block};
    return detached;
  }

  public final Layout layout() {
    return layout;
  }

  /** Returns a chunk's block. To write to it, get it from {@link Store#writing}. */
  public final MemorySegment block(int chunk) {
    return requireNonNull(segments[chunk]);
  }

  /** Returns where a field's column starts in a block. */
  public final long columnOffset(MemorySegment block, Field field) {
    return block.byteSize() / layout.rowBytes() * field.bytesBefore();
  }

  /** Returns the size of a block for a chunk of this capacity. */
  public static long blockBytes(Layout layout, int capacity) {
    return (long) TableChunk.pitch(capacity) * layout.rowBytes();
  }

  final @Nullable MemorySegment blockAt(int location) {
    @Nullable MemorySegment[] segments = this.segments;
    int chunk = Location.chunk(location);
    return chunk < segments.length ? segments[chunk] : null;
  }

  final void attach(TableChunk chunk, @Nullable Block block) {
    if (chunk.id >= segments.length) {
      segments = Arrays.copyOf(segments, chunk.id + 1 + chunk.id / 4);
    }
    segments[chunk.id] =
        block == null ? MemorySegment.NULL : block.segment(blockBytes(layout, chunk.capacity()));
  }

  /** Moves a chunk's values to a block of its new capacity. */
  final void relocate(TableChunk chunk, Block larger) {
    MemorySegment from = block(chunk.id);
    attach(chunk, larger);
    MemorySegment to = block(chunk.id);
    for (Field field : layout.fields()) {
      long bytes = (long) chunk.count * field.width();
      MemorySegment.copy(from, columnOffset(from, field), to, columnOffset(to, field), bytes);
    }
  }

  final void detach(TableChunk chunk) {
    segments[chunk.id] = null;
  }
}
