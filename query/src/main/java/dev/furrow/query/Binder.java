package dev.furrow.query;

import dev.furrow.Fn;
import dev.furrow.archetype.Layout;
import dev.furrow.query.bytecode.Parameter;
import dev.furrow.query.bytecode.Parameter.Kind;
import dev.furrow.query.bytecode.RowFunction;
import dev.furrow.query.bytecode.TypeArguments;
import dev.furrow.query.kernel.Kernel;
import dev.furrow.query.kernel.KernelRun;
import dev.furrow.query.purity.Purity;
import dev.furrow.query.view.DeclaredTypes;
import dev.furrow.spi.SystemDefinition;
import dev.furrow.spi.Term;
import dev.furrow.spi.Term.Role;
import dev.furrow.storage.Descent;
import dev.furrow.storage.Storage;
import dev.furrow.storage.Store;
import dev.furrow.storage.events.Events;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds systems' definitions to one world. Only the thread that holds the world may call it. */
public final class Binder {
  private final Storage storage;
  private final Filters filters;
  private final Events events;
  private final boolean simd;
  private @Nullable Descent descent;

  public Binder(Storage storage, Filters filters, Events events, boolean simd) {
    this.storage = storage;
    this.filters = filters;
    this.events = events;
    this.simd = simd;
  }

  /** Returns the name given, or else one from the function's class and method. */
  public static String nameOf(SystemDefinition system) {
    return system.name() != null ? system.name() : Analyses.of(system.function()).user.name();
  }

  /** Returns a system's body, or throws with what is wrong in its definition. */
  public Body bind(SystemDefinition system) {
    Draft draft = new Draft(system);
    return switch (system.kind()) {
      case EACH, VISIT -> draft.rows();
      case CHUNKS -> draft.chunks();
      case ONCE -> draft.once();
    };
  }

  private Descent descent() {
    if (descent == null) {
      descent = Descent.start(storage);
    }
    return descent;
  }

  /** One system on its way to a body. */
  private final class Draft {
    private final String name;
    private final List<Term> terms;
    private final Fn function;
    private final Analyses analyses;
    private final Object[] captured;
    private final List<Parameter> parameters;
    private final Supply supply;
    private final List<Store> optional;

    Draft(SystemDefinition system) {
      name = nameOf(system);
      terms = system.terms();
      function = system.function();
      analyses = Analyses.of(function);
      captured = analyses.user.captured(function);
      parameters = Parameter.of(analyses.user, system);
      List<Class<?>> subjects =
          TypeArguments.of(analyses.user, parameters, Term.typesOf(terms, Role.TYPED));
      supply = new Supply(name, storage, events, parameters, subjects);
      optional = stores(Role.OPTIONAL);
    }

    RowsBody rows() {
      Kernel kernel = analyses.kernel(captured, parameters);
      RowFunction row = kernel.function();
      List<Store> lists = filters.stores(supply.subjectsOf(Kind.MULTI));
      List<Store> needed = new ArrayList<>(lists);
      needed.removeAll(optional);
      Store[] optionals = row.optionals().isEmpty() ? null : new Store[parameters.size()];
      for (int i = 0; i < parameters.size(); i++) {
        Parameter parameter = parameters.get(i);
        if (parameter.kind() == Kind.COMPONENT && optionals != null && parameter.optional()) {
          optionals[i] = storage.catalog().store(parameter.type());
        } else if (parameter.kind() == Kind.COMPONENT) {
          needed.add(storage.catalog().store(parameter.type()));
        }
      }
      List<Store> written = storesOf(row.writes());
      needed.addAll(written);
      List<Store> changed = new ArrayList<>(written);
      changed.addAll(lists);
      Binding binding =
          binding(needed, storesOf(row.reads()), changed, optionals, kernel.sideEffect());
      Store[] blocks = storesOf(row.components()).toArray(new Store[0]);
      return new RowsBody(
          binding,
          kernel,
          new KernelRun(kernel, function, captured, blocks, supply, simd),
          written.toArray(new Store[0]),
          Term.anyIs(terms, Role.PARENTS_FIRST) ? Binder.this::descent : null);
    }

