package dev.furrow.storage;

import dev.furrow.Entity;
import dev.furrow.archetype.EntityFields;
import dev.furrow.archetype.Field;
import dev.furrow.archetype.Layout;
import dev.furrow.spi.TypeKey;
import dev.furrow.spi.view.ChunkView;
import dev.furrow.spi.view.FieldView;
import dev.furrow.spi.view.LazyList;
import dev.furrow.spi.view.TableView;
import dev.furrow.spi.view.TypeView;
import dev.furrow.spi.view.WorldView;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Shows a world's rows as they lie. It moves and writes nothing, so other threads may read
 * meanwhile. It is for one thread at a time.
 */
public final class Views {
  private final Storage storage;
  private final IdentityHashMap<Store, TypeView> types = new IdentityHashMap<>();
  private final IdentityHashMap<Table, List<TypeView>> typesOfTables = new IdentityHashMap<>();

  public Views(Storage storage) {
    this.storage = storage;
  }

  public boolean hasDeadRows() {
    return storage.count() != storage.index.living();
  }

  public List<TableView> tables() {
    return storage.tables().inStorageOrder().stream()
        .filter(table -> table.size() > 0)
        .map(this::viewOf)
        .toList();
  }

  public WorldView.@Nullable Row find(Entity entity) {
    int location = storage.locate(Storage.bits(entity));
    if (location < 0) {
      return null;
    }
    TableChunk chunk = storage.chunkAt(location);
    return new WorldView.Row(viewOf(chunk.table), new Rows(storage, chunk), Location.row(location));
  }

  public List<WorldView.Ties> links(Entity entity, int most) {
    List<WorldView.Ties> all = new ArrayList<>();
    int slot = (int) entity.bits();
    for (LinkType type : storage.catalog().linkTypes()) {
      for (int side : new int[] {LinkGraph.OUT, LinkGraph.IN}) {
        List<Entity> others = new ArrayList<>();
        List<@Nullable Object> values = new ArrayList<>();
        int count = 0;
        for (int edge = type.graph.first(side, slot);
            edge != 0;
            edge = type.graph.next(side, edge)) {
          if (count++ < most) {
            others.add(new Entity(type.otherEnd(side, edge)));
            values.add(type.graph.value(edge));
          }
        }
        all.add(
            new WorldView.Ties(viewOf(type.store), side == LinkGraph.IN, count, others, values));
      }
    }
    return all;
  }

  private TableView viewOf(Table table) {
    int chunks = table.chunkCount();
    int last = table.last == null ? 0 : table.last.capacity();
    long full = Math.max(0, chunks - 1);
    return new TableView(
        typesOfTables.computeIfAbsent(
            table, _ -> Stream.of(table.stores).map(this::viewOf).toList()),
        LazyList.of(chunks, position -> new Rows(storage, table.chunk(position))),
        table.size(),
        full * TableChunk.MAX_ROWS + last,
        (full * TableChunk.pitch(TableChunk.MAX_ROWS) + TableChunk.pitch(last))
            * (table.rowBytes - Integer.BYTES));
  }

  private TypeView viewOf(Store store) {
    return types.computeIfAbsent(store, Views::describe);
  }

  private static TypeView describe(Store store) {
    Layout layout = store.layout();
    TypeKey key = store.key();
    return new TypeView(
        layout.type().getName(),
        key == null ? null : key.name(),
        switch (layout.kind()) {
          case DATA, OBJECT -> TypeView.Role.VALUE;
          case LIST -> TypeView.Role.LIST;
          case LINK -> TypeView.Role.LINK;
        },
        layout.kind().isValue()
            ? layout.fields().stream().map(field -> describe(layout, field)).toList()
            : List.of());
  }

  private static FieldView describe(Layout layout, Field field) {
    if (EntityFields.isHandle(layout.type(), field.path())) {
      String path = field.path().substring(0, field.path().lastIndexOf('.'));
      return new FieldView(path, FieldView.Kind.ENTITY, List.of());
    }
    return new FieldView(
        field.path(),
        FieldView.Kind.valueOf(field.kind().name()),
        field.type().isEnum()
            ? Stream.of(field.type().getEnumConstants())
                .map(each -> ((Enum<?>) each).name())
                .toList()
            : List.of());
  }

  private record Rows(Storage storage, TableChunk chunk) implements ChunkView {
    @Override
    public int count() {
      return chunk.count;
    }

    @Override
    public int slot(int row) {
      return chunk.slots[row];
    }

    @Override
    public long handle(int row) {
      long handle = chunk.handle(row);
      return storage.locate(handle) < 0 ? 0 : handle;
    }

    @Override
    public boolean isDisabled(int row) {
      RowBits disabled = storage.toggles().disabledEntities();
      return disabled != null && disabled.get(chunk.location(row));
    }

    @Override
    public boolean isDisabled(int type, int row) {
      return chunk.table.stores[type].isDisabled(chunk.location(row));
    }

    @Override
    public MemorySegment column(int type, int field) {
      Store store = chunk.table.stores[type];
      MemorySegment block = store.block(chunk.id);
      return block.asSlice(store.columnOffset(block, store.layout().fields().get(field)));
    }

    @Override
    public @Nullable Object reference(int type, int field, int row) {
      Store store = chunk.table.stores[type];
      return store.objects(chunk.id)[store.referenceAt(store.layout().fields().get(field), row)];
    }

    @Override
    public List<@Nullable Object> list(int type, int row) {
      ListColumn lists = chunk.table.stores[type].asLists();
      int location = chunk.location(row);
      return LazyList.<@Nullable Object>of(
          lists.size(location), index -> lists.get(location, index));
    }
  }
}
