package dev.furrow.query.purity;

import static dev.furrow.query.purity.Origin.NONE;
import static java.lang.classfile.TypeKind.INT;
import static java.lang.classfile.TypeKind.REFERENCE;

import dev.furrow.query.bytecode.Bytecode;
import dev.furrow.query.bytecode.Frame;
import dev.furrow.query.bytecode.MethodBody;
import dev.furrow.query.bytecode.MethodRef;
import dev.furrow.query.bytecode.Obstacle;
import dev.furrow.query.purity.Origin.Made;
import dev.furrow.query.purity.Origin.Shared;
import java.lang.classfile.Instruction;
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
import java.lang.classfile.instruction.MonitorInstruction;
import java.lang.classfile.instruction.NewMultiArrayInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.classfile.instruction.NewPrimitiveArrayInstruction;
import java.lang.classfile.instruction.NewReferenceArrayInstruction;
import java.lang.classfile.instruction.NopInstruction;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.classfile.instruction.StackInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.lang.classfile.instruction.ThrowInstruction;
import java.lang.classfile.instruction.TypeCheckInstruction;
import java.lang.constant.ClassDesc;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** Follows references through one method, for one set of arguments, until nothing new turns up. */
final class MethodCheck {
  /** One instruction. */
  record Site(MethodBody method, int at) {
    String source() {
      return method.sourceLine(at);
    }
  }

  private final Calls calls;
  private final Heap heap;
  private final MethodBody method;
  private final Map<Integer, Frame<Set<Origin>>> frames = new HashMap<>();
  private final TreeSet<Integer> pending = new TreeSet<>();
  private Set<Origin> result = NONE;

  MethodCheck(Calls calls, Heap heap, MethodBody method) {
    this.calls = calls;
    this.heap = heap;
    this.method = method;
  }

  /** Returns what the method may return, or throws the first side effect. */
  Set<Origin> run(List<Set<Origin>> arguments) {
    reach(0, Frame.entering(method, arguments, NONE));
    while (!pending.isEmpty()) {
      int at = pending.removeFirst();
      Frame<Set<Origin>> frame = Objects.requireNonNull(frames.get(at)).copy();
      for (int handler : method.handlers(at)) {
        if (wrapsFailedMatch(handler)) {
          continue;
        }
        Frame<Set<Origin>> caught = frame.copy();
        caught.clearStack();
        caught.push(REFERENCE, Origin.shared(Throwable.class));
        reach(handler, caught);
      }
      try {
        step(method.instruction(at), new Site(method, at), frame);
      } catch (Obstacle obstacle) {
        throw obstacle.passing(method, at);
      }
      method.successors(at).forEach(next -> reach(next, frame));
    }
    return result;
  }

  /** Around a record pattern, javac puts a handler that only throws a MatchException. */
  private boolean wrapsFailedMatch(int handler) {
    return method.instruction(handler) instanceof StoreInstruction
        && method.instruction(method.next(handler)) instanceof NewObjectInstruction made
        && made.className().asInternalName().equals("java/lang/MatchException");
  }

  private void reach(int at, Frame<Set<Origin>> frame) {
    Frame<Set<Origin>> known = frames.putIfAbsent(at, frame.copy());
    if (known == null || known.merge(frame, Origin::union)) {
      pending.add(at);
    }
  }

