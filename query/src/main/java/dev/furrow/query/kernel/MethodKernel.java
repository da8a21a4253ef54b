package dev.furrow.query.kernel;

import static java.util.Objects.requireNonNull;

import dev.furrow.Component;
import dev.furrow.archetype.Field;
import dev.furrow.archetype.Layout;
import dev.furrow.query.bytecode.MethodRef;
import dev.furrow.query.bytecode.Obstacle;
import dev.furrow.query.bytecode.Output;
import dev.furrow.query.bytecode.RowFunction;
import dev.furrow.query.bytecode.Slot;
import dev.furrow.query.bytecode.UserFunction;
import dev.furrow.query.kernel.graph.ColumnRef;
import dev.furrow.query.kernel.graph.Graph;
import dev.furrow.query.kernel.graph.Node;
import dev.furrow.query.kernel.graph.Op;
import dev.furrow.query.kernel.graph.Program;
import dev.furrow.query.kernel.lift.Lifter;
import dev.furrow.query.kernel.lift.MethodLifter;
import dev.furrow.spi.Registers;
import dev.furrow.spi.VectorMethod;
import dev.furrow.storage.code.HiddenClass;
import java.lang.classfile.TypeKind;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** All that the compiler made of one class's {@link VectorMethod}, for all worlds. Thread-safe. */
final class MethodKernel {
  /** A method that is called less than this is not worth reading. */
  private static final int ROWS_WORTH_LIFTING = 50_000;

  private static final ClassValue<AtomicReference<@Nullable MethodKernel>> CACHE =
      new ClassValue<>() {
        @Override
        protected AtomicReference<@Nullable MethodKernel> computeValue(Class<?> type) {
          return new AtomicReference<>();
        }
      };

  /**
   * @param written the slots of the components that it stores
   */
  record Compiled(
      LiftedFunction function,
      LiftedLoops loops,
      FieldCopier copier,
      boolean gathers,
      boolean scatters,
      List<Integer> written) {}

  final List<Slot> slots = new ArrayList<>();
  final List<java.lang.reflect.Field> references = new ArrayList<>();
  private final Map<String, java.lang.reflect.Field> fields = new LinkedHashMap<>();
  private final Class<?> type;
  private final VectorMethod.Shape shape;
  private final AtomicBoolean asked = new AtomicBoolean();
  private volatile @Nullable Compiled compiled;
  private @Nullable String obstacle;

  /** Threads may lose each other's counts, which only delays the lifting. */
  private long rows;

  private MethodKernel(
      Class<?> type, VectorMethod.Shape shape, List<Class<? extends Component>> components) {
    this.type = type;
    this.shape = shape;
    for (Class<?> owner = type; owner != shape.owned(); owner = owner.getSuperclass()) {
      for (java.lang.reflect.Field field : owner.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())
            && fields.putIfAbsent(field.getName(), field) != null) {
          obstacle = "it has two fields named " + field.getName();
        }
      }
    }
    if (fields.size() > Registers.MAX_FIELDS) {
      obstacle = "it has more than " + Registers.MAX_FIELDS + " fields";
    }
    List<Field> primitives = new ArrayList<>();
    fields.forEach((name, field) -> {
      if (field.getType().isPrimitive()) {
        primitives.add(new Field(name, field.getType(), TypeKind.from(field.getType()), 0));
      } else {
        references.add(field);
      }
    });
    slots.add(new Slot(Slot.Role.VALUE, Layout.arrange(type, Layout.Kind.DATA, primitives)));
    components.forEach(component -> slots.add(new Slot(Slot.Role.OWN, Layout.of(component))));
  }

  /** A class has one, so the shape and the components must always be the same. */
  static MethodKernel of(
      Class<?> type, VectorMethod.Shape shape, List<Class<? extends Component>> components) {
    AtomicReference<@Nullable MethodKernel> slot = CACHE.get(type);
    if (slot.get() == null) {
      slot.compareAndSet(null, new MethodKernel(type, shape, components));
    }
    return requireNonNull(slot.get());
  }

  /** Returns the vector loops if they are warm, and else counts these rows towards that. */
  @Nullable Compiled ready(int count) {
    Compiled known = compiled;
    if (known == null && !asked.get()) {
      rows += count;
      if (!Jvm.WARMS_UP) {
        var _ = lift();
        known = compiled;
      } else if (rows >= ROWS_WORTH_LIFTING && asked.compareAndSet(false, true)) {
        Warmup.THREAD.execute(this::lift);
      }
    }
    if (known != null && !known.loops.isWarm()) {
      var _ = known.loops.fastest(count);
      return null;
    }
    return known;
  }

  String explain() {
    String problem = lift();
    Compiled known = compiled;
    problem = known == null ? problem : known.loops.warmupFailure();
    return problem != null
        ? "scalar: " + problem
        : requireNonNull(known).loops.isWarm() ? "vector" : "vector, after warming up";
  }

  /** Returns the obstacle, if there is one. */
  private synchronized @Nullable String lift() {
    if (compiled == null && obstacle == null) {
      try {
        compiled = compile();
      } catch (Obstacle e) {
        obstacle = e.reason();
      }
    }
    asked.set(true);
    return obstacle;
  }

  private Compiled compile() {
    MethodType signature = MethodType.methodType(void.class, shape.method().getParameterTypes());
    MethodRef target =
        new MethodRef(
            MethodRef.Dispatch.VIRTUAL,
            type,
            shape.method().getName(),
            HiddenClass.describe(signature));
    Graph graph = new Graph();
    MethodLifter lifter = new MethodLifter(shape, slots, Depth.TURNS.getFirst(), graph);
    Lifter.Lifted lifted = lifter.lift(target, references);
    Program program = lifted.program();
    if (lifted.cutShort()) {
      throw new Obstacle(Objects.requireNonNullElse(lifted.unbounded(), "it has a long loop"));
    }
    UserFunction user =
        new UserFunction(
            type, target.displayName(), false, target, signature, MethodHandles.empty(signature));
    LiftedFunction function =
        new LiftedFunction(
            new RowFunction(user, List.of(), Output.COMPONENTS, List.of(), List.of(), slots),
            graph,
            lifted);
    if (!function.laneByLane.isEmpty()) {
      throw new Obstacle("it would do " + function.laneByLane.getFirst() + " lane by lane");
    }
    List<Node> roots = new ArrayList<>(program.results());
    roots.addAll(lifted.checks());
    Map<Integer, java.lang.reflect.Field> shared = new TreeMap<>();
    List<ColumnRef> read = new ArrayList<>();
    for (Node node : Node.inOrder(roots, _ -> true)) {
      if (node.op() == Op.ARGUMENT && node.detail() instanceof Integer position && position > 0) {
        shared.put(position, references.get(position - 1));
      } else if (node.detail() instanceof ColumnRef column) {
        read.add(column);
      }
    }
    Set<ColumnRef> stored = program.stores().keySet();
    FieldCopier copier =
        FieldCopier.compile(user.name(), slots.getFirst().layout(), own(read), own(stored), shared);
    return new Compiled(
        function,
        function.loops(false, false),
        copier,
        !own(read).isEmpty() || !shared.isEmpty(),
        !own(stored).isEmpty(),
        lifter.written());
  }

  private Map<Field, java.lang.reflect.Field> own(Collection<ColumnRef> columns) {
    Map<Field, java.lang.reflect.Field> own = new LinkedHashMap<>();
    columns.stream()
        .filter(column -> column.block() == 0)
        .forEach(
            column -> own.put(column.field(), requireNonNull(fields.get(column.field().path()))));
    return own;
  }
}
