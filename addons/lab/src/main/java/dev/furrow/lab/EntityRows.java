package dev.furrow.lab;

import static dev.furrow.spi.Internals.INTERNALS;
import static java.util.Objects.requireNonNull;

import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.Link;
import dev.furrow.MultiComponent;
import dev.furrow.Query;
import dev.furrow.spi.Host;
import dev.furrow.spi.Selection;
import dev.furrow.spi.StoredChunk;
import dev.furrow.spi.StoredType;
import dev.furrow.spi.Term;
import dev.furrow.spi.image.Columns;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A row for each entity of a query, copied from the world's blocks by column. */
final class EntityRows implements Rows {
  private static final Field HANDLE = Field.of("entity", Entity.class);

  private record Source(StoredType type, Columns columns) {}

  private final Selection selection;
  private final boolean includesDisabled;
  private final List<Source> sources = new ArrayList<>();
  private final List<Field> fields = new ArrayList<>(List.of(HANDLE));

  /** With no components, it takes those with fields that the query names. */
  EntityRows(Query query, List<Class<? extends Component>> components) {
    selection = INTERNALS.selectionOf(query);
    includesDisabled = Term.anyIs(selection.terms(), Term.Role.INCLUDE_DISABLED);
    Host host = selection.host();
    Set<String> names = new HashSet<>(Set.of(HANDLE.name()));
    for (var type : new LinkedHashSet<>(components.isEmpty() ? namedBy(selection) : components)) {
      if (!hasCells(type)) {
        throw new IllegalArgumentException(
            "%s has no fields that fit one row. Name a record with fields, or an enum."
                .formatted(type.getSimpleName()));
      }
      sources.add(new Source(host.type(type), host.columns(type)));
      List<Field> own =
          Shape.of(type).fields.stream().map(field -> field.under(nameOf(type))).toList();
      Class<?> outer = Objects.requireNonNullElse(type.getEnclosingClass(), type);
      fields.addAll(Field.apartFrom(names, nameOf(outer), own));
    }
  }

  @Override
  public List<Field> fields() {
    return fields;
  }

  @Override
  public void addTo(Output output, @Nullable Long tick) throws IOException {
    Batch batch = output.batch;
    try {
      selection.visit((chunk, from, to) -> {
        for (int row = from; row < to; ) {
          int count = Math.min(to - row, batch.capacity - batch.size);
          copy(chunk, row, count, batch, tick);
          row += count;
          try {
            output.drainIfFull();
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        }
      });
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }

  private void copy(StoredChunk chunk, int from, int count, Batch batch, @Nullable Long tick) {
    int column = tick == null ? 0 : 1;
    for (int i = 0; i < count; i++) {
      if (tick != null) {
        batch.columns[0].setBits(batch.size + i, tick);
      }
      batch.columns[column].setBits(batch.size + i, chunk.handle(from + i));
    }
    column++;
    for (Source source : sources) {
      int first = column;
      boolean isIn = source.type.isIn(chunk.id());
      for (int field = 0; field < source.columns.widths().size(); field++) {
        Cells cells = batch.columns[column++];
        cells.absent.set(batch.size, batch.size + count, !isIn);
        if (isIn) {
          copy(source, field, chunk.id(), from, count, cells, batch.size);
        }
      }
      int location = (chunk.id() << StoredChunk.ROW_BITS) + from;
      for (int i = 0; i < count && isIn && !includesDisabled; i++) {
        for (int each = first; each < column && source.type.isDisabled(location + i); each++) {
          batch.columns[each].absent.set(batch.size + i);
        }
      }
    }
    batch.size += count;
  }

  private static void copy(
      Source source, int field, int chunk, int from, int count, Cells cells, int at) {
    int width = source.columns.widths().get(field);
    int place = source.columns.places().get(field);
    if (width == 0) {
      @Nullable Object[] objects = source.type.objects(chunk);
      for (int i = 0; i < count; i++) {
        cells.set(at + i, objects[(from + i) * source.columns.references() + place]);
      }
      return;
    }
    MemorySegment block = source.type.block(chunk);
    long start = block.byteSize() / source.columns.rowBytes() * place + (long) from * width;
    if (width == cells.kind.width) {
      MemorySegment.copy(
          block, ValueLayout.JAVA_BYTE, start, cells.bytes, at * width, count * width);
    } else { // An enum with few constants.
      for (int i = 0; i < count; i++) {
        cells.setBits(at + i, Byte.toUnsignedInt(block.get(ValueLayout.JAVA_BYTE, start + i)));
      }
    }
  }

  private static List<Class<? extends Component>> namedBy(Selection selection) {
    return selection.terms().stream()
        .filter(term ->
            EnumSet.of(Term.Role.WITH, Term.Role.ANY_OF, Term.Role.OPTIONAL).contains(term.role()))
        .flatMap(term -> term.types().stream())
        .filter(EntityRows::hasCells)
        .<Class<? extends Component>>map(type -> type.asSubclass(Component.class))
        .toList();
  }

  private static boolean hasCells(Class<?> type) {
    return (type.isRecord() || type.isEnum())
        && !MultiComponent.class.isAssignableFrom(type)
        && !Link.class.isAssignableFrom(type)
        && !Shape.of(type).fields.isEmpty();
  }

  private static String nameOf(Class<?> type) {
    String name = type.getSimpleName();
    return name.isEmpty() ? "other" : Character.toLowerCase(name.charAt(0)) + name.substring(1);
  }
}
