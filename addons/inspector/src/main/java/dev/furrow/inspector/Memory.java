package dev.furrow.inspector;

import dev.furrow.spi.view.Fact;
import dev.furrow.spi.view.Facts;
import dev.furrow.spi.view.Labels;
import dev.furrow.spi.view.TableView;
import dev.furrow.spi.view.WorldView;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where a world's memory goes, and what it holds beside its entities.
 *
 * @param held off the heap, with what is free in its slabs; 0 if the world is not live
 * @param past in its rollback ring
 * @param total the sum of all archetypes
 * @param largest by bytes, and then by entities
 * @param sections its resources, and what its add-ons say
 */
record Memory(
    long tick,
    long held,
    long past,
    int archetypes,
    Archetype total,
    List<Archetype> largest,
    List<Fact> sections) {
  private static final int MOST_LISTED = 200;

  record Archetype(List<String> types, long entities, long chunks, long capacity, long bytes) {}

  static Memory of(WorldView view, long past) {
    List<TableView> tables = view.tables();
    boolean hasDeadRows = view.hasDeadRows();
    Archetype total =
        new Archetype(
            List.of(),
            view.count(),
            tables.stream().mapToLong(table -> table.chunks().size()).sum(),
            tables.stream().mapToLong(TableView::capacity).sum(),
            tables.stream().mapToLong(TableView::bytes).sum());
    List<Archetype> largest =
        tables.stream()
            .sorted(
                Comparator.comparingLong(TableView::bytes)
                    .thenComparingLong(TableView::size)
                    .reversed())
            .limit(MOST_LISTED)
            .map(table ->
                new Archetype(
                    table.labels(),
                    hasDeadRows ? living(table) : table.size(),
                    table.chunks().size(),
                    table.capacity(),
                    table.bytes()))
            .toList();
    List<Fact> sections =
        Stream.concat(Stream.of(resources(view)), view.addOns().stream()).toList();
    return new Memory(
        view.tick(), view.memoryUsed(), past, tables.size(), total, largest, sections);
  }

  private static long living(TableView table) {
    return table.chunks().stream()
        .mapToLong(chunk ->
            IntStream.range(0, chunk.count()).filter(row -> chunk.handle(row) != 0).count())
        .sum();
  }

  private static Fact resources(WorldView view) {
    Facts facts = new Facts(view);
    return new Fact(
        "Resources",
        "",
        view.resources().entrySet().stream()
            .map(each ->
                facts.ofInstance(Labels.printable(Labels.simple(each.getKey())), each.getValue()))
            .sorted(Comparator.comparing(Fact::name))
            .toList());
  }
}
