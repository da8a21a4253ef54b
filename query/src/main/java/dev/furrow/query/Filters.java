package dev.furrow.query;

import dev.furrow.spi.Host;
import dev.furrow.spi.Selection;
import dev.furrow.spi.Term;
import dev.furrow.spi.Term.Role;
import dev.furrow.spi.TypeKey;
import dev.furrow.storage.Storage;
import dev.furrow.storage.Store;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Turns terms into filters for one world, which share the matching of tables. Any thread may make a
 * shape; only the one that holds the world may make a filter.
 */
public final class Filters {
  final Storage storage;
  final Supplier<Host> host;
  private final Map<Matches.Shape, Matches> known = new HashMap<>();

  public Filters(Storage storage, Supplier<Host> host) {
    this.host = host;
    this.storage = storage;
  }

  /** Returns the selection for some terms, or throws with what is wrong in them. */
  public Selection select(List<Term> terms) {
    storage.gate().checkRead();
    return new QuerySelection(this, terms);
  }

  /**
   * Returns the terms on types, or throws if they contradict one another.
   *
   * @param used the types that a system takes, returns or watches
   */
  Matches.Shape shape(Object subject, List<Term> terms, Collection<Store> used) {
    Set<Store> required = new HashSet<>(used);
    Set<Store> excluded = new LinkedHashSet<>();
    List<Set<Store>> choices = new ArrayList<>();
    for (Term term : terms) {
      switch (term.role()) {
        case WITH, SPAWNED_AS -> required.addAll(stores(term));
        case WITHOUT -> excluded.addAll(stores(term));
        case ANY_OF -> choices.add(new HashSet<>(stores(term)));
        default -> {}
      }
    }
    refuse(subject, required, excluded, "is without() it, so it would never match");
    List<Class<?>> optional = Term.typesOf(terms, Role.OPTIONAL);
    optional.removeAll(Term.typesOf(terms, Role.FROM_PARENT));
    refuse(subject, required, stores(optional), "has it as optional()");
    return new Matches.Shape(required, excluded, choices, Term.anyIs(terms, Role.INCLUDE_DISABLED));
  }

  RowFilter filter(Matches.Shape shape, List<Term> terms) {
    List<ValueTest> tests = new ArrayList<>();
    for (Term term : terms) {
      if (term.value() != null) {
        tests.add(new ValueTest(stores(term.types()).getFirst(), term.value()));
      }
    }
    return new RowFilter(
        storage, known.computeIfAbsent(shape, _ -> new Matches(storage, shape)), tests);
  }

  List<Store> stores(List<Class<?>> types) {
    List<Store> stores = new ArrayList<>();
    for (Class<?> type : types) {
      stores.add(storage.catalog().store(type));
    }
    return stores;
  }

  private List<Store> stores(Term term) {
    List<Store> stores = stores(term.types());
    for (TypeKey key : term.keys()) {
      stores.add(storage.catalog().store(key));
    }
    return stores;
  }

  private void refuse(
      Object subject, Set<Store> required, Collection<Store> types, String problem) {
    for (Store store : types) {
      if (required.contains(store)) {
        throw new IllegalArgumentException(
            "%s both needs %s and %s. Remove one of the two."
                .formatted(subject, store.type().label(), problem));
      }
    }
  }
}
