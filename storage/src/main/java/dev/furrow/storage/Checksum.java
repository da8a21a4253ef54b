package dev.furrow.storage;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;

import dev.furrow.Transient;
import dev.furrow.archetype.Field;
import dev.furrow.archetype.Layout;
import dev.furrow.spi.Coding;
import dev.furrow.storage.code.Support;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hashes a world's state: no ids, addresses, capacities or empty tables. Not cryptographic. */
final class Checksum {
  private final Storage storage;
  private final ValueHash values = new ValueHash(this::add);
  private final List<Coding<?, ?>> codecs;
  private long hash;

  private Checksum(Storage storage, List<Coding<?, ?>> codecs) {
    this.codecs = codecs;
    this.storage = storage;
  }

  static long of(Storage storage, List<Coding<?, ?>> codecs) {
    Checksum sum = new Checksum(storage, codecs);
    for (Table table : storage.tables().inStorageOrder()) {
      if (!table.chunks.isEmpty()) {
        sum.add(table);
      }
    }
    storage.resources().records().forEach(sum.values::add);
    storage.extensions().byName().forEach(extension -> extension.hash(sum.values::add));
    storage.index.forEachNextHandle(sum::add);
    sum.add(storage.index.living());
    return sum.hash;
  }

  private void add(Table table) {
    add(table.stores.length);
    for (Store store : table.stores) {
      values.add(store.type().name());
    }
    add(table.chunks.size());
    for (TableChunk chunk : table.chunks) {
      add(chunk.count);
      long handles = 0;
      for (int row = 0; row < chunk.count; row++) {
        handles += term(chunk.handle(row), row);
      }
      add(handles);
      add(storage.toggles().disabledEntities(), chunk, 0);
      for (int i = 0; i < table.stores.length; i++) {
        add(table.stores[i], chunk);
        add(table.stores[i].disabled, chunk, i + 1);
      }
      for (LinkType links : storage.catalog().linkTypes()) {
        add(links, chunk);
      }
    }
  }

  private void add(Store store, TableChunk chunk) {
    if (store.lists != null) {
      for (int row = 0; row < chunk.count; row++) {
        store.lists.forEachWord(chunk.location(row), this::add);
      }
      return;
    }
    MemorySegment block = store.block(chunk.id);
    for (Field field : store.layout().fields()) {
      if (!field.isReference()) {
        add(sumOf(Support.offHeap(block), store.columnOffset(block, field), field, chunk.count));
      }
    }
    @Nullable Object[] objects = store.objects(chunk.id);
    for (int i = 0; i < chunk.count * store.layout().references(); i++) {
      Object object = objects[i];
      values.add(object);
      if (store.layout().kind() == Layout.Kind.OBJECT && object != null && keepsFields(object)) {
        values.addFields(object);
      }
    }
  }

  /** Returns whether a load gives an object's fields the values that they had. */
  private boolean keepsFields(Object object) {
    for (Coding<?, ?> codec : codecs) {
      if (codec.type().isInstance(object)) {
        return false;
      }
    }
    return !object.getClass().isAnnotationPresent(Transient.class);
  }

  /** Adds nothing for an enabled row, so that it does not matter whether one was ever disabled. */
  private void add(@Nullable RowBits disabled, TableChunk chunk, long which) {
    for (int row = 0; disabled != null && row < chunk.count; row++) {
      if (disabled.get(chunk.location(row))) {
        add(which << 32 | row);
      }
    }
  }

  private void add(LinkType links, TableChunk chunk) {
    LinkGraph graph = links.graph;
    for (int row = 0; row < chunk.count && !graph.isEmpty(); row++) {
      for (int side : new int[] {LinkGraph.OUT, LinkGraph.IN}) {
        int slot = chunk.slots[row];
        for (int edge = graph.first(side, slot); edge != 0; edge = graph.next(side, edge)) {
          add((long) graph.source(edge) << 32 | graph.target(edge));
          values.add(side == LinkGraph.OUT ? graph.value(edge) : null);
        }
      }
    }
  }

  /** Its terms do not wait for each other, as those of a chain would. */
  private static long sumOf(MemorySegment block, long start, Field field, int rows) {
    long sum = 0;
    switch (field.kind()) {
      case FLOAT -> {
        for (long row = 0; row < rows; row++) {
          sum +=
              term(
                  Float.floatToIntBits(block.get(JAVA_FLOAT_UNALIGNED, start + row * Float.BYTES)),
                  row);
        }
      }
      case DOUBLE -> {
        for (long row = 0; row < rows; row++) {
          sum +=
              term(
                  Double.doubleToLongBits(
                      block.get(JAVA_DOUBLE_UNALIGNED, start + row * Double.BYTES)),
                  row);
        }
      }
      default -> {
        for (long row = 0; row < rows; row++) {
          sum += term(Blocks.bitsAt(block, start + row * field.width(), field), row);
        }
      }
    }
    return sum;
  }

  private static long term(long value, long row) {
    return mix(value + row * 0xD1B5_4A32_D192_ED03L);
  }

  private void add(long value) {
    hash = mix(hash + value);
  }

  /** It is invertible, so a change to one value always changes the result. */
  private static long mix(long value) {
    long mixed = (value + 0x6A09_E667_F3BC_C909L) * 0x9E37_79B9_7F4A_7C15L;
    mixed = (mixed ^ mixed >>> 32) * 0xD6E8_FEB8_6659_FD93L;
    return mixed ^ mixed >>> 29;
  }
}
