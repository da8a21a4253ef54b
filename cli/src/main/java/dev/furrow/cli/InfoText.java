package dev.furrow.cli;

import static java.util.stream.Collectors.joining;

import dev.furrow.snapshot.SnapshotInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;

/** What a saved world holds, for people. The lines have the file's own text, unescaped. */
final class InfoText {
  /** A class's package and outer classes, which the list of types gives once. */
  private static final Pattern QUALIFIER =
      Pattern.compile("(?<![\\w$.])[a-z][\\w$.]*[.$](?=[A-Z])");

  private final List<String> lines = new ArrayList<>();

  private InfoText() {}

  static List<String> linesOf(SnapshotInfo info) {
    var text = new InfoText();
    text.figure(
        "format", "version " + info.version() + (info.isSelection() ? ", a query's entities" : ""));
    text.figure("tick", number(info.tick()));
    text.figure("seed", Long.toString(info.seed()));
    text.figure("entities", number(info.entities()));
    text.figure("bytes", number(info.bytes()));
    text.section("types", info.types(), InfoText::type);
    text.section("tables", info.tables(), InfoText::table);
    text.section("links", info.links(), links -> counted(links.count(), brief(links.type())));
    text.section("events kept", info.events(), InfoText::events);
    text.section(
        "resources",
        info.resources(),
        resource -> resource.type() + (resource.fields().isEmpty() ? "" : " " + resource.fields()));
    text.section("add-ons", info.addOns(), name -> name);
    return text.lines;
  }

  private void figure(String name, String value) {
    lines.add(String.format("%-9s %s", name, value));
  }

  private <T> void section(String title, List<T> rows, Function<T, String> line) {
    if (!rows.isEmpty()) {
      lines.addAll(List.of("", title));
      rows.forEach(row -> lines.add("  " + line.apply(row)));
    }
  }

  private static String type(SnapshotInfo.Type type) {
    String fields =
        type.fields().stream()
            .map(field -> (brief(field.type()) + " " + field.name()).strip())
            .collect(joining(", "));
    return counted(
        type.count(),
        type.name() + ": " + type.kind() + (fields.isEmpty() ? "" : " (" + fields + ")"));
  }

  private static String table(SnapshotInfo.Table table) {
    String types = table.types().stream().map(InfoText::brief).collect(joining(", "));
    return counted(table.entities(), types.isEmpty() ? "no components" : types);
  }

  private static String events(SnapshotInfo.Events events) {
    String what = (events.areRemovals() ? "removals of " : "") + brief(events.type());
    return counted(events.kept(), what + ", of " + number(events.sent()));
  }

  private static String brief(String name) {
    return QUALIFIER.matcher(name).replaceAll("");
  }

  private static String counted(long count, String what) {
    return String.format("%11s  %s", number(count), what);
  }

  private static String number(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }
}
