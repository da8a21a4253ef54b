package dev.furrow.inspector;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.furrow.Entity;
import dev.furrow.spi.view.ChunkView;
import dev.furrow.spi.view.FieldView;
import dev.furrow.spi.view.TableView;
import dev.furrow.spi.view.WorldView;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One frame of the plot. Where too many entities are in view it has a sample, which grows as the
 * view narrows. It is sent as:
 *
 * <pre>
 * | a point's x, y, colour: doubles | its handle | ... | the summary, as JSON | its length: int |
 * </pre>
 */
final class Scatter {
  static final int MOST_POINTS = 30_000;

  private static final int POINT_BYTES = 32;
  private static final String BY_ARCHETYPE = "archetype";
  private static final int MOST_ARCHETYPES = 9;

  /**
   * @param share of the entities in view that the points are; 1 if none is left out
   * @param notFinite how many of that share have no place
   * @param legend by colour, if that is the archetype; the rest have NaN
   * @param kept the place of the entity that was asked for, or nothing
   */
  record Summary(
      long tick, int points, double share, int notFinite, List<String> legend, List<Double> kept) {}

  /** One field of one table. */
  private record Source(FieldView field, int type, int position) {
    static @Nullable Source of(Columns.@Nullable Column column, TableView table) {
      int type = column == null ? -1 : table.types().indexOf(column.type());
      return column == null || type < 0
          ? null
          : new Source(column.field(), type, column.position());
    }

    MemorySegment in(ChunkView chunk) {
      return chunk.column(type, position);
    }
  }

  private record Part(Search.Match match, Source x, Source y, @Nullable Source colour) {}

  private final String xId;
  private final String yId;
  private final @Nullable String colourId;
  private final Search search;
  private final @Nullable Entity keep;
  private final double left;
  private final double right;
  private final double bottom;
  private final double top;

  // Made here, and so not in the world's time.
  private final ByteBuffer points;
  private final int[] rows = Sampler.newRows();

  private int notFinite;

  Scatter(Parameters query) {
    xId = query.required("x");
    yId = query.required("y");
    colourId = query.text("colour");
    search = query.search();
    keep = query.text("keep") == null ? null : query.entity("keep");
    boolean framed = Stream.of("x0", "x1", "y0", "y1").anyMatch(name -> query.text(name) != null);
    left = framed ? query.number("x0") : -Double.MAX_VALUE;
    right = framed ? query.number("x1") : Double.MAX_VALUE;
    bottom = framed ? query.number("y0") : -Double.MAX_VALUE;
    top = framed ? query.number("y1") : Double.MAX_VALUE;
    if (left > right || bottom > top) {
      throw new Refusal(400, "The view is inside out. x0 and y0 must be the lower ends.");
    }
    points = ByteBuffer.allocate(MOST_POINTS * POINT_BYTES).order(LITTLE_ENDIAN);
  }

  Summary take(WorldView view) {
    List<TableView> tables = view.tables();
    Columns.Column x = Columns.find(tables, xId);
    Columns.Column y = Columns.find(tables, yId);
    boolean byArchetype = BY_ARCHETYPE.equals(colourId);
    Columns.Column colour = colourId == null || byArchetype ? null : Columns.find(tables, colourId);
    List<Part> parts = new ArrayList<>();
    for (Search.Match match : search.in(view)) {
      Source across = Source.of(x, match.table());
      Source up = Source.of(y, match.table());
      if (across != null && up != null) {
        parts.add(new Part(match, across, up, Source.of(colour, match.table())));
      }
    }
    List<Part> coloured = byArchetype ? largest(parts) : List.of();
    double share = sample(parts, coloured);
    return new Summary(
        view.tick(), count(), share, notFinite, legendOf(coloured), placeOfKept(view, x, y));
  }

  Reply reply(Summary summary) {
    ByteBuffer json = Reply.json(summary).body().getFirst();
    ByteBuffer length =
        ByteBuffer.allocate(Integer.BYTES).order(LITTLE_ENDIAN).putInt(0, json.remaining());
    return new Reply(200, "application/octet-stream", List.of(points.flip(), json, length));
  }