    ChunksBody chunks() {
      if (Term.anyIs(terms, Role.PARENTS_FIRST)) {
        throw new IllegalArgumentException(
            name + " is given chunks, which cannot put parents first. Use each() or visit().");
      }
      List<Store> read = stores(Role.READS);
      List<Store> written = stores(Role.WRITES);
      List<Store> needed = new ArrayList<>(read);
      needed.addAll(written);
      for (Store store : needed) {
        if (!store.layout().kind().isValue()) {
          throw store.noValue();
        }
      }
      String effect = analyses.sideEffect(captured);
      effect = effect != null ? effect : Purity.sideEffectOfReading(layoutsOf(needed));
      needed.removeIf(store -> optional.contains(store) && !written.contains(store));
      Binding binding = binding(needed, read, written, optional.toArray(new Store[0]), effect);
      return new ChunksBody(
          binding,
          new DeclaredTypes(
              read.toArray(new Store[0]), written.toArray(new Store[0]), binding.changes()::on),
          new PlainCall(function));
    }

    OnceBody once() {
      for (Term term : terms) {
        if (term.role() != Role.TYPED) {
          throw new IllegalArgumentException(
              "%s runs once and visits no entities, so %s means nothing. Remove it, or use visit()."
                  .formatted(name, term));
        }
      }
      String effect = sideEffect(analyses.sideEffect(captured));
      return new OnceBody(supply, access(List.of(), List.of()), effect, new PlainCall(function));
    }

    private Binding binding(
        List<Store> needed,
        List<Store> read,
        List<Store> written,
        @Nullable Store @Nullable [] optionals,
        @Nullable String effect) {
      Map<Store, Boolean> watched = new LinkedHashMap<>();
      stores(Role.ADDED).forEach(store -> watched.put(store, false));
      stores(Role.CHANGED).forEach(store -> watched.put(store, true));
      needed.addAll(watched.keySet());
      RowFilter filter = filters.filter(filters.shape(name, terms, needed), terms);
      Set<Store> seen = new LinkedHashSet<>(read);
      seen.addAll(watched.keySet());
      filter.tests().forEach(test -> seen.add(test.store()));
      return new Binding(
          supply,
          access(seen, written),
          sideEffect(effect),
          filter,
          new Changes(watched),
          optionals);
    }

    private Access access(Collection<Store> read, List<Store> written) {
      List<Class<?>> sent = supply.subjectsOf(Kind.WRITER);
      sent.replaceAll(type -> Events.isEvent(type) ? type : Object.class);
      return new Access(
          layoutsOf(read),
          layoutsOf(written),
          supply.subjectsOf(Kind.RESOURCE),
          sent,
          supply.subjectsOf(Kind.READER));
    }

    /**
     * Reading an event or a list calls its records' constructors, which the function's code hides.
     */
    private @Nullable String sideEffect(@Nullable String own) {
      List<Layout> built = new ArrayList<>();
      supply.subjectsOf(Kind.READER).forEach(type -> built.add(Layout.ofData(type)));
      supply.subjectsOf(Kind.MULTI).forEach(type -> built.add(Layout.ofData(type)));
      return own != null ? own : Purity.sideEffectOfReading(built);
    }

    private List<Store> stores(Role role) {
      return filters.stores(Term.typesOf(terms, role));
    }

    private List<Store> storesOf(List<Layout> components) {
      List<Store> stores = new ArrayList<>();
      components.forEach(component -> stores.add(storage.catalog().store(component.type())));
      return stores;
    }

    private static List<Layout> layoutsOf(Collection<Store> stores) {
      List<Layout> layouts = new ArrayList<>();
      stores.forEach(store -> layouts.add(store.layout()));
      return layouts;
    }
  }
}
