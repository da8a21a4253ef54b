package dev.furrow.query;

import static java.util.Objects.requireNonNull;

import dev.furrow.Component;
import dev.furrow.Edit;
import dev.furrow.Entity;
import dev.furrow.archetype.Layout;
import dev.furrow.query.bytecode.Output;
import dev.furrow.query.bytecode.Parameter;
import dev.furrow.query.bytecode.Parameter.Kind;
import dev.furrow.query.bytecode.RowFunction;
import dev.furrow.query.bytecode.Slot;
import dev.furrow.query.bytecode.UserFunction;
import dev.furrow.query.kernel.Kernel;
import dev.furrow.query.kernel.KernelRun;
import dev.furrow.query.kernel.SlotBlocks;
import dev.furrow.query.purity.Purity;
import dev.furrow.query.view.DeclaredTypes;
import dev.furrow.spi.Host;
import dev.furrow.spi.ParameterSource;
import dev.furrow.spi.Placement;
import dev.furrow.spi.Reducer;
import dev.furrow.spi.SystemDefinition;
import dev.furrow.spi.SystemDefinition.Option;
import dev.furrow.spi.Term;
import dev.furrow.spi.Term.Role;
import dev.furrow.spi.Tiles;
import dev.furrow.storage.Descent;
import dev.furrow.storage.Store;
import dev.furrow.storage.events.Events;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds systems' definitions to one world. Only the thread that holds the world may call it. */
public final class Binder {
  private final Context context;
  private final Filters filters;
  private @Nullable Descent descent;

  public Binder(Context context) {
    this.context = context;
    this.filters = context.filters();
  }

  /** Returns the name given, or else one from the function's class and method. */
  public static String nameOf(SystemDefinition system) {
    return system.name() != null ? system.name() : Analyses.of(system.function()).user.name();
  }

  /** Returns whether a system's name says only which line it is on. */
  public static boolean isAnonymous(SystemDefinition system) {
    return system.name() == null && Analyses.of(system.function()).user.isAnonymous();
  }

  /**
   * Throws unless a system is an {@code each} or a {@code visit} that can run on any rows at any
   * time.
   */
  public static void checkKeepsToItsRow(SystemDefinition system) {
    Misuse.checkKeepsToItsRow(nameOf(system), system, Analyses.of(system.function()).user);
  }

  /** Returns where a function reads a mutable field of an object of some class, or null. */
  public static @Nullable String readsOwned(SystemDefinition system, Class<?> owned) {
    UserFunction user = Analyses.of(system.function()).user;
    return Purity.sideEffect(user, Analyses.classesOf(user.captured(system.function())), owned);
  }

  /** Returns a system's body, or throws with what is wrong in its definition. */
  public Body bind(SystemDefinition system) {
    Draft draft = new Draft(system);
    return switch (system.kind()) {
      case EACH, VISIT, MEASURE, PAIRS -> draft.rows();
      case CHUNKS -> draft.chunks();
      case TILES -> draft.tiles();
      case ONCE, SYNC -> draft.once();
    };
  }

  /** Does the same for the run conditions of a system or a group. */
  public List<Condition> bind(String owner, Placement placement) {
    List<Condition> conditions = new ArrayList<>();
    placement.conditions().forEach(test -> conditions.add(new Condition(owner, test, context)));
    return conditions;
  }

  private Descent descent() {
    if (descent == null) {
      descent = Descent.start(context.storage());
    }
    return descent;
  }

  private static List<Class<?>> typesOf(List<Layout> layouts) {
    List<Class<?>> types = new ArrayList<>();
    layouts.forEach(layout -> types.add(layout.type()));
    return types;
  }

  /** One system on its way to a body. */
  private final class Draft {
    private final SystemDefinition system;
    private final String name;
    private final List<Term> terms;
    private final Analyses analyses;
    private final Object[] captured;
    private final List<Parameter> parameters;
    private final List<Class<?>> optional;

    // What it uses, as far as that is known.
    private final List<Class<?>> needed = new ArrayList<>();
    private final Set<Class<?>> reads = new LinkedHashSet<>();
    private final List<Class<?>> writes = new ArrayList<>();
    private final List<Class<?>> lookups = new ArrayList<>();
    private final List<Class<?>> amounts = new ArrayList<>();

