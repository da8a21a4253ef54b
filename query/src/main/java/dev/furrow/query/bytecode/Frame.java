package dev.furrow.query.bytecode;

import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BinaryOperator;

/**
 * The locals and then the operand stack of a method, holding an analysis's own values. As in the
 * JVM, a long or a double takes two slots; the second holds the filler.
 */
public final class Frame<V> {
  private final List<V> slots;
  private final int locals;
  private final V filler;

  private Frame(List<V> slots, int locals, V filler) {
    this.slots = slots;
    this.locals = locals;
    this.filler = filler;
  }

  /** Returns the frame in which a method starts. The receiver, if any, is the first argument. */
  public static <V> Frame<V> entering(MethodBody method, List<V> arguments, V filler) {
    List<V> slots = new ArrayList<>(Collections.nCopies(method.maxLocals(), filler));
    int slot = 0;
    int next = 0;
    if (!method.isStatic()) {
      slots.set(slot++, arguments.get(next++));
    }
    for (ClassDesc parameter : method.type().parameterList()) {
      slots.set(slot, arguments.get(next++));
      slot += TypeKind.from(parameter).slotSize();
    }
    return new Frame<>(slots, method.maxLocals(), filler);
  }

  public Frame<V> copy() {
    return new Frame<>(new ArrayList<>(slots), locals, filler);
  }

  /** Combines another frame into this one, slot by slot. Returns whether this one changed. */
  public boolean merge(Frame<V> other, BinaryOperator<V> combine) {
    boolean changed = false;
    for (int i = 0; i < slots.size(); i++) {
      V merged = combine.apply(slots.get(i), other.slots.get(i));
      changed |= !merged.equals(slots.set(i, merged));
    }
    return changed;
  }

  public V local(int slot) {
    return slots.get(slot);
  }

  public void setLocal(int slot, V value) {
    slots.set(slot, value);
  }

  public void push(TypeKind kind, V value) {
    if (kind != TypeKind.VOID) {
      slots.add(value);
    }
    if (kind.slotSize() == 2) {
      slots.add(filler);
    }
  }

  public V pop(TypeKind kind) {
    if (kind.slotSize() == 2) {
      slots.removeLast();
    }
    return kind == TypeKind.VOID ? filler : slots.removeLast();
  }

  /** Pops the arguments of a call, and returns them in order, after the receiver if it has one. */
  public List<V> popArguments(MethodTypeDesc type, boolean hasReceiver) {
    List<V> arguments = new ArrayList<>();
    for (ClassDesc parameter : type.parameterList().reversed()) {
      arguments.addFirst(pop(TypeKind.from(parameter)));
    }
    if (hasReceiver) {
      arguments.addFirst(pop(TypeKind.REFERENCE));
    }
    return arguments;
  }

  /**
   * Pops the operands of arithmetic, a comparison or an array's length, and returns them in order.
   */
  public List<V> popOperands(OperatorInstruction operator) {
    TypeKind kind = operator.typeKind();
    return switch (operator.opcode()) {
      case INEG, LNEG, FNEG, DNEG, ARRAYLENGTH -> List.of(pop(kind));
      case LSHL, LSHR, LUSHR -> List.of(pop(TypeKind.INT), pop(kind)).reversed();
      default -> List.of(pop(kind), pop(kind)).reversed();
    };
  }

  public static TypeKind resultKind(OperatorInstruction operator) {
    return switch (operator.opcode()) {
      case LCMP, FCMPL, FCMPG, DCMPL, DCMPG -> TypeKind.INT;
      default -> operator.typeKind();
    };
  }

  /** Returns how many slots a branch pops. */
  public static int operands(BranchInstruction branch) {
    return MethodBody.isGoto(branch) ? 0 : branch.opcode().name().startsWith("IF_") ? 2 : 1;
  }

  public void clearStack() {
    slots.subList(locals, slots.size()).clear();
  }

  /** Carries out a pop, a dup or a swap. */
  public void shuffle(Opcode opcode) {
    switch (opcode) {
      case POP -> pop(TypeKind.INT);
      case POP2 -> pop(TypeKind.LONG);
      case DUP -> duplicate(1, 0);
      case DUP_X1 -> duplicate(1, 1);
      case DUP_X2 -> duplicate(1, 2);
      case DUP2 -> duplicate(2, 0);
      case DUP2_X1 -> duplicate(2, 1);
      case DUP2_X2 -> duplicate(2, 2);
      case SWAP -> Collections.swap(slots, slots.size() - 1, slots.size() - 2);
      default -> throw new AssertionError(opcode);
    }
  }

  private void duplicate(int count, int under) {
    int top = slots.size() - count;
    slots.addAll(top - under, List.copyOf(slots.subList(top, slots.size())));
  }
}
