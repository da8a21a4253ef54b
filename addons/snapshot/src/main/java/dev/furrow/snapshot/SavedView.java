package dev.furrow.snapshot;

import static java.util.Objects.requireNonNull;

import dev.furrow.Entity;
import dev.furrow.spi.image.Counters;
import dev.furrow.spi.image.MarkKey;
import dev.furrow.spi.image.Piece;
import dev.furrow.spi.view.ChunkView;
import dev.furrow.spi.view.Fact;
import dev.furrow.spi.view.FieldView;
import dev.furrow.spi.view.FileViewer;
import dev.furrow.spi.view.FrozenView;
import dev.furrow.spi.view.Labels;
import dev.furrow.spi.view.LazyList;
import dev.furrow.spi.view.Opened;
import dev.furrow.spi.view.Plan;
import dev.furrow.spi.view.TableView;
import dev.furrow.spi.view.TypeView;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A file's state, or a copy of a snapshot's, as people are shown it. It needs no user's class. */
final class SavedView implements FrozenView {
  private static final String LOGIC_STAGE = "dev.furrow.logic.Logic$Stage";

  private final Desk desk;
  private final Saved saved;
  private final SavedRows rows;
  private final ValueText text;
  private final IdentityHashMap<SavedType, TypeView> types = new IdentityHashMap<>();
  private final IdentityHashMap<Saved.Table, TableView> byTable = new IdentityHashMap<>();
  private final List<TableView> tables = new ArrayList<>();

  @FunctionalInterface
  interface Reading {
    Saved onto(Desk desk) throws IOException;
  }

  private SavedView(Desk desk, Saved saved) {
    this.desk = desk;
    this.saved = saved;
    this.rows = new SavedRows(saved);
    this.text = new ValueText(saved.items);
    int first = 0;
    for (Saved.Table table : saved.tables) {
      List<SavedRows.Block> blocks = rows.blocks.subList(first, first + table.chunks().size());
      first += blocks.size();
      long size = table.chunks().stream().mapToLong(Saved.Chunk::count).sum();
      int rowBytes =
          table.types().stream()
              .mapToInt(type -> type.kind == SavedType.Kind.VALUE ? type.rowBytes : 0)
              .sum();
      tables.add(
          new TableView(
              table.types().stream().map(this::viewOf).toList(),
              blocks.stream().<ChunkView>map(Rows::new).toList(),
              size,
              0,
              size * rowBytes));
      byTable.put(table, tables.getLast());
    }
  }

  static FrozenView of(Reading reading) throws IOException {
    Desk desk = new Desk();
    try {
      return new SavedView(desk, reading.onto(desk));
    } catch (IOException | RuntimeException | Error e) {
      desk.close();
      throw e;
    }
  }

  @Override
  public long tick() {
    return saved.counters.getOrDefault(Counters.TICKS, 0L);
  }

  @Override
  public long count() {
    return saved.count();
  }

  @Override
  public long memoryUsed() {
    return 0;
  }

  @Override
  public List<TableView> tables() {
    return tables;
  }

  @Override
  public boolean hasDeadRows() {
    return false;
  }

  @Override
  public @Nullable Row find(Entity entity) {
    SavedRows.Row at = rows.find(entity);
    return at == null
        ? null
        : new Row(requireNonNull(byTable.get(at.block().table())), new Rows(at.block()), at.row());
  }

  @Override
  public List<Ties> links(Entity entity, int most) {
    List<Ties> all = new ArrayList<>();
    for (Saved.Links links : saved.links) {
      all.add(ties(links, (int) entity.bits(), false, most));
      all.add(ties(links, (int) entity.bits(), true, most));
    }
    return all;
  }

  @Override
  public SortedMap<String, @Nullable Object> resources() {
    SortedMap<String, @Nullable Object> byName = new TreeMap<>();
    saved.resources.forEach((name, value) -> byName.put(name, follow(value)));
    return byName;
  }

  @Override
  public Opened open(Object value, int most) {
    if (!(value instanceof Item(var def, var values))) {
      return Opened.as(text.of(value));
    }
    String type = Labels.simple(def.type());
    return switch (def.kind()) {
      case ARRAY, FIXED, CONTAINER ->
          def.isMap()
              ? Opened.entries(values.size() / 2, first(values, 2 * most))
              : Opened.elements(values.size(), first(values, most));
      case RECORD, OBJECT -> fieldsOf(type, def.names(), first(values, def.names().size()));
      case CODED -> Opened.fields(type, List.of("saved as"), first(values, 1));
      default -> Opened.as(text.of(value));
    };
  }

  @Override
  public List<Fact> addOns() {
    return List.of();
  }

  @Override
  public Plan plan() {
    return Plan.NONE;
  }

