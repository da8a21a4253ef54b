package dev.furrow.app.scene;

import dev.furrow.app.SceneException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The words allowed in one place. An exact match wins, and then the only one in another case. */
final class Choices<T> {
  private static final int MOST_LISTED = 12;

  private final String noun;
  private final String place;
  private final String remedy;
  private final Map<String, T> exact = new HashMap<>();

  /** By a spelling in lower case, the choices that have it, under their full names. */
  private final Map<String, Map<String, T>> folded = new HashMap<>();

  private final Set<String> shortest = new TreeSet<>();
  private final Set<String> spellings = new TreeSet<>();

  /**
   * Indexes some choices.
   *
   * @param place follows the word in "There is no field "z" in Position"
   * @param names gives a choice's spellings, from the shortest to one that no other has in full
   */
  Choices(
      String noun,
      String place,
      String remedy,
      Collection<T> all,
      Function<T, List<String>> names) {
    this.noun = noun;
    this.place = place;
    this.remedy = remedy;
    Map<String, List<T>> owners = new HashMap<>();
    for (T choice : all) {
      List<String> own = names.apply(choice);
      shortest.add(own.getFirst());
      for (String spelling : Set.copyOf(own)) {
        spellings.add(spelling);
        owners.computeIfAbsent(spelling, _ -> new ArrayList<>()).add(choice);
        folded
            .computeIfAbsent(fold(spelling), _ -> new LinkedHashMap<>())
            .put(own.getLast(), choice);
      }
    }
    owners.forEach((spelling, choices) -> {
      for (T choice : choices) {
        if (choices.size() == 1 || names.apply(choice).getLast().equals(spelling)) {
          exact.put(spelling, choice);
        }
      }
    });
  }

  /** Returns choices to which nothing can be added, so that the remedy is to list them. */
  static <T> Choices<T> closed(String noun, String place, List<T> all, Function<T, String> name) {
    String names = all.stream().limit(MOST_LISTED).map(name).collect(Collectors.joining(", "));
    String remedy =
        all.isEmpty()
            ? "It has none."
            : "Use one of " + names + (all.size() > MOST_LISTED ? ", ..." : ".");
    return new Choices<>(noun, place, remedy, all, choice -> List.of(name.apply(choice)));
  }

  /** Returns the keys of an object, which are an enum's constants in lower case. */
  static <K extends Enum<K>> Choices<K> keys(String place, List<K> keys) {
    return closed("key", " in " + place, keys, key -> fold(key.name()));
  }

  @Nullable T find(String word) {
    T choice = exact.get(word);
    if (choice != null) {
      return choice;
    }
    Map<String, T> alike = folded.get(fold(word));
    return alike != null && alike.size() == 1 ? alike.values().iterator().next() : null;
  }

  /** Returns what the current token's word stands for, or throws with the nearest match. */
  T get(String word, Tokens in) {
    T choice = find(word);
    if (choice == null) {
      throw notFound(word, in);
    }
    return choice;
  }

  SceneException notFound(String word, Tokens in) {
    Map<String, T> alike = folded.get(fold(word));
    if (alike != null) {
      return in.error(
          "The %s %s%s is ambiguous. Write one of %s."
              .formatted(noun, Source.quoted(word), place, String.join(", ", alike.keySet())));
    }
    String advice = Nearest.advice(word, word.contains(".") ? spellings : shortest, remedy);
    return in.error("There is no %s %s%s. %s".formatted(noun, Source.quoted(word), place, advice));
  }

  private static String fold(String word) {
    return word.toLowerCase(Locale.ROOT);
  }
}
