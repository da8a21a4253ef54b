package dev.furrow.query;

import dev.furrow.Fn;
import dev.furrow.archetype.Layout;
import dev.furrow.archetype.Signature;
import dev.furrow.query.bytecode.RowFunction;
import dev.furrow.query.kernel.Kernel;
import dev.furrow.query.kernel.KernelRun;
import dev.furrow.query.purity.Purity;
import dev.furrow.query.view.DeclaredTypes;
import dev.furrow.spi.SystemDefinition;
import dev.furrow.spi.SystemDefinition.Role;
import dev.furrow.storage.Catalog;
import dev.furrow.storage.Storage;
import dev.furrow.storage.Store;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Binds systems' definitions to one world. Only the thread that holds the world may call it. */
public final class Binder {
  private final Storage storage;
  private final Catalog catalog;
  private final boolean simd;
  private final Map<List<Signature>, Query> queries = new HashMap<>();

  public Binder(Storage storage, boolean simd) {
    this.storage = storage;
    this.catalog = storage.catalog();
    this.simd = simd;
  }

  /** Returns the name given, or else one from the function's class and method. */
  public static String nameOf(SystemDefinition system) {
    return system.name() != null ? system.name() : Analyses.of(system.function()).user.name();
  }

  /** Returns a system's body, or throws with what is wrong in its definition. */
  public Body bind(SystemDefinition system) {
    Fn function = system.function();
    Analyses analyses = Analyses.of(function);
    Object[] captured = analyses.user.captured(function);
    return switch (system.kind()) {
      case EACH, VISIT -> {
        Kernel kernel = analyses.kernel(captured);
        RowFunction row = kernel.function();
        KernelRun run = new KernelRun(kernel, function, captured, stores(row.components()), simd);
        yield new RowsBody(query(system, row.components()), kernel, run, stores(row.writes()));
      }
      case CHUNKS -> {
        PlainCall call = new PlainCall(function, analyses.user, true);
        Access access = new Access(terms(system, Role.READS), terms(system, Role.WRITES));
        List<Layout> used = new ArrayList<>(access.reads());
        used.addAll(access.writes());
        String effect = analyses.sideEffect(captured);
        yield new ChunksBody(
            query(system, used),
            access,
            new DeclaredTypes(stores(access.reads()), stores(access.writes())),
            call,
            effect != null ? effect : Purity.sideEffectOfReading(used));
      }
      case ONCE -> {
        if (!system.terms().isEmpty()) {
          throw new IllegalArgumentException(
              nameOf(system)
                  + " runs once and visits no entities, so with() and without() mean nothing."
                  + " Remove them, or use visit().");
        }
        yield new OnceBody(
            new PlainCall(function, analyses.user, false), analyses.sideEffect(captured));
      }
    };
  }

  private Query query(SystemDefinition system, List<Layout> used) {
    List<Layout> required = new ArrayList<>(used);
    required.addAll(terms(system, Role.WITH));
    List<Layout> excluded = terms(system, Role.WITHOUT);
    for (Layout type : excluded) {
      if (required.contains(type)) {
        throw new IllegalArgumentException(
            "%s both needs %s and is without() it, so it would never run. Remove one of the two."
                .formatted(nameOf(system), type.name()));
      }
    }
    return queries.computeIfAbsent(
        List.of(catalog.signature(required), catalog.signature(excluded)),
        key -> new Query(storage.tables(), key.getFirst(), key.getLast()));
  }

  private static List<Layout> terms(SystemDefinition system, Role role) {
    List<Layout> types = new ArrayList<>();
    for (SystemDefinition.Term term : system.terms()) {
      if (term.role() == role) {
        types.add(Layout.of(term.type()));
      }
    }
    return types;
  }

  private Store[] stores(List<Layout> components) {
    Store[] stores = new Store[components.size()];
    for (int i = 0; i < stores.length; i++) {
      stores[i] = catalog.store(components.get(i).type());
    }
    return stores;
  }
}
