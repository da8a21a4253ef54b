package dev.furrow.inspector;

import dev.furrow.spi.view.FieldView;
import dev.furrow.spi.view.Labels;
import dev.furrow.spi.view.TableView;
import dev.furrow.spi.view.TypeView;
import dev.furrow.spi.view.WorldView;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fields that a world's entities have, and the ids by which the page names them. */
final class Columns {
  record Column(TypeView type, int position) {
    FieldView field() {
      return type.fields().get(position);
    }

    String id() {
      return type.id() + "/" + field().path();
    }

    String typeLabel() {
      return type.labels().getFirst();
    }

    String fieldLabel() {
      return Labels.printable(field().path());
    }
  }

  /**
   * A field that can be plotted.
   *
   * @param categories by value, for an enum or a boolean; else none
   * @param entities how many have it
   */
  record Choice(String id, String type, String field, List<String> categories, long entities) {}

  private Columns() {}

  static Stream<Column> of(TypeView type) {
    return IntStream.range(0, type.showsFields() ? type.fields().size() : 0)
        .mapToObj(position -> new Column(type, position));
  }

  static List<Choice> numeric(WorldView view) {
    Map<TypeView, Long> counts = new HashMap<>();
    for (TableView table : view.tables()) {
      table.types().forEach(type -> counts.merge(type, table.size(), Long::sum));
    }
    Map<String, Long> sharers =
        counts.keySet().stream()
            .filter(TypeView::showsFields)
            .collect(
                Collectors.groupingBy(type -> type.labels().getFirst(), Collectors.counting()));
    return counts.keySet().stream()
        .sorted(Comparator.comparing(TypeView::id))
        .flatMap(Columns::of)
        .filter(column -> column.field().isNumber())
        .map(column ->
            new Choice(
                column.id(),
                sharers.getOrDefault(column.typeLabel(), 0L) > 1
                    ? Labels.printable(column.type.name())
                    : column.typeLabel(),
                column.fieldLabel(),
                column.field().kind() == FieldView.Kind.BOOLEAN
                    ? List.of("false", "true")
                    : column.field().constants(),
                counts.getOrDefault(column.type, 0L)))
        .sorted(Comparator.comparing(Choice::type))
        .toList();
  }

  /** Returns null if no entity has such a field. */
  static @Nullable Column find(List<TableView> tables, String id) {
    int slash = id.lastIndexOf('/');
    if (slash < 0) {
      throw new Refusal(400, "'" + id + "' is not a field's id. Pass one that api/fields lists.");
    }
    String typeId = id.substring(0, slash);
    for (TableView table : tables) {
      int position = table.positionOf(typeId);
      if (position >= 0) {
        return of(table.types().get(position))
            .filter(column -> column.id().equals(id) && column.field().isNumber())
            .findFirst()
            .orElseThrow(() ->
                new Refusal(
                    400, "'" + id + "' is not a number. Pass a field that api/fields lists."));
      }
    }
    return null;
  }
}
