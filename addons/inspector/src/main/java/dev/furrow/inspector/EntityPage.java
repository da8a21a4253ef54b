package dev.furrow.inspector;

import dev.furrow.Entity;
import dev.furrow.Name;
import dev.furrow.spi.view.ChunkView;
import dev.furrow.spi.view.Facts;
import dev.furrow.spi.view.TableView;
import dev.furrow.spi.view.TypeView;
import dev.furrow.spi.view.WorldView;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One page of the entities that match a search, in storage order.
 *
 * @param total on all pages
 * @param hiddenColumns how many more fields its entities have
 */
record EntityPage(
    long tick, long total, long offset, List<Heading> columns, int hiddenColumns, List<Line> rows) {
  private static final int MOST_COLUMNS = 32;

  record Heading(String type, String field) {}

  /**
   * @param marks the labels of its types that have no column here
   * @param cells null where it lacks the type
   */
  record Line(
      String handle,
      @Nullable String name,
      boolean disabled,
      List<String> marks,
      List<@Nullable String> cells) {}

  static EntityPage of(WorldView view, Search search, long offset, int limit) {
    List<WorldView.Row> page = new ArrayList<>();
    long total = 0;
    for (Search.Match match : search.in(view)) {
      TableView table = match.table();
      boolean all = match.test().equals(Search.RowTest.ALL);
      for (ChunkView chunk : table.chunks()) {
        int count = match.test().mayPass(chunk) ? chunk.count() : 0;
        if (all && (total + count <= offset || page.size() == limit)) {
          total += count;
          continue;
        }
        for (int row = 0; row < count; row++) {
          if (match.test().passes(chunk, row) && total++ >= offset && page.size() < limit) {
            page.add(new WorldView.Row(table, chunk, row));
          }
        }
      }
    }
    List<Columns.Column> all = columnsOf(page, search);
    List<Columns.Column> shown = all.subList(0, Math.min(all.size(), MOST_COLUMNS));
    Facts facts = new Facts(view);
    return new EntityPage(
        view.tick(),
        total,
        offset,
        shown.stream().map(each -> new Heading(each.typeLabel(), each.fieldLabel())).toList(),
        all.size() - shown.size(),
        page.stream().map(at -> lineOf(at, shown, facts)).toList());
  }

  /** What most rows have comes early, so that a rare type's fields do not fill the screen. */
  private static List<Columns.Column> columnsOf(List<WorldView.Row> page, Search search) {
    Map<TypeView, Long> holders =
        page.stream()
            .flatMap(at -> at.table().types().stream())
            .collect(Collectors.groupingBy(type -> type, Collectors.counting()));
    return holders.keySet().stream()
        .filter(type -> type.role() == TypeView.Role.VALUE && !isName(type))
        .sorted(
            Comparator.comparing((TypeView type) -> !search.asksFor(type))
                .thenComparing(type -> 2 * holders.getOrDefault(type, 0L) <= page.size())
                .thenComparing(type -> type.labels().getFirst())
                .thenComparing(TypeView::id))
        .flatMap(Columns::of)
        .toList();
  }

  private static Line lineOf(WorldView.Row at, List<Columns.Column> columns, Facts facts) {
    List<TypeView> others = new ArrayList<>(at.table().types());
    List<@Nullable String> cells = new ArrayList<>();
    for (Columns.Column column : columns) {
      int type = at.table().types().indexOf(column.type());
      others.remove(column.type());
      cells.add(
          type < 0
              ? null
              : facts
                  .brief("", column.field().value(at.chunk(), type, column.position(), at.row()))
                  .text());
    }
    return new Line(
        new Entity(at.chunk().handle(at.row())).toString(),
        Facts.nameAt(at),
        at.chunk().isDisabled(at.row()),
        others.stream()
            .filter(type -> !isName(type))
            .flatMap(type -> type.labels().stream())
            .toList(),
        cells);
  }

  private static boolean isName(TypeView type) {
    return type.id().equals(Name.class.getName());
  }
}
