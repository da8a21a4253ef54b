package dev.furrow.spi.view;

import dev.furrow.Entity;
import dev.furrow.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a view's values into {@link Fact}s, of a bounded size whatever they hold. */
public record Facts(WorldView view) {
  /** Of one collection, and of one entity's links of one type. */
  static final int MOST_LISTED = 100;

  private static final int MOST_FACTS = 1_000;
  private static final int MOST_LEVELS = 6;
  private static final int MOST_TEXT = 300;
  private static final int MOST_IN_KEY = 4;

  /** Returns a value with its details. */
  public Fact of(String name, @Nullable Object value) {
    return of(name, value, MOST_FACTS, MOST_LEVELS);
  }

  /** Returns one with none. */
  public Fact brief(String name, @Nullable Object value) {
    return of(name, value, 0, 0);
  }

  /** Does the same as {@link #of}, and leaves out its class if the name is that. */
  public Fact ofInstance(String name, @Nullable Object value) {
    Fact fact = of(name, value);
    return fact.text().equals(name) ? new Fact(name, "", fact.parts()) : fact;
  }

  /** Returns an entity's {@link Name}, fit to show, or null if it has none. */
  public static @Nullable String nameAt(WorldView.Row at) {
    int type = at.table().positionOf(Name.class.getName());
    return type >= 0 && at.chunk().reference(type, 0, at.row()) instanceof String name
        ? shortened(name)
        : null;
  }

  /** Returns an entity's handle and name. */
  Fact mention(String name, Entity entity) {
    WorldView.Row at = view.find(entity);
    if (at == null) {
      return new Fact(name, entity + (entity.equals(Entity.NONE) ? "" : " (dead)"), List.of());
    }
    String called = nameAt(at);
    String text = entity + (called == null ? "" : " \"" + called + "\"");
    return new Fact(name, text, entity.toString(), List.of());
  }

  /** Returns some facts, and then one that says how many of a whole are left out, if any are. */
  public static List<Fact> withRest(List<Fact> listed, int size) {
    Fact rest = new Fact("", "and " + (size - listed.size()) + " more", List.of());
    return size > listed.size() ? Stream.concat(listed.stream(), Stream.of(rest)).toList() : listed;
  }

  /**
   * @param budget the most facts below it, which its parts share evenly
   */
  private Fact of(String name, @Nullable Object value, int budget, int levels) {
    return switch (value) {
      case null -> new Fact(name, "null", List.of());
      case Entity entity -> mention(name, entity);
      case String text -> new Fact(name, '"' + shortened(text) + '"', List.of());
      case Character letter -> new Fact(name, "'" + shortened(letter.toString()) + "'", List.of());
      case Boolean _, Byte _, Short _, Integer _, Long _, Float _, Double _ ->
          new Fact(name, value.toString(), List.of());
      case Opened opened -> ofOpened(name, opened, budget, levels);
      default -> ofOpened(name, view.open(value, Math.min(budget, MOST_LISTED)), budget, levels);
    };
  }

  private Fact ofOpened(String name, Opened opened, int budget, int levels) {
    List<@Nullable Object> values = opened.values();
    int known = opened.shape() == Opened.Shape.ENTRIES ? values.size() / 2 : values.size();
    int listed = levels == 0 ? 0 : Math.min(known, budget);
    List<Fact> parts = new ArrayList<>();
    for (int i = 0; i < listed; i++) {
      String label =
          switch (opened.shape()) {
            case FIELDS -> shortened(opened.names().get(i));
            case ELEMENTS -> Integer.toString(i);
            case ENTRIES -> keyText(values.get(2 * i));
          };
      Object part = values.get(opened.shape() == Opened.Shape.ENTRIES ? 2 * i + 1 : i);
      parts.add(of(label, part, (budget - listed) / listed, levels - 1));
    }
    int size = opened.size();
    String text =
        switch (opened.shape()) {
          case FIELDS -> shortened(opened.text()) + (listed == 0 && size > 0 ? "[...]" : "");
          case ELEMENTS -> size + (size == 1 ? " item" : " items");
          case ENTRIES -> size + (size == 1 ? " entry" : " entries");
        };
    return new Fact(name, text, listed == 0 ? List.of() : withRest(parts, size));
  }

  /** A key such as a cell of a grid is told from the others only by its fields. */
  private String keyText(@Nullable Object key) {
    Fact fact = of("", key, MOST_IN_KEY, 1);
    return fact.text() + Objects.requireNonNullElse(fact.inline(), "");
  }

  private static String shortened(String text) {
    return Labels.printable(
        text.length() > MOST_TEXT ? text.substring(0, MOST_TEXT) + "..." : text);
  }
}
