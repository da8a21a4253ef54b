package dev.furrow.query.kernel.lift;

import static java.lang.classfile.TypeKind.INT;
import static java.lang.classfile.TypeKind.REFERENCE;
import static java.lang.constant.ConstantDescs.CD_boolean;

import dev.furrow.query.bytecode.Bytecode;
import dev.furrow.query.bytecode.Frame;
import dev.furrow.query.bytecode.MethodBody;
import dev.furrow.query.bytecode.MethodRef;
import dev.furrow.query.bytecode.Obstacle;
import dev.furrow.query.kernel.graph.Graph;
import dev.furrow.query.kernel.graph.Node;
import dev.furrow.query.kernel.graph.Op;
import dev.furrow.query.kernel.lift.Value.Instance;
import dev.furrow.query.kernel.lift.Value.Primitive;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.ArrayLoadInstruction;
import java.lang.classfile.instruction.ArrayStoreInstruction;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.ConvertInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.IncrementInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.LookupSwitchInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.classfile.instruction.NewPrimitiveArrayInstruction;
import java.lang.classfile.instruction.NewReferenceArrayInstruction;
import java.lang.classfile.instruction.NopInstruction;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.classfile.instruction.StackInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.lang.classfile.instruction.ThrowInstruction;
import java.lang.classfile.instruction.TypeCheckInstruction;
import java.lang.constant.ClassDesc;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Runs one call of one method on symbols. It always advances the state that is furthest behind, so
 * the arms of a branch meet where they join, and the work is linear in the code.
 *
 * <p>Exception handlers are never entered: a row that throws has escaped.
 */
final class Interpreter {
  private record State(Path path, Frame<Value> frame) {}

  private final Inliner inliner;
  private final Graph graph;
  private final Values values;
  private final MethodBody method;
  private final Exits exits;
  private final Unrolling unrolling;
  private final TreeMap<Integer, State> waiting = new TreeMap<>();
  private final List<Map.Entry<Path, Value>> returned = new ArrayList<>();

  /** The offset of the instruction that is being run. */
  private int current;

  Interpreter(Inliner inliner, MethodBody method) {
    this.inliner = inliner;
    this.graph = inliner.graph;
    this.values = inliner.values;
    this.method = method;
    this.exits = inliner.exits(method);
    this.unrolling = new Unrolling(method, inliner.turns);
  }

  /** Returns the method's result, or null if every row escapes. */
  @Nullable Value run(List<Value> arguments, Path path) {
    waiting.put(0, new State(path, Frame.entering(method, arguments, Value.Unknown.UNSET)));
    while (!waiting.isEmpty()) {
      var next = waiting.pollFirstEntry();
      // With no other state left, every row that came in is here, or has escaped.
      boolean holdsAll = waiting.isEmpty() && returned.isEmpty();
      advance(next.getKey(), holdsAll ? new State(path, next.getValue().frame()) : next.getValue());
    }
    if (returned.isEmpty()) {
      return null;
    }
    // From the last return back, as an else-if chain nests.
    var result = returned.removeLast();
    for (var earlier : returned.reversed()) {
      Path.Join join = earlier.getKey().join(result.getKey(), graph);
      inliner.shared.on(join.path());
      Value either = values.select(join.isFirst(), earlier.getValue(), result.getValue());
      result = Map.entry(join.path(), either);
    }
    return result.getValue();
  }

  private void advance(int at, State state) {
    current = at;
    if (!method.isLibrary()) {
      graph.at(method.sourceLine(at));
    }
    try {
      inliner.countStep();
      inliner.shared.on(state.path());
      control(method.instruction(at), at, state);
    } catch (Obstacle obstacle) {
      if (!exits.mayBeLeftAt(at)) {
        throw obstacle.passing(method, at);
      }
      inliner.escapes.add(state.path(), obstacle.passing(method, at));
    }
  }

