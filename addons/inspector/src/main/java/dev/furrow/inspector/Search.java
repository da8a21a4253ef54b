package dev.furrow.inspector;

import dev.furrow.Entity;
import dev.furrow.Name;
import dev.furrow.spi.view.ChunkView;
import dev.furrow.spi.view.TableView;
import dev.furrow.spi.view.TypeView;
import dev.furrow.spi.view.WorldView;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What was typed in the search box. An entity must match each word: by its handle or slot, or by
 * part of its name, or of that of a component, a tag or a logic, in any case. A word that is the
 * whole name of a type matches no other type. After a minus, a word names types to leave out.
 */
final class Search {
  private static final int MOST_WORDS = 12;
  private static final Pattern HANDLE = Pattern.compile("(\\d{1,10})[vV](\\d{1,10})");
  private static final Pattern SLOT = Pattern.compile("\\d{1,9}");

  /** Tests the rows of one table. */
  @FunctionalInterface
  interface RowTest {
    RowTest ALL = (_, _) -> true;

    boolean passes(ChunkView chunk, int row);

    /** Returns false only if no row of a chunk passes. */
    default boolean mayPass(ChunkView chunk) {
      return true;
    }
  }

  private record Is(WorldView.Row place) implements RowTest {
    @Override
    public boolean passes(ChunkView chunk, int row) {
      return row == place.row() && mayPass(chunk);
    }

    @Override
    public boolean mayPass(ChunkView chunk) {
      return chunk.slot(0) == place.chunk().slot(0);
    }
  }

  private record Both(RowTest first, RowTest second) implements RowTest {
    @Override
    public boolean passes(ChunkView chunk, int row) {
      return first.passes(chunk, row) && second.passes(chunk, row);
    }

    @Override
    public boolean mayPass(ChunkView chunk) {
      return first.mayPass(chunk) && second.mayPass(chunk);
    }
  }

  record Match(TableView table, RowTest test) {}

  private final List<String> words;

  Search(String text) {
    words = Stream.of(text.split("\\s+", -1)).filter(word -> !word.isEmpty()).toList();
    if (words.size() > MOST_WORDS) {
      throw new Refusal(400, "A search has at most " + MOST_WORDS + " words.");
    }
  }

  static @Nullable Entity handleIn(String text) {
    Matcher parts = HANDLE.matcher(text);
    if (!parts.matches()) {
      return null;
    }
    long slot = Long.parseLong(parts.group(1));
    long generation = Long.parseLong(parts.group(2));
    return (slot | generation) >>> Integer.SIZE == 0
        ? new Entity(generation << Integer.SIZE | slot)
        : null;
  }

  /** Returns the tables that may have a match, in storage order. No dead row passes a test. */
  List<Match> in(WorldView view) {
    List<TableView> tables = view.tables();
    Set<TypeView> types = new HashSet<>();
    if (!words.isEmpty()) {
      tables.forEach(table -> types.addAll(table.types()));
    }
    List<Function<TableView, @Nullable RowTest>> tests =
        words.stream().map(word -> testsOf(word, types, view)).toList();
    List<Match> matches = new ArrayList<>();
    for (TableView table : tables) {
      RowTest test = RowTest.ALL;
      for (int i = 0; test != null && i < words.size(); i++) {
        RowTest next = tests.get(i).apply(table);
        test = next == null ? null : both(test, next);
      }
      if (test != null) {
        RowTest living = view.hasDeadRows() ? (chunk, row) -> chunk.handle(row) != 0 : RowTest.ALL;
        matches.add(new Match(table, both(test, living)));
      }
    }
    return matches;
  }

  /** Returns whether a word asks for a type, whose fields are then the first to show. */
  boolean asksFor(TypeView type) {
    return words.stream().anyMatch(word -> !namedBy(word, Set.of(type)).isEmpty());
  }

  private static boolean excludes(String word) {
    return word.length() > 1 && word.startsWith("-") && Character.isLetter(word.charAt(1));
  }

  private static Set<TypeView> namedBy(String word, Set<TypeView> types) {
    if (SLOT.matcher(word).matches()) {
      return Set.of();
    }
    String name = excludes(word) ? word.substring(1) : word;
    Set<TypeView> exact = having(types, name::equalsIgnoreCase);
    return exact.isEmpty() ? having(types, label -> contains(label, name)) : exact;
  }

  private static Set<TypeView> having(Set<TypeView> types, Predicate<String> label) {
    return types.stream()
        .filter(type -> type.labels().stream().anyMatch(label))
        .collect(Collectors.toSet());
  }

  /** Returns what gives each table's test of a word, or null if no row of it can pass. */
  private static Function<TableView, @Nullable RowTest> testsOf(
      String word, Set<TypeView> types, WorldView view) {
    Entity entity = handleIn(word);
    if (entity != null) {
      WorldView.Row place = view.find(entity);
      return _ -> place == null ? null : new Is(place);
    }
    Set<TypeView> named = namedBy(word, types);
    int slot = SLOT.matcher(word).matches() ? Integer.parseInt(word) : -1;
    return table -> {
      boolean hasType = !Collections.disjoint(named, table.types());
      if (excludes(word)) {
        return hasType ? null : RowTest.ALL;
      }
      return hasType ? RowTest.ALL : bySlotOrName(slot, word, table);
    };
  }

  private static @Nullable RowTest bySlotOrName(int slot, String word, TableView table) {
    int names = table.positionOf(Name.class.getName());
    if (slot < 0 && names < 0) {
      return null;
    }
    return (chunk, row) ->
        chunk.slot(row) == slot
            || (names >= 0
                && chunk.reference(names, 0, row) instanceof String name
                && contains(name, word));
  }

  private static RowTest both(RowTest first, RowTest second) {
    return first.equals(RowTest.ALL)
        ? second
        : second.equals(RowTest.ALL) ? first : new Both(first, second);
  }

  /** It may run on millions of names, so it makes no copy of any. */
  private static boolean contains(String text, String part) {
    char lower = Character.toLowerCase(part.charAt(0));
    char upper = Character.toUpperCase(part.charAt(0));
    for (int at = 0; at <= text.length() - part.length(); at++) {
      char first = text.charAt(at);
      if ((first == lower || first == upper || first > Byte.MAX_VALUE)
          && text.regionMatches(true, at, part, 0, part.length())) {
        return true;
      }
    }
    return false;
  }
}