  private void step(Instruction instruction, Object site, Frame<Set<Origin>> frame) {
    switch (instruction) {
      case LoadInstruction load -> frame.push(load.typeKind(), frame.local(load.slot()));
      case StoreInstruction store -> frame.setLocal(store.slot(), frame.pop(store.typeKind()));
      case StackInstruction stack -> frame.shuffle(stack.opcode());
      case ConstantInstruction constant -> frame.push(constant.typeKind(), constant(constant));
      case OperatorInstruction operator -> operate(operator, frame);
      case ConvertInstruction convert -> {
        frame.pop(convert.fromType());
        frame.push(convert.toType(), NONE);
      }
      case BranchInstruction branch -> {
        for (int i = Frame.operands(branch); i > 0; i--) {
          heap.compare(frame.pop(INT));
        }
      }
      case TableSwitchInstruction _, LookupSwitchInstruction _, MonitorInstruction _ ->
          frame.pop(INT);
      case ReturnInstruction exit -> result = Origin.union(result, frame.pop(exit.typeKind()));
      case TypeCheckInstruction check -> {
        Set<Origin> value = frame.pop(REFERENCE);
        frame.push(
            REFERENCE,
            check.opcode() == Opcode.CHECKCAST
                ? narrow(value, load(check.type().asSymbol()))
                : NONE);
      }
      case FieldInstruction field -> access(field, site, frame);
      case ArrayLoadInstruction load -> {
        frame.pop(INT);
        Set<Origin> elements = heap.elements(frame.pop(REFERENCE));
        frame.push(load.typeKind(), load.typeKind() == REFERENCE ? elements : NONE);
      }
      case ArrayStoreInstruction store -> {
        Set<Origin> value = frame.pop(store.typeKind());
        frame.pop(INT);
        heap.write(
            frame.pop(REFERENCE),
            Made.ELEMENTS,
            value,
            "it writes to an array that it did not make");
      }
      case NewObjectInstruction made ->
          frame.push(REFERENCE, heap.make(site, load(made.className().asSymbol()), null));
      case NewPrimitiveArrayInstruction array ->
          makeArray(site, array.typeKind().upperBound().arrayType(), 1, frame);
      case NewReferenceArrayInstruction array ->
          makeArray(site, array.componentType().asSymbol().arrayType(), 1, frame);
      case NewMultiArrayInstruction array ->
          makeArray(site, array.arrayType().asSymbol(), array.dimensions(), frame);
      case InvokeInstruction call -> {
        MethodRef target = MethodRef.of(call, method.owner());
        List<Set<Origin>> arguments = frame.popArguments(target.type(), target.hasReceiver());
        frame.push(TypeKind.from(target.type().returnType()), calls.call(target, arguments, site));
      }
      case InvokeDynamicInstruction call -> {
        List<Set<Origin>> arguments = frame.popArguments(call.typeSymbol(), false);
        frame.push(
            TypeKind.from(call.typeSymbol().returnType()),
            calls.bootstrapped(call, method.owner(), arguments, site));
      }
      case IncrementInstruction _, NopInstruction _, ThrowInstruction _ -> {}
      default -> throw new Obstacle("it uses the instruction " + instruction.opcode());
    }
  }

  private Set<Origin> constant(ConstantInstruction constant) {
    if (constant.typeKind() != REFERENCE || constant.opcode() == Opcode.ACONST_NULL) {
      return NONE;
    }
    if (constant.constantValue() instanceof ClassDesc named) {
      return Set.of(new Origin.Literal(load(named)));
    }
    return Origin.shared(constant.constantValue() instanceof String ? String.class : Object.class);
  }

  private static void operate(OperatorInstruction operator, Frame<Set<Origin>> frame) {
    frame.popOperands(operator);
    frame.push(Frame.resultKind(operator), NONE);
  }

  private void access(FieldInstruction field, Object site, Frame<Set<Origin>> frame) {
    TypeKind kind = TypeKind.from(field.typeSymbol());
    String name = field.name().stringValue();
    Class<?> owner = load(field.owner().asSymbol());
    Class<?> type = load(field.typeSymbol());
    String writes = "it writes the field " + Bytecode.displayName(owner, name);
    switch (field.opcode()) {
      case GETSTATIC ->
          frame.push(
              kind,
              TrustedMethods.isEmptyArray(owner, name)
                  ? heap.make(site, type, null)
                  : Origin.shared(type));
      case GETFIELD -> {
        Set<Origin> objects = frame.pop(REFERENCE);
        heap.checkRead(objects, owner, name);
        frame.push(kind, heap.read(objects, name, type));
      }
      case PUTFIELD -> {
        Set<Origin> value = frame.pop(kind);
        heap.write(frame.pop(REFERENCE), name, value, writes);
      }
      default -> heap.writeStatic(frame.pop(kind), writes);
    }
  }

  private void makeArray(Object site, ClassDesc type, int dimensions, Frame<Set<Origin>> frame) {
    Set<Origin> inner = NONE;
    for (int i = 0; i < dimensions; i++) {
      frame.pop(INT);
      Set<Origin> array = heap.make(List.of(site, i), load(type), null);
      heap.write(array, Made.ELEMENTS, inner, "");
      inner = array;
    }
    frame.push(REFERENCE, inner);
  }

  private static Set<Origin> narrow(Set<Origin> value, Class<?> type) {
    Set<Origin> narrowed = new HashSet<>();
    for (Origin origin : value) {
      if (origin instanceof Shared(Class<?> bound, boolean exact)
          && !exact
          && !type.isAssignableFrom(bound)) {
        narrowed.addAll(Origin.shared(type));
      } else {
        narrowed.add(origin);
      }
    }
    return narrowed;
  }

  private Class<?> load(ClassDesc type) {
    return Bytecode.load(type, method.owner());
  }
}