  private void control(Instruction instruction, int at, State state) {
    Frame<Value> frame = state.frame();
    switch (instruction) {
      case ReturnInstruction exit -> {
        var _ = unrolling.jump(at, Unrolling.RETURN);
        returned.add(Map.entry(state.path(), frame.pop(exit.typeKind())));
      }
      case BranchInstruction jump when MethodBody.isGoto(jump) ->
          arrive(method.offsetOf(jump.target()), state);
      case BranchInstruction branch ->
          fork(state, taken(branch, frame), method.offsetOf(branch.target()), method.next(at));
      case TableSwitchInstruction table -> fork(state, table.cases(), table.defaultTarget());
      case LookupSwitchInstruction lookup -> fork(state, lookup.cases(), lookup.defaultTarget());
      case InvokeInstruction call -> {
        MethodRef target = MethodRef.of(call, method.owner());
        List<Value> arguments = frame.popArguments(target.type(), target.hasReceiver());
        resume(
            at, state, target.type().returnType(), inliner.call(target, arguments, state.path()));
      }
      case InvokeDynamicInstruction call when BuiltIns.isRecordEquals(call) -> {
        List<Value> pair = frame.popArguments(call.typeSymbol(), false);
        resume(
            at,
            state,
            CD_boolean,
            inliner.builtIns.recordsEqual(pair.getFirst(), pair.getLast(), state.path()));
      }
      default -> {
        compute(instruction, frame, state.path());
        arrive(method.next(at), state);
      }
    }
  }

  private void resume(int at, State state, ClassDesc type, @Nullable Value result) {
    if (result != null) {
      state.frame().push(TypeKind.from(type), result);
      arrive(method.next(at), state);
    }
  }

  private void compute(Instruction instruction, Frame<Value> frame, Path path) {
    switch (instruction) {
      case LoadInstruction load -> frame.push(load.typeKind(), frame.local(load.slot()));
      case StoreInstruction store -> frame.setLocal(store.slot(), frame.pop(store.typeKind()));
      case StackInstruction stack -> frame.shuffle(stack.opcode());
      case ConstantInstruction constant -> frame.push(constant.typeKind(), constant(constant));
      case IncrementInstruction step -> {
        Node sum =
            graph.math(Op.ADD, frame.local(step.slot()).number(), graph.constant(step.constant()));
        frame.setLocal(step.slot(), new Primitive(sum));
      }
      case OperatorInstruction length when length.opcode() == Opcode.ARRAYLENGTH ->
          frame.push(INT, new Primitive(inliner.arrays.length(frame.pop(REFERENCE))));
      case OperatorInstruction operator -> {
        List<Value> operands = frame.popOperands(operator);
        frame.push(
            Frame.resultKind(operator),
            inliner.arithmetic.operate(
                operator.opcode(), operands, rows -> inliner.escapes.where(path, rows)));
      }
      case ConvertInstruction convert -> {
        Node value = frame.pop(convert.fromType()).number();
        frame.push(
            convert.toType(), new Primitive(inliner.arithmetic.convert(value, convert.toType())));
      }
      case ArrayLoadInstruction load -> {
        Node index = frame.pop(INT).number();
        frame.push(load.typeKind(), inliner.arrays.element(frame.pop(REFERENCE), index, path));
      }
      case ArrayStoreInstruction store -> {
        Value value = frame.pop(store.typeKind());
        Node index = frame.pop(INT).number();
        inliner.arrays.store(frame.pop(REFERENCE), index, value, path);
      }
      case NewPrimitiveArrayInstruction made ->
          frame.push(
              REFERENCE,
              inliner.arrays.make(
                  load(made.typeKind().upperBound()), frame.pop(INT).number(), path));
      case NewReferenceArrayInstruction made ->
          frame.push(
              REFERENCE,
              inliner.arrays.make(
                  load(made.componentType().asSymbol()), frame.pop(INT).number(), path));
      case FieldInstruction field -> access(field, frame, path);
      case NewObjectInstruction made ->
          frame.push(REFERENCE, Inliner.instantiate(load(made.className().asSymbol()), path));
      case TypeCheckInstruction check when check.opcode() == Opcode.CHECKCAST ->
          frame.push(REFERENCE, values.cast(frame.pop(REFERENCE), load(check.type().asSymbol())));
      case TypeCheckInstruction check ->
          frame.push(
              INT,
              new Primitive(
                  graph.toInt(
                      values.isInstance(frame.pop(REFERENCE), load(check.type().asSymbol())))));
      case NopInstruction _ -> {}
      case ThrowInstruction _ -> throw new Obstacle("it throws");
      case InvokeDynamicInstruction _ ->
          throw new Obstacle("it uses a lambda, text or a pattern switch");
      default ->
          throw new Obstacle(
              "it uses the instruction " + instruction.opcode().name().toLowerCase(Locale.ROOT));
    }
  }

