package dev.furrow.inspector;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.furrow.Entity;
import dev.furrow.spi.view.ChunkView;
import dev.furrow.spi.view.FieldView;
import dev.furrow.spi.view.TableView;
import dev.furrow.spi.view.WorldView;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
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
  static final int MOST_POINTS = 25_000;

  private static final int POINT_BYTES = 32;
  private static final String BY_ARCHETYPE = "archetype";
  private static final int MOST_ARCHETYPES = 9;

  /** The smallest archetypes, such as a sun's or a player's, are kept whole up to this in all. */
  private static final int RARE_POINTS = 1_000;

  /**
   * @param share of each large archetype that was looked at; 1 if none is left out
   * @param inView an estimate, unless that is 1
   * @param notFinite how many of that share have no place
   * @param legend by colour, if that is the archetype; the rest have NaN
   * @param kept the place of the entity that was asked for, or nothing
   */
  record Summary(
      long tick,
      int points,
      double share,
      long inView,
      int notFinite,
      List<String> legend,
      List<Double> kept) {}

  /** One field of one table. */
  private record Source(FieldView field, int type, int position) {
    static @Nullable Source of(Columns.@Nullable Column column, TableView table) {
      int type = column == null ? -1 : table.types().indexOf(column.type());
      return column == null || type < 0
          ? null
          : new Source(column.field(), type, column.position());
    }

    void gather(ChunkView chunk, int[] rows, int count, double[] values) {
      field.numbers(chunk.column(type, position), rows, count, values);
    }

    double at(WorldView.Row place) {
      return field.number(place.chunk().column(type, position), place.row());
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
  private final int[] rows = new int[Sampler.ROWS];
  private final double[] xs = new double[Sampler.ROWS];
  private final double[] ys = new double[Sampler.ROWS];
  private final double[] colours = new double[Sampler.ROWS];
  private final long[] handles = new long[Sampler.ROWS];

  private int notFinite;
  private double inView;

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
    // So the rare are drawn on top.
    parts.sort(Comparator.comparingLong(part -> -part.match.table().size()));
    List<Part> coloured =
        parts.subList(0, byArchetype ? Math.min(parts.size(), MOST_ARCHETYPES) : 0);
    double share = sample(parts, coloured.size());
    return new Summary(
        view.tick(),
        count(),
        share,
        Math.round(inView),
        notFinite,
        legendOf(coloured),
        placeOfKept(view, x, y));
  }

  Reply reply(Summary summary) {
    ByteBuffer json = Reply.json(summary).body().getFirst();
    ByteBuffer length =
        ByteBuffer.allocate(Integer.BYTES).order(LITTLE_ENDIAN).putInt(0, json.remaining());
    return new Reply(200, "application/octet-stream", List.of(points.flip(), json, length));
  }

  /** Takes the largest share that fits, give or take a factor of two or three, and returns it. */
  private double sample(List<Part> parts, int coloured) {
    long candidates = rowsIn(parts);
    double share = candidates <= MOST_POINTS ? 1 : 0.93 * MOST_POINTS / (double) candidates;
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
  private boolean collect(List<Part> parts, int coloured, double share) {
    points.clear();
    notFinite = 0;
    inView = 0;
    long rowsLeft = rowsIn(parts);
    for (int rank = 0; rank < parts.size(); rank++) {
      Part part = parts.get(rank);
      TableView table = part.match.table();
      double own = rowsLeft <= RARE_POINTS ? 1 : share;
      int before = count();
      long key = table.types().stream().mapToLong(type -> type.id().hashCode()).sum() << 24;
      for (ChunkView chunk : table.chunks()) {
        int count = part.match.test().mayPass(chunk) ? chunk.count() : 0;
        int picked = Sampler.pick(count, own, key++, rows);
        if (picked > 0 && !collect(part, chunk, picked, rank < coloured ? rank : Double.NaN)) {
          return false;
        }
      }
      inView += (count() - before) / own;
      rowsLeft -= table.size();
    }
    return true;
  }

  /** Each column has a short loop of its own, so that its cache misses overlap. */
  private boolean collect(Part part, ChunkView chunk, int picked, double plainColour) {
    part.x.gather(chunk, rows, picked, xs);
    int inColumn = keepThoseInColumn(picked);
    part.y.gather(chunk, rows, inColumn, ys);
    int kept = keepThoseInView(part.match.test(), chunk, inColumn);
    if (kept * POINT_BYTES > points.remaining()) {
      return false;
    } else if (part.colour != null) {
      part.colour.gather(chunk, rows, kept, colours);
    } else {
      Arrays.fill(colours, 0, kept, plainColour);
    }
    for (int i = 0; i < kept; i++) {
      handles[i] = chunk.handle(rows[i]);
    }
    for (int i = 0; i < kept; i++) {
      points.putDouble(xs[i]).putDouble(ys[i]).putDouble(colours[i]).putLong(handles[i]);
    }
    return true;
  }

  /** In a narrow view, that leaves few whose y must be read. */
  private int keepThoseInColumn(int picked) {
    int kept = 0;
    for (int i = 0; i < picked; i++) {
      double x = xs[i];
      rows[kept] = rows[i];
      xs[kept] = x;
      kept += ((x >= left ? 1 : 0) & (x <= right ? 1 : 0)) | (Double.isFinite(x) ? 0 : 1);
    }
    return kept;
  }

  private int keepThoseInView(Search.RowTest test, ChunkView chunk, int picked) {
    int kept = 0;
    for (int i = 0; i < picked; i++) {
      double x = xs[i];
      double y = ys[i];
      if (!Double.isFinite(x) || !Double.isFinite(y)) {
        notFinite += test.passes(chunk, rows[i]) ? 1 : 0;
      } else if (y >= bottom && y <= top && test.passes(chunk, rows[i])) {
        rows[kept] = rows[i];
        xs[kept] = x;
        ys[kept++] = y;
      }
    }
    return kept;
  }

  private List<Double> placeOfKept(
      WorldView view, Columns.@Nullable Column x, Columns.@Nullable Column y) {
    WorldView.Row at = keep == null ? null : view.find(keep);
    Source across = at == null ? null : Source.of(x, at.table());
    Source up = at == null ? null : Source.of(y, at.table());
    return at == null || across == null || up == null
        ? List.of()
        : List.of(across.at(at), up.at(at));
  }

  private int count() {
    return points.position() / POINT_BYTES;
  }

  private static long rowsIn(List<Part> parts) {
    return parts.stream().mapToLong(part -> part.match.table().size()).sum();
  }

  /** Names each by the types that not all of them have, the rarest first. */
  private static List<String> legendOf(List<Part> coloured) {
    List<List<String>> labels = coloured.stream().map(part -> part.match.table().labels()).toList();
    ToLongFunction<String> holders =
        label -> labels.stream().filter(each -> each.contains(label)).count();
    return labels.stream()
        .map(own -> {
          List<String> telling =
              own.stream()
                  .filter(label -> holders.applyAsLong(label) < labels.size())
                  .sorted(Comparator.comparingLong(holders))
                  .toList();
          return String.join(", ", telling.isEmpty() ? own : telling);
        })
        .toList();
  }
}
