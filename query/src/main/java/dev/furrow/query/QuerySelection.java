package dev.furrow.query;

import static dev.furrow.spi.Internals.INTERNALS;
import static java.util.Objects.requireNonNull;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Entities;
import dev.furrow.Query;
import dev.furrow.spi.Host;
import dev.furrow.spi.Selection;
import dev.furrow.spi.Term;
import dev.furrow.storage.Parts;
import dev.furrow.storage.RowBits;
import dev.furrow.storage.Storage;
import dev.furrow.storage.Store;
import dev.furrow.storage.Sweep;
import dev.furrow.storage.Sweep.Portion;
import dev.furrow.storage.Table;
import dev.furrow.storage.TableChunk;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The engine's side of a {@link Query}. Any thread may call it: the gate refuses those that must
 * not.
 */
public final class QuerySelection implements Selection {
  private static final String NOT_IN_PARALLEL =
      "A parallel() system cannot read a query. Remove parallel().";

  private final Filters filters;
  private final Storage storage;
  private final List<Term> terms;
  private final Matches.Shape shape;
  private @Nullable RowFilter filter;

  QuerySelection(Filters filters, List<Term> terms) {
    this.filters = filters;
    this.storage = filters.storage;
    this.terms = List.copyOf(terms);
    this.shape = filters.shape(this, terms, List.of());
  }

  /** Returns a query's selection, or throws if it is another world's. */
  public static QuerySelection of(Query query, Storage storage) {
    requireNonNull(query, "The query is null. Make one with the world's query().");
    if (INTERNALS.selectionOf(query) instanceof QuerySelection own && own.storage.equals(storage)) {
      return own;
    }
    throw new IllegalArgumentException(query + " is another world's. Make it on this one.");
  }

  @Override
  public List<Term> terms() {
    return terms;
  }

  @Override
  public Selection plus(Term term) {
    List<Term> more = new ArrayList<>(terms);
    more.add(term);
    return filters.select(more);
  }

  @Override
  public long count() {
    return storage.use(NOT_IN_PARALLEL, () -> countAll(prepared()));
  }

  @Override
  public Entities first(int limit) {
    return storage.use(
        NOT_IN_PARALLEL,
        () -> {
          RowFilter rows = prepared();
          long[] handles = new long[limit == Integer.MAX_VALUE ? countAll(rows) : limit];
          int size = 0;
          for (Table table : rows.matches.tablesInOrder()) {
            size = list(table, rows, handles, size);
          }
          return INTERNALS.listed(handles, size);
        });
  }

  @Override
  public void visit(Visitor visitor) {
    var _ =
        storage.use(
            NOT_IN_PARALLEL,
            () -> {
              RowFilter rows = prepared();
              for (Table table : rows.matches.tablesInOrder()) {
                for (int i = 0; i < table.chunkCount(); i++) {
                  visit(table.chunk(i), rows, visitor);
                }
              }
              return this;
            });
  }

  @Override
  public Host host() {
    return filters.host.get();
  }

  @Override
  public <T extends Component> Entities sortedBy(Class<T> type, Function<? super T, ?> key) {
    Entities entities = first(Integer.MAX_VALUE);
    Store store = storage.catalog().store(type);
    Object[] keys = new Object[entities.size()];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = key.apply(type.cast(store.get(entities.get(i))));
      if (keys[i] == null) {
        throw new NullPointerException(
            "The key of entity "
                + entities.get(i)
                + " is null. Return a value that can be compared.");
      }
    }
    long[] handles = Sorting.order(keys);
    Arrays.setAll(handles, i -> entities.get((int) handles[i]).bits());
    return INTERNALS.listed(handles, handles.length);
  }

  @Override
  public long destroy() {
    return storage.change(() -> sweep().destroy());
  }

  @Override
  public long set(Bundle[] parts) {
    return storage.change(() -> sweep().set(Parts.of(storage.catalog(), parts)));
  }

  @Override
  public long remove(Class<?> type) {
    return storage.change(() -> sweep().remove(storage.catalog().bundle(type)));
  }

  /** Returns a change to the entities that match now. The caller must hold the gate. */
  public Sweep sweep() {
    RowFilter rows = prepared();
    List<Portion> portions = new ArrayList<>();
    for (Table table : rows.matches.tablesInOrder()) {
      int count = countIn(table, rows);
      if (count > 0) {
        long[] some = count < table.size() ? new long[count] : null;
        if (some != null) {
          list(table, rows, some, 0);
        }
        portions.add(new Portion(table, some));
      }
    }
    return new Sweep(storage, portions);
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder("query()");
    for (Term term : terms) {
      text.append('.').append(term);
    }
    return text.toString();
  }

  private RowFilter prepared() {
    if (filter == null) {
      filter = filters.filter(shape, terms);
    }
    filter.prepare();
    return filter;
  }

  private static void visit(TableChunk chunk, RowFilter rows, Visitor visitor) {
    long[] bits = new long[RowBits.WORDS];
    var _ = rows.select(chunk, 0, chunk.count(), bits);
    BitSet matching = BitSet.valueOf(bits);
    for (int from = matching.nextSetBit(0); from >= 0; ) {
      int to = matching.nextClearBit(from);
      visitor.rows(chunk, from, to);
      from = matching.nextSetBit(to);
    }
  }

  private static int countAll(RowFilter rows) {
    int count = 0;
    for (Table table : rows.matches.tables()) {
      count += countIn(table, rows);
    }
    return count;
  }

  private static int countIn(Table table, RowFilter rows) {
    if (rows.passesAll()) {
      return table.size();
    }
    long[] bits = new long[RowBits.WORDS];
    int count = 0;
    for (int i = 0; i < table.chunkCount(); i++) {
      count += rows.select(table.chunk(i), 0, table.chunk(i).count(), bits);
    }
    return count;
  }

  /** Adds a table's matching handles while there is room, and returns how many there then are. */
  private static int list(Table table, RowFilter rows, long[] handles, int size) {
    for (int i = 0; i < table.chunkCount() && size < handles.length; i++) {
      TableChunk chunk = table.chunk(i);
      long[] bits = new long[RowBits.WORDS];
      var _ = rows.select(chunk, 0, chunk.count(), bits);
      for (int word = 0; word < bits.length; word++) {
        for (long left = bits[word]; left != 0 && size < handles.length; left &= left - 1) {
          handles[size++] = chunk.handle(word * Long.SIZE + Long.numberOfTrailingZeros(left));
        }
      }
    }
    return size;
  }
}
