package dev.furrow.query;

import static dev.furrow.storage.RowBits.WORDS;

import dev.furrow.storage.RowBits;
import dev.furrow.storage.Storage;
import dev.furrow.storage.Store;
import dev.furrow.storage.TableChunk;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The terms that can differ between the rows of a matching table: what is disabled, and tests of
 * values. One thread prepares it, and then many may use it.
 */
final class RowFilter {
  final Matches matches;
  final Storage storage;
  private final List<ValueTest> tests;

  // Of the shape's types, those that some entity has had disabled.
  private RowBits[] mustBeEnabled = {};
  private Store[] mustBeAbsent = {};
  private Store[][] choices = {};
  private int toggleVersion;
  private boolean passesAll;

  RowFilter(Storage storage, Matches matches, List<ValueTest> tests) {
    this.storage = storage;
    this.matches = matches;
    this.tests = tests;
    this.passesAll = tests.isEmpty();
  }

  boolean includesDisabled() {
    return matches.shape.includeDisabled();
  }

  List<ValueTest> tests() {
    return tests;
  }

  void prepare() {
    if (toggleVersion != storage.toggles().version() && !includesDisabled()) {
      toggleVersion = storage.toggles().version();
      Matches.Shape shape = matches.shape;
      mustBeEnabled =
          Stream.concat(
                  Stream.ofNullable(storage.toggles().disabledEntities()),
                  shape.required().stream().flatMap(store -> Stream.ofNullable(store.disabled())))
              .toArray(RowBits[]::new);
      mustBeAbsent = shape.excluded().stream().filter(RowFilter::toggles).toArray(Store[]::new);
      choices =
          shape.choices().stream()
              .filter(choice -> choice.stream().anyMatch(RowFilter::toggles))
              .map(choice -> choice.toArray(new Store[0]))
              .toArray(Store[][]::new);
      passesAll = mustBeEnabled.length + mustBeAbsent.length + choices.length + tests.size() == 0;
    }
  }

  /** Returns whether every row of a matching table matches. */
  boolean passesAll() {
    return passesAll;
  }

  /** Sets the bits of a range's rows that match, and returns how many do. */
  int select(TableChunk chunk, int from, int to, long[] rows) {
    for (int word = 0; word < WORDS; word++) {
      rows[word] = RowBits.range(word, from, to);
    }
    return narrow(chunk, rows);
  }

  /** Clears the bits of the rows that do not match, and returns how many are left. */
  int narrow(TableChunk chunk, long[] rows) {
    int count = 0;
    for (int word = 0; word < WORDS; word++) {
      if (rows[word] != 0 && !passesAll) {
        rows[word] = narrow(chunk, word, rows[word]);
      }
      count += Long.bitCount(rows[word]);
    }
    return count;
  }

  boolean passes(TableChunk chunk, int row) {
    return passesAll || narrow(chunk, row / Long.SIZE, 1L << row) != 0;
  }

  /** Fills in, for one of a chunk's words, the rows that lack each optional parameter. */
  void findAbsent(@Nullable Store[] optionals, TableChunk chunk, int word, long[] absent) {
    for (int position = 0; position < optionals.length; position++) {
      Store store = optionals[position];
      if (store != null) {
        absent[position * WORDS + word] = absent(store, chunk, word);
      }
    }
  }

  /** Returns the rows, in one of a chunk's words, in which a type counts as absent. */
  long absent(Store store, TableChunk chunk, int word) {
    RowBits disabled = store.disabled();
    if (!store.isIn(chunk)) {
      return -1L;
    }
    return disabled == null || includesDisabled() ? 0 : disabled.word(chunk, word);
  }

  private long narrow(TableChunk chunk, int word, long rows) {
    for (RowBits disabled : mustBeEnabled) {
      rows &= ~disabled.word(chunk, word);
    }
    for (Store store : mustBeAbsent) {
      rows &= absent(store, chunk, word);
    }
    for (Store[] choice : choices) {
      long hasNone = -1L;
      for (Store store : choice) {
        hasNone &= absent(store, chunk, word);
      }
      rows &= ~hasNone;
    }
    for (int i = 0; i < tests.size(); i++) {
      rows &= tests.get(i).passing(chunk, word);
    }
    return rows;
  }

  private static boolean toggles(Store store) {
    return store.disabled() != null;
  }
}
