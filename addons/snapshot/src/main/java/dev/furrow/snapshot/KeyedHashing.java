package dev.furrow.snapshot;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.util.Objects.requireNonNull;

import dev.furrow.Entity;
import dev.furrow.Link;
import dev.furrow.spi.StoredType;
import dev.furrow.spi.image.ChunkImage;
import dev.furrow.spi.image.Counters;
import dev.furrow.spi.image.Image;
import dev.furrow.spi.image.LinksImage;
import dev.furrow.spi.image.MarkKey;
import dev.furrow.spi.image.Marks;
import dev.furrow.spi.image.Piece;
import dev.furrow.spi.image.TableImage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One {@link KeyedChecksum} of one image. It is a sum, so that order does not count. Each term
 * starts from an entity's key and a type's name, and takes in one value.
 */
final class KeyedHashing {
  private static final int ROWS = ChunkImage.MAX_ROWS;
  private static final long DISABLED = Mix.text("disabled");

  private final Shapes shapes;
  private final Image image;
  private final @Nullable Memos memos;
  private final EntityKeys keys;
  private final long[] rowKeys = new long[ROWS];
  private final long[] terms = new long[ROWS];
  private final RowHashes rows;
  private long sum;

  /**
   * @param memos what mutable objects held; null to read them as they are
   */
  KeyedHashing(Shapes shapes, Image image, @Nullable Memos memos, EntityKeys keys) {
    this.shapes = shapes;
    this.image = image;
    this.memos = memos;
    this.keys = keys;
    this.rows = new RowHashes(this::newWriter);
  }

  long of(Class<?> key, Set<Class<?>> types) {
    types.forEach(this::refuseTransient);
    List<TableImage> keyed =
        image.tables.stream().filter(table -> FrameReader.positionOf(table, key) >= 0).toList();
    keys.reset((int) image.counters.get(Counters.SLOTS));
    keyed.forEach(table -> readKeys(table, key));
    EntityKeys.Twins twins = keys.findTwins();
    if (twins != null) {
      throw new IllegalStateException(
          "Entities %s and %s both have the key %s. Give each its own."
              .formatted(
                  new Entity(twins.first()),
                  new Entity(twins.second()),
                  keyOf(twins.first(), keyed, key)));
    }
    keyed.forEach(table -> addTable(table, key, types));
    image.links.stream().filter(links -> isAmong(links.type, types)).forEach(this::addLinks);
    return Mix.finish(sum);
  }

  private void refuseTransient(Class<?> type) {
    if (shapes.isTransient(type)) {
      throw new IllegalArgumentException(
          type.getSimpleName()
              + " is transient, and so differs from process to process. Leave it out of the checksum.");
    }
  }

  private void readKeys(TableImage table, Class<?> key) {
    Form form = shapes.formOf(key);
    int position = FrameReader.positionOf(table, key);
    LongUnaryOperator refusal =
        _ -> {
          throw new IllegalArgumentException(
              "The key %s holds an entity, whose handle differs from world to world. Use a number or a name."
                  .formatted(key.getSimpleName()));
        };
    for (ChunkImage chunk : table.chunks) {
      Arrays.fill(terms, 0, chunk.count, Mix.text(key.getName()));
      rows.takeIn(form, chunk.values[position], 0, terms, chunk.count, refusal);
      for (int row = 0; row < chunk.count; row++) {
        keys.put(chunk.handle(row), terms[row]);
      }
      add(chunk.count);
    }
  }

  private Object keyOf(long handle, List<TableImage> tables, Class<?> key) {
    for (TableImage table : tables) {
      for (ChunkImage chunk : table.chunks) {
        Piece values = chunk.values[FrameReader.positionOf(table, key)];
        for (int row = 0; values != null && row < chunk.count; row++) {
          if (chunk.handle(row) == handle) {
            return shapes.formOf(key).read(values, row, UnaryOperator.identity());
          }
        }
      }
    }
    return key.getSimpleName();
  }