  private Value constant(ConstantInstruction constant) {
    if (constant.constantValue() instanceof Number number) {
      return new Primitive(graph.constant(number));
    }
    if (constant.constantValue() instanceof ClassDesc named) {
      return new Value.Literal(load(named));
    }
    return constant.opcode() == Opcode.ACONST_NULL
        ? new Value.Null()
        : new Value.Unknown("it uses text or a class");
  }

  private void access(FieldInstruction field, Frame<Value> frame, Path path) {
    TypeKind kind = TypeKind.from(field.typeSymbol());
    Class<?> owner = load(field.owner().asSymbol());
    Class<?> type = load(field.typeSymbol());
    String name = field.name().stringValue();
    switch (field.opcode()) {
      case GETSTATIC -> frame.push(kind, inliner.shared.staticField(owner, name, type));
      case GETFIELD -> frame.push(kind, values.field(frame.pop(REFERENCE), owner, name, type));
      default -> {
        Value value = frame.pop(kind);
        if (field.opcode() != Opcode.PUTFIELD || !(frame.pop(REFERENCE) instanceof Instance made)) {
          throw new Obstacle("it writes the field " + Bytecode.displayName(owner, name));
        }
        // A record's constructor sets each field once on every path, so its first value can stand
        // for all.
        boolean first = made.type.isRecord() && !made.fields.containsKey(name);
        made.fields.put(
            name,
            first
                ? value
                : values.select(
                    path.since(made.madeOn, graph), value, values.field(made, owner, name, type)));
      }
    }
  }

  private Node taken(BranchInstruction branch, Frame<Value> frame) {
    List<Value> operands = new ArrayList<>();
    for (int i = Frame.operands(branch); i > 0; i--) {
      operands.addFirst(frame.pop(INT));
    }
    String name = branch.opcode().name();
    return switch (branch.opcode()) {
      case IFNULL -> values.isNull(operands.getFirst());
      case IFNONNULL -> graph.not(values.isNull(operands.getFirst()));
      case IF_ACMPEQ -> values.areSame(operands);
      case IF_ACMPNE -> graph.not(values.areSame(operands));
      default -> inliner.arithmetic.test(name.substring(name.length() - 2), operands);
    };
  }

  private void fork(State state, Node taken, int target, int otherwise) {
    if (taken.isConstant()) {
      unrolling.constantBranch(current, target);
      arrive(Graph.isTrue(taken) ? target : otherwise, state);
    } else if (exits.escapesFrom(target) != exits.escapesFrom(otherwise)) {
      // What the other arm computes for the escaping rows is never stored, so it need not know.
      boolean takenEscapes = exits.escapesFrom(target);
      inliner.escapes.where(state.path(), takenEscapes ? taken : graph.not(taken));
      arrive(takenEscapes ? otherwise : target, state);
    } else {
      arrive(target, new State(state.path().then(taken), state.frame().copy()));
      arrive(otherwise, new State(state.path().then(graph.not(taken)), state.frame()));
    }
  }

  private void fork(State state, List<SwitchCase> cases, Label otherwise) {
    Value key = state.frame().pop(INT);
    Map<Integer, Node> arms = new LinkedHashMap<>();
    Node any = graph.mask(false);
    for (SwitchCase each : cases) {
      Node matches = inliner.arrays.isCase(key, each.caseValue());
      arms.merge(method.offsetOf(each.target()), matches, graph::or);
      any = graph.or(any, matches);
    }
    arms.merge(method.offsetOf(otherwise), graph.not(any), graph::or);
    arms.values().removeIf(Graph::isFalse);
    arms.forEach(
        (at, rows) -> arrive(at, new State(state.path().then(rows), state.frame().copy())));
  }

  private void arrive(int at, State state) {
    Unrolling.Cut cut = unrolling.jump(current, at);
    if (cut != Unrolling.Cut.NONE) {
      inliner.escapes.cutShort(
          state.path(),
          cut == Unrolling.Cut.COUNTED
              ? null
              : "it has a loop with no constant bound (" + graph.source() + ")");
      return;
    }
    waiting.merge(
        at,
        state,
        (first, second) -> {
          Path.Join join = first.path().join(second.path(), graph);
          inliner.shared.on(join.path());
          first.frame().merge(second.frame(), (a, b) -> values.select(join.isFirst(), a, b));
          return new State(join.path(), first.frame());
        });
  }

  private Class<?> load(ClassDesc type) {
    return Bytecode.load(type, method.owner());
  }
}
