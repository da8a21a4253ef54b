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
    List<Set<TypeView>> named = words.stream().map(word -> namedBy(word, types)).toList();
    List<Match> matches = new ArrayList<>();
    for (TableView table : tables) {
      RowTest test = RowTest.ALL;
      for (int i = 0; test != null && i < words.size(); i++) {
        boolean hasType = !Collections.disjoint(named.get(i), table.types());
        RowTest next =
            excludes(words.get(i))
                ? (hasType ? null : RowTest.ALL)
                : hasType ? RowTest.ALL : testOf(words.get(i), table);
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

  /** Returns null if no row can pass. */
  private static @Nullable RowTest testOf(String word, TableView table) {
    Entity entity = handleIn(word);
    int slot =
        entity != null
            ? (int) entity.bits()
            : SLOT.matcher(word).matches() ? Integer.parseInt(word) : -1;
    int names = table.positionOf(Name.class.getName());
    if (slot < 0 && names < 0) {
      return null;
    }
    return (chunk, row) ->
        (chunk.slot(row) == slot && (entity == null || chunk.handle(row) == entity.bits()))
            || (names >= 0
                && chunk.reference(names, 0, row) instanceof String name
                && contains(name, word));
  }

  private static RowTest both(RowTest first, RowTest second) {
    return first.equals(RowTest.ALL)
        ? second
        : second.equals(RowTest.ALL)
            ? first
            : (chunk, row) -> first.passes(chunk, row) && second.passes(chunk, row);
  }

  /** It may run on millions of names, so it makes no copy of any. */
  private static boolean contains(String text, String part) {
    for (int at = 0; at <= text.length() - part.length(); at++) {
      if (text.regionMatches(true, at, part, 0, part.length())) {
        return true;
      }
    }
    return false;
  }
}