  private void addTable(TableImage table, Class<?> key, Set<Class<?>> types) {
    for (int position = 0; position < table.chunks.size(); position++) {
      ChunkImage chunk = table.chunks.get(position);
      for (int row = 0; row < chunk.count; row++) {
        rowKeys[row] = keys.ofSlot((int) chunk.handle(row));
      }
      for (int i = 0; i < table.types.size(); i++) {
        Class<?> type = table.types.get(i).valueClass();
        if (isAmong(table.types.get(i), types)
            && type != key
            && !Link.class.isAssignableFrom(type)) {
          addCell(shapes.formOf(type), chunk.count, chunk.values[i], chunk.sizes[i]);
        }
      }
      for (Marks marks : table.marks) {
        StoredType type = marks.key.type();
        if (marks.key.role() == MarkKey.Role.DISABLED && (type == null || isAmong(type, types))) {
          addDisabled(marks, position, type == null ? 0 : Mix.text(type.valueClass().getName()));
        }
      }
    }
  }

  private void addCell(Form form, int count, @Nullable Piece values, @Nullable Piece sizes) {
    long name = Mix.text(form.type.getName());
    for (int row = 0; row < count; row++) {
      terms[row] = Mix.step(rowKeys[row], name);
    }
    if (sizes == null) {
      rows.takeIn(form, values, 0, terms, count, keys::of);
    }
    add(count);
    if (sizes != null) {
      addLists(form, count, requireNonNull(values), sizes);
    }
  }

  /** Each value is a term of its own, which takes in its index. */
  private void addLists(Form form, int count, Piece values, Piece sizes) {
    long name = Mix.text(form.type.getName());
    int waiting = 0;
    long done = 0;
    for (int row = 0; row < count; row++) {
      int size = sizes.memory.getAtIndex(JAVA_INT, row);
      for (int index = 0; index < size; index++) {
        terms[waiting++] = Mix.step(Mix.step(rowKeys[row], name), index);
        if (waiting == ROWS || done + waiting == values.count) {
          rows.takeIn(form, values, done, terms, waiting, keys::of);
          add(waiting);
          done += waiting;
          waiting = 0;
        }
      }
    }
  }

  private void addDisabled(Marks marks, int chunk, long name) {
    for (int word = 0; word < Marks.WORDS; word++) {
      for (long left = marks.words[chunk * Marks.WORDS + word]; left != 0; left &= left - 1) {
        long key = rowKeys[word * Long.SIZE + Long.numberOfTrailingZeros(left)];
        sum += Mix.finish(Mix.step(Mix.step(key, DISABLED), name));
      }
    }
  }

  private void addLinks(LinksImage links) {
    Class<?> type = links.type.valueClass();
    long name = Mix.text(type.getName());
    boolean hasFields = !shapes.asRecord(type).members.isEmpty();
    List<@Nullable Object> records = new ArrayList<>();
    for (int done = 0; done < links.size; ) {
      int count = 0;
      records.clear();
      for (; done < links.size && count < ROWS; done++) {
        long source = keys.ofSlot(links.sources[done]);
        long target = keys.ofSlot(links.targets[done]);
        if (source != EntityKeys.NONE && target != EntityKeys.NONE) {
          terms[count++] = Mix.step(Mix.step(source, name), target);
          records.add(links.values[done]);
        }
      }
      if (hasFields) {
        ObjectHashes.takeIn(records, Shape.nameOf(type), terms, newWriter(), keys::of);
      }
      add(count);
    }
  }

  private void add(int count) {
    long total = 0;
    for (int row = 0; row < count; row++) {
      total += Mix.finish(terms[row]);
    }
    sum += total;
  }

  private ItemWriter newWriter() {
    return new ItemWriter(shapes, image, memos, ItemWriter.Purpose.FILE);
  }

  private static boolean isAmong(StoredType type, Set<Class<?>> types) {
    return type.key() == null && types.contains(type.valueClass());
  }
}