    Draft(SystemDefinition system) {
      this.system = system;
      name = nameOf(system);
      terms = system.terms();
      analyses = Analyses.of(system.function());
      captured = analyses.user.captured(system.function());
      parameters = analyses.parameters(system);
      optional = Term.typesOf(terms, Role.OPTIONAL);
      Misuse.check(name, system, analyses.user, parameters);
    }

    PerChunkBody rows() {
      Kernel kernel = analyses.kernel(captured, parameters, Output.of(analyses.user, system));
      RowFunction row = kernel.function();
      List<Class<?>> written = typesOf(row.writes());
      Supply supply = supply(written, kernel.sideEffect());
      Store[] optionals = row.optionals().isEmpty() ? null : new Store[parameters.size()];
      for (int i = 0; i < parameters.size(); i++) {
        Parameter parameter = parameters.get(i);
        if (parameter.kind() == Kind.COMPONENT && optionals != null && parameter.optional()) {
          optionals[i] = context.storage().catalog().store(parameter.type());
        } else if (parameter.kind() == Kind.MULTI && !optional.contains(parameter.subject())) {
          needed.add(parameter.subject());
        } else if (Slot.of(parameter) != null && parameter.type() != Entity.class) {
          needed.add(parameter.type());
        }
      }
      needed.addAll(written);
      reads.addAll(typesOf(row.reads()));
      writes.addAll(written);
      writes.addAll(supply.subjectsOf(Kind.MULTI));
      lookups.addAll(supply.subjectsOf(Kind.PARENT));
      if (row.output().isPaired()) {
        amounts.add(row.results().getFirst().layout().type());
        needed.addAll(amounts);
      }
      Reducer reducer = system.reducer();
      String effect =
          kernel.sideEffect() != null || reducer == null
              ? kernel.sideEffect()
              : Reducing.sideEffect(reducer, row);
      Binding binding = binding(supply, optionals, effect);
      SlotBlocks blocks = new SlotBlocks(row.slots(), context.storage().catalog(), context.hands());
      KernelRun run =
          new KernelRun(kernel, system.function(), captured, blocks, supply, context.simd());
      if (row.output().isPaired()) {
        return new PairsBody(binding, run);
      } else if (supply.has(Kind.EDIT)) {
        return new TurnsBody(binding, run, system.options().contains(Option.SHUFFLED));
      }
      return new RowsBody(
          binding,
          run,
          reducer == null ? null : new Reducing(reducer, row, context.storage()),
          stores(written),
          Term.anyIs(terms, Role.PARENTS_FIRST) ? Binder.this::descent : null);
    }

    ChunksBody chunks() {
      List<Class<?>> read = Term.typesOf(terms, Role.READS);
      reads.addAll(read);
      writes.addAll(Term.typesOf(terms, Role.WRITES));
      needed.addAll(read);
      needed.addAll(writes);
      List<Layout> layouts = new ArrayList<>();
      for (Store store : stores(needed)) {
        if (!store.layout().kind().isValue()) {
          throw store.noValue();
        }
        layouts.add(store.layout());
      }
      String effect = analyses.sideEffect(captured);
      needed.removeIf(type -> optional.contains(type) && !writes.contains(type));
      Binding binding =
          binding(
              supply(writes, effect),
              stores(optional),
              effect != null ? effect : Purity.sideEffectOfReading(layouts));
      return new ChunksBody(
          binding,
          new DeclaredTypes(stores(read), stores(writes), binding.changes()::on),
          new PlainCall(system.function()));
    }

    OnceBody once() {
      String effect =
          system.kind() == SystemDefinition.Kind.SYNC
              ? "it is a sync point"
              : analyses.sideEffect(captured);
      Supply supply = supply(List.of(), effect);
      return new OnceBody(
          supply, access(supply), sideEffect(supply, effect), new PlainCall(system.function()));
    }

