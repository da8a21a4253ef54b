package dev.furrow;

import static java.util.Objects.requireNonNull;

import dev.furrow.spi.Selection;
import dev.furrow.spi.Term;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The entities of one world that meet some terms, from {@link World#query}. Keep it: it is
 * immutable, and each call answers for the world as it is then, in storage order.
 *
 * <p>Changes go by whole chunks where all of an archetype matches, and no entity needs a list or a
 * default of its own.
 *
 * <p>A serial system may read a query, and change its entities through {@link Commands}.
 */
public final class Query extends Filter<Query> implements Iterable<Entity> {
  private final Selection selection;

  private Query(Selection selection) {
    this.selection = selection;
  }

  /** Wraps the engine's side. Programs call {@link World#query}. */
  static Query of(Selection selection) {
    return new Query(selection);
  }

  /** Returns the number of entities. */
  public long count() {
    return selection.count();
  }

  /** Returns whether no entity matches. */
  public boolean isEmpty() {
    return selection.first(1).size() == 0;
  }

  /** Returns the first entity, if there is one. */
  public Optional<Entity> first() {
    Entities first = selection.first(1);
    return first.size() == 0 ? Optional.empty() : Optional.of(first.get(0));
  }

  /**
   * Returns the only entity.
   *
   * @throws NoSuchElementException if there is none
   * @throws IllegalStateException if there are several
   */
  public Entity single() {
    Entities two = selection.first(2);
    if (two.size() == 0) {
      throw new NoSuchElementException(
          "single() found no entity for " + this + ". Use first() where there may be none.");
    }
    if (two.size() > 1) {
      throw new IllegalStateException(
          "single() found %d entities for %s, starting with %s and %s. Narrow it, or use first()."
              .formatted(count(), this, two.get(0), two.get(1)));
    }
    return two.get(0);
  }

  /** Returns the entities that match now. The world may be changed while they are gone through. */
  public Entities entities() {
    return selection.first(Integer.MAX_VALUE);
  }

  /** Goes through {@link #entities()}. */
  @Override
  public Iterator<Entity> iterator() {
    return entities().iterator();
  }

  /** Streams {@link #entities()}. For code that must be fast, run a system. */
  public Stream<Entity> stream() {
    return entities().stream();
  }

  /** Returns the entities that also have a component, by ascending key. Ties keep their order. */
  public <T extends Component, K extends Comparable<? super K>> Entities sortedBy(
      Class<T> type, Function<? super T, K> key) {
    requireNonNull(key, "The key is null. Pass a function of the component.");
    return with(type).selection.sortedBy(type, key);
  }

  /** Destroys every entity, and returns how many matched. */
  public long destroy() {
    return selection.destroy();
  }

  /** Gives every entity the same values, and returns how many matched. */
  public long set(Bundle... parts) {
    return selection.set(parts);
  }

  /** Removes a component or a bundle's, and returns how many matched. */
  public long remove(Class<? extends Bundle> type) {
    return selection.remove(type);
  }

  /** Returns the engine's side. */
  Selection selection() {
    return selection;
  }

  @Override
  public String toString() {
    return selection.toString();
  }

  @Override
  Query plus(Term term) {
    return new Query(selection.plus(term));
  }
}
