package dev.furrow.spi;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Entities;
import java.util.List;
import java.util.function.Function;

/** The engine's side of a {@link Query}: the entities that match some terms in one world. */
public interface Selection {
  /** Returns the terms. */
  List<Term> terms();

  /** Returns the selection that has one more term, or throws if it cannot be used. */
  Selection plus(Term term);

  /** Does the same as {@link Query#count}. */
  long count();

  /** Returns the first entities in storage order, up to a limit. */
  Entities first(int limit);

  /** Passes on each stretch of rows that match, in storage order, while it holds the world. */
  void visit(Visitor visitor);

  /** Returns its world's host. */
  Host host();

  /** Does the same as {@link Query#sortedBy}. */
  <T extends Component> Entities sortedBy(Class<T> type, Function<? super T, ?> key);

  /** Does the same as {@link Query#destroy}. */
  long destroy();

  /** Does the same as {@link Query#set}. */
  long set(Bundle[] parts);

  /** Does the same as {@link Query#remove}. */
  long remove(Class<?> type);

  /** Reads rows, and changes nothing. */
  @FunctionalInterface
  interface Visitor {
    /** Is given the rows from one up to, but not including, another. */
    void rows(StoredChunk chunk, int from, int to);
  }
}