  /** Takes the largest share that fits, give or take a factor of two or three, and returns it. */
  private double sample(List<Part> parts, List<Part> coloured) {
    long candidates = parts.stream().mapToLong(part -> part.match.table().size()).sum();
    double share = candidates <= MOST_POINTS ? 1 : 0.95 * MOST_POINTS / (double) candidates;
    boolean mayGrow = true;
    while (true) {
      if (!collect(parts, coloured, share)) {
        share /= 2;
        mayGrow = false;
      } else if (mayGrow && share < 1 && count() < MOST_POINTS / 3) {
        // Powers of two keep the share from changing with each frame.
        share = Math.min(1, share * Integer.highestOneBit(MOST_POINTS * 9 / 10 / (count() + 1)));
      } else {
        return share;
      }
    }
  }

  /** Returns false if there is no room. */
  private boolean collect(List<Part> parts, List<Part> coloured, double share) {
    points.clear();
    notFinite = 0;
    for (Part part : parts) {
      TableView table = part.match.table();
      int rank = rankOf(part, coloured);
      long key = table.types().stream().mapToLong(type -> type.id().hashCode()).sum() << 24;
      for (ChunkView chunk : table.chunks()) {
        int picked = Sampler.pick(chunk.count(), share, key++, rows);
        if (picked > 0 && !collect(part, chunk, picked, rank < 0 ? Double.NaN : rank)) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean collect(Part part, ChunkView chunk, int picked, double plainColour) {
    MemorySegment xs = part.x.in(chunk);
    MemorySegment ys = part.y.in(chunk);
    Source colour = part.colour;
    MemorySegment colours = colour == null ? xs : colour.in(chunk);
    for (int i = 0; i < picked; i++) {
      int row = rows[i];
      double x = part.x.field.number(xs, row);
      double y = part.y.field.number(ys, row);
      boolean isInView = x >= left && x <= right && y >= bottom && y <= top;
      if ((!isInView && Double.isFinite(x) && Double.isFinite(y))
          || !part.match.test().passes(chunk, row)) {
        continue;
      } else if (!isInView) {
        notFinite++;
      } else if (points.hasRemaining()) {
        points.putDouble(x).putDouble(y);
        points.putDouble(colour == null ? plainColour : colour.field.number(colours, row));
        points.putLong(chunk.handle(row));
      } else {
        return false;
      }
    }
    return true;
  }

  private List<Double> placeOfKept(
      WorldView view, Columns.@Nullable Column x, Columns.@Nullable Column y) {
    WorldView.Row at = keep == null ? null : view.find(keep);
    Source across = at == null ? null : Source.of(x, at.table());
    Source up = at == null ? null : Source.of(y, at.table());
    return at == null || across == null || up == null
        ? List.of()
        : Stream.of(across, up)
            .map(axis -> axis.field.number(axis.in(at.chunk()), at.row()))
            .toList();
  }

  private int count() {
    return points.position() / POINT_BYTES;
  }

  @SuppressWarnings("ReferenceEquality") // Comparing tables would go through their chunks.
  private static int rankOf(Part part, List<Part> coloured) {
    int rank = coloured.size() - 1;
    while (rank >= 0 && coloured.get(rank) != part) {
      rank--;
    }
    return rank;
  }

  private static List<Part> largest(List<Part> parts) {
    return parts.stream()
        .sorted(Comparator.comparingLong(part -> -part.match.table().size()))
        .limit(MOST_ARCHETYPES)
        .toList();
  }

  /** Names each by the types that not all of them have. */
  private static List<String> legendOf(List<Part> coloured) {
    List<List<String>> labels = coloured.stream().map(part -> part.match.table().labels()).toList();
    return labels.stream()
        .map(own -> {
          List<String> telling =
              own.stream()
                  .filter(label -> !labels.stream().allMatch(each -> each.contains(label)))
                  .toList();
          return String.join(", ", telling.isEmpty() ? own : telling);
        })
        .toList();
  }
}