  @Override
  public void close() {
    desk.close();
  }

  /** Leaves out the field that every logic inherits, as a live world does. */
  private static Opened fieldsOf(String type, List<String> names, List<@Nullable Object> values) {
    List<Integer> own =
        IntStream.range(0, values.size())
            .filter(
                i -> !(values.get(i) instanceof Item(var def, _) && def.type().equals(LOGIC_STAGE)))
            .boxed()
            .toList();
    return Opened.fields(
        type,
        own.stream().map(names::get).toList(),
        LazyList.<@Nullable Object>of(own.size(), i -> values.get(own.get(i))));
  }

  private Ties ties(Saved.Links links, int slot, boolean isIncoming, int most) {
    List<Entity> others = new ArrayList<>();
    List<@Nullable Object> values = new ArrayList<>();
    int count = 0;
    for (int i = 0; i < links.sources().size(); i++) {
      int link = isIncoming ? links.arrival(i) : i;
      if ((isIncoming ? links.targets() : links.sources()).get(link) == slot && count++ < most) {
        others.add(rows.entityIn((isIncoming ? links.sources() : links.targets()).get(link)));
        values.add(follow(links.values().get(link)));
      }
    }
    return new Ties(viewOf(links.type()), isIncoming, count, others, values);
  }

  private List<@Nullable Object> first(List<@Nullable Object> values, int most) {
    return LazyList.<@Nullable Object>of(Math.min(values.size(), most), i -> follow(values.get(i)));
  }

  /** An object that was saved as an entity, such as an actor, is shown as that. */
  private @Nullable Object follow(@Nullable Object value) {
    Object opened = text.open(value);
    return opened instanceof Item(var def, var values)
            && def.kind() == Item.Kind.CODED
            && values.size() == 1
            && values.getFirst() instanceof Entity entity
        ? entity
        : opened;
  }

  private TypeView viewOf(SavedType type) {
    return types.computeIfAbsent(
        type,
        _ ->
            new TypeView(
                type.name,
                type.key,
                switch (type.kind) {
                  case LIST -> TypeView.Role.LIST;
                  case LINK -> TypeView.Role.LINK;
                  case LOCAL -> TypeView.Role.UNSAVED;
                  case VALUE, OBJECT, EVENT -> TypeView.Role.VALUE;
                },
                type.columns.stream().map(SavedView::viewOf).toList()));
  }

  private static FieldView viewOf(SavedType.Column column) {
    Primitive primitive = column.primitive();
    return new FieldView(
        column.path(),
        primitive == null ? FieldView.Kind.REFERENCE : FieldView.Kind.valueOf(primitive.name()),
        column.constants());
  }

  private final class Rows implements ChunkView {
    private final SavedRows.Block block;
    private final Saved.Chunk chunk;

    Rows(SavedRows.Block block) {
      this.block = block;
      this.chunk = block.chunk();
    }

    @Override
    public int count() {
      return chunk.count();
    }

    @Override
    public int slot(int row) {
      return (int) chunk.handle(row);
    }

    @Override
    public long handle(int row) {
      return chunk.handle(row);
    }

    @Override
    public boolean isDisabled(int row) {
      return block.has(new SavedRows.Bit(MarkKey.Role.DISABLED, "", ""), row);
    }

    @Override
    public boolean isDisabled(int type, int row) {
      return block.has(new SavedRows.Bit(MarkKey.Role.DISABLED, typeAt(type).id(), ""), row);
    }

    @Override
    public MemorySegment column(int type, int field) {
      Piece slice = sliceOf(type);
      return slice.memory.asSlice(slice.offset(typeAt(type).places[field], 0, 0));
    }

    @Override
    public @Nullable Object reference(int type, int field, int row) {
      return follow(typeAt(type).value(sliceOf(type), field, row));
    }

    @Override
    public List<@Nullable Object> list(int type, int row) {
      Object list = rows.value(new SavedRows.Row(block, row), typeAt(type).id());
      String element = typeAt(type).name;
      List<@Nullable Object> values = ((Item) requireNonNull(list)).values();
      return LazyList.<@Nullable Object>of(
          values.size(),
          i ->
              values.get(i) instanceof Item(var def, var fields)
                  ? new Item(new Item.Def(def.kind(), element, def.names()), fields)
                  : values.get(i));
    }

    private SavedType typeAt(int type) {
      return block.table().types().get(type);
    }

    private Piece sliceOf(int type) {
      return chunk.cells().get(type).slices().getFirst();
    }
  }

  /** How an inspector opens files. */
  public static final class Viewer implements FileViewer {
    public Viewer() {}

    @Override
    public FrozenView view(Path file) throws IOException {
      return of(desk -> desk.read(file));
    }
  }
}
