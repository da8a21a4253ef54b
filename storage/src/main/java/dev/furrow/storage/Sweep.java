package dev.furrow.storage;

import dev.furrow.storage.Parts.Part;
import dev.furrow.storage.memory.CellPool;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;
import org.jspecify.annotations.Nullable;

/**
 * One change to all of a query's entities. A table that matches whole changes chunk by chunk; the
 * entities of one that matches in part, or that each need values of their own, change one by one.
 * Whatever can be refused is refused first. The caller must hold the gate.
 */
public final class Sweep {
  /**
   * The entities of one table that match.
   *
   * @param some null if all do
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Portion(Table table, long @Nullable [] some) {
    long[] handles() {
      return some != null ? some : handlesOf(table);
    }
  }

  private final Storage storage;
  private final Observers observers;
  private final List<Portion> portions;
  private final long count;

  /** Takes portions that are not empty, in storage order. */
  public Sweep(Storage storage, List<Portion> portions) {
    this.storage = storage;
    this.observers = storage.observers();
    this.portions = portions;
    long total = 0;
    for (Portion portion : portions) {
      total += portion.some != null ? portion.some.length : portion.table.size();
    }
    this.count = total;
  }

  /** Returns how many entities matched. */
  public long destroy() {
    if (!storage.destruction().isPlain()) {
      LongArrayList handles = new LongArrayList((int) count);
      portions.forEach(portion -> handles.addAll(portion.handles()));
      storage.destruction().destroy(handles);
      return count;
    }
    for (Portion portion : portions) {
      if (portion.some == null) {
        storage.rows().destroyAll(portion.table);
      } else {
        Arrays.stream(portion.some).forEach(storage.rows()::destroy);
      }
    }
    return count;
  }

  /** Returns how many entities matched. */
  public long remove(BundleType types) {
    List<Table> targets = new ArrayList<>();
    for (Portion portion : portions) {
      long first = portion.some != null ? portion.some[0] : portion.table.chunk(0).handle(0);
      targets.add(storage.edits().afterRemoving(portion.table, types, first));
    }
    for (int i = 0; i < portions.size() && !types.plainRemove && observers.seeEndings(); i++) {
      for (long handle : portions.get(i).handles()) {
        observers.removing(handle, portions.get(i).table, targets.get(i));
      }
    }
    for (int i = 0; i < portions.size(); i++) {
      Portion portion = portions.get(i);
      if (targets.get(i) != portion.table) {
        if (portion.some == null) {
          ChunkTransfer.move(storage, portion.table, targets.get(i));
        }
        for (long handle : portion.handles()) {
          storage.rows().moveTo(handle, targets.get(i));
        }
      }
    }
    return count;
  }

  /** Returns how many entities matched. */
  public long set(Parts given) {
    if (count > 1) {
      given.refuseSharing("Set one on each entity");
    }
    List<Setting> settings = new ArrayList<>();
    for (Portion portion : portions) {
      settings.add(new Setting(portion, given.completed(portion.table)));
    }
    for (Setting setting : settings) {
      setting.forEachObserved(handle -> observers.replacing(handle, setting.table, setting.parts));
    }
    try {
      settings.forEach(Setting::apply);
    } finally {
      settings.forEach(Setting::announce);
    }
    return count;
  }

  private static long[] handlesOf(Table table) {
    long[] handles = new long[table.size()];
    int next = 0;
    for (TableChunk chunk : table.chunks) {
      for (int row = 0; row < chunk.count; row++) {
        handles[next++] = chunk.handle(row);
      }
    }
    return handles;
  }

  /** The giving of parts to one portion. */
  private final class Setting {
    final Table table;
    final Parts parts;
    private final boolean byChunk;
    private final boolean observed;

    /** Listed first, since other portions' entities may join the table. */
    private final long[] handles;

    /** Each entity's own parts, made before any changes; none if they go by chunk. */
    private final Parts[] made;

    private boolean applied;

    Setting(Portion portion, Parts parts) {
      boolean uniform = portion.some == null;
      boolean anyObserved = false;
      for (Part part : parts.all()) {
        uniform &= part.isUniform();
        anyObserved |= part.store().observations.length != 0;
      }
      this.table = portion.table;
      this.parts = parts;
      this.byChunk = uniform;
      this.observed = anyObserved;
      this.handles = byChunk && !observed ? new long[0] : portion.handles();
      this.made = new Parts[byChunk ? 0 : handles.length];
      Arrays.setAll(made, _ -> parts.made());
    }

    /** If memory ran out, only those that gained a component are known to have changed. */
    void announce() {
      forEachObserved(handle -> {
        if (applied || storage.tableOf(handle) != table) {
          observers.given(handle, table, parts);
        }
      });
    }

    void forEachObserved(LongConsumer action) {
      for (int i = 0; observed && i < handles.length; i++) {
        action.accept(handles[i]);
      }
    }

    void apply() {
      long[] oneByOne = handles;
      if (byChunk) {
        Table target = storage.tables().plus(table, parts);
        List<TableChunk> chunks =
            target == table ? table.chunks : ChunkTransfer.move(storage, table, target);
        for (Part part : parts.all()) {
          fill(chunks, part);
        }
        oneByOne = target == table ? new long[0] : handlesOf(table);
      }
      for (int i = 0; i < oneByOne.length; i++) {
        storage.edits().write(oneByOne[i], byChunk ? parts : made[i]);
      }
      applied = true;
    }

    /** The first chunk has the most rows, so the others copy from it. */
    private void fill(List<TableChunk> chunks, Part part) {
      Store store = part.store();
      for (int i = 0; i < chunks.size(); i++) {
        TableChunk chunk = chunks.get(i);
        for (int row = 0; store.isWatched() && table.has(store) && row < chunk.count; row++) {
          Edits.markIfDifferent(chunk.location(row), part, CellPool.NONE);
        }
        MemorySegment block = store.writing(chunk);
        if (i == 0) {
          store.write(block, chunk.location(0), part.value());
          store.repeat(chunk, 0, chunk.count);
        } else {
          store.copy(chunks.getFirst(), 0, chunk, 0, chunk.count);
        }
      }
    }
  }
}