    TilesBody tiles() {
      Kernel kernel = analyses.kernel(captured, parameters, Output.of(analyses.user, system));
      List<Slot> slots = kernel.function().slots();
      Tiles tiles =
          ((Tiles.Source) requireNonNull(terms.getFirst().value()))
              .bind(
                  Host.of(context.edit()),
                  typesOf(slots.stream().map(Slot::layout).toList()),
                  typesOf(kernel.function().writes()));
      // As look-ups, they keep it out of every stage that uses what it writes.
      lookups.addAll(tiles.reads());
      writes.addAll(tiles.writes());
      Supply supply = supply(List.of(), null);
      SlotBlocks blocks = SlotBlocks.loose(slots, context.hands());
      KernelRun run =
          new KernelRun(kernel, system.function(), captured, blocks, supply, context.simd());
      return new TilesBody(supply, access(supply), run, tiles, context);
    }

    private Supply supply(List<Class<?>> written, @Nullable String effect) {
      boolean takesAny = false;
      for (Parameter parameter : parameters) {
        takesAny |= parameter.kind() == Kind.SUPPLIED;
      }
      Preparation preparation =
          takesAny
              ? new Preparation(name, parameters, context.sources(), use(written, effect))
              : null;
      return new Supply(
          name, context, parameters, written, Misuse.draws(system, analyses.user), preparation);
    }

    /** Code that could not be read may ask for what it writes, which must be copied first. */
    private ParameterSource.Use use(List<Class<?>> written, @Nullable String effect) {
      Set<Class<?>> named = new LinkedHashSet<>(analyses.namedTypes(captured));
      named.addAll(effect != null ? written : List.of());
      List<Class<? extends Component>> components = new ArrayList<>();
      named.forEach(type -> components.add(context.storage().catalog().store(type).valueClass()));
      return new ParameterSource.Use(
          List.copyOf(components), analyses.user.parameters().contains(Edit.class));
    }

    private Binding binding(
        Supply supply, @Nullable Store @Nullable [] optionals, @Nullable String effect) {
      Map<Store, Boolean> watched = new LinkedHashMap<>();
      filters.stores(Term.typesOf(terms, Role.ADDED)).forEach(store -> watched.put(store, false));
      filters.stores(Term.typesOf(terms, Role.CHANGED)).forEach(store -> watched.put(store, true));
      List<Store> used = filters.stores(needed);
      used.addAll(watched.keySet());
      RowFilter filter = filters.filter(filters.shape(name, terms, used), terms);
      watched.keySet().forEach(store -> reads.add(store.layout().type()));
      filter.tests().forEach(test -> reads.add(test.store().layout().type()));
      return new Binding(
          supply,
          access(supply),
          sideEffect(supply, effect),
          filter,
          new Changes(watched),
          optionals);
    }

    private Access access(Supply supply) {
      List<Class<?>> sent = supply.subjectsOf(Kind.WRITER);
      sent.replaceAll(type -> Events.isEvent(type) ? type : Object.class);
      lookups.addAll(supply.subjectsOf(Kind.LOOKUP));
      lookups.addAll(suppliedReads(supply));
      amounts.addAll(supply.subjectsOf(Kind.ACCUMULATE));
      return new Access(
          new ArrayList<>(reads),
          writes,
          lookups,
          amounts,
          supply.subjectsOf(Kind.RESOURCE),
          Reducing.published(system.reducer()),
          sent,
          supply.subjectsOf(Kind.READER),
          supply.preparation == null ? List.of() : supply.preparation.sources,
          supply.draws());
    }

    /**
     * Reading an event, a list or another entity calls records' constructors, which the function's
     * code hides.
     */
    private @Nullable String sideEffect(Supply supply, @Nullable String own) {
      List<Layout> built = new ArrayList<>();
      supply.subjectsOf(Kind.READER).forEach(type -> built.add(Layout.ofData(type)));
      supply.subjectsOf(Kind.MULTI).forEach(type -> built.add(Layout.ofData(type)));
      supply.subjectsOf(Kind.LOOKUP).forEach(type -> built.add(Layout.of(type)));
      suppliedReads(supply).forEach(type -> built.add(Layout.of(type)));
      return supply.has(Kind.EDIT)
          ? "it takes Edit"
          : own != null ? own : Purity.sideEffectOfReading(built);
    }

    private static List<Class<?>> suppliedReads(Supply supply) {
      return supply.preparation == null ? List.of() : supply.preparation.reads();
    }

    private Store[] stores(List<Class<?>> types) {
      return filters.stores(types).toArray(new Store[0]);
    }
  }
}
