package dev.furrow.query.bytecode;

import java.lang.classfile.CodeElement;
import java.lang.classfile.Instruction;
import java.lang.classfile.MethodModel;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.IncrementInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.classfile.instruction.TypeCheckInstruction;
import java.lang.constant.ClassDesc;
import java.util.HashMap;
import java.util.Map;

/** Hashes of what methods do, which outlast edits to the code around them. Files keep them. */
public final class Fingerprints {
  private static final ClassValue<Map<String, Integer>> OF_LAMBDAS =
      new ClassValue<>() {
        @Override
        protected Map<String, Integer> computeValue(Class<?> type) {
          Map<String, Integer> found = new HashMap<>();
          try {
            for (MethodModel method : ClassFiles.read(type).methods()) {
              String name = method.methodName().stringValue();
              if (name.startsWith("lambda$")) {
                found.put(name, of(method));
              }
            }
          } catch (Obstacle _) {
            return Map.of();
          }
          return Map.copyOf(found);
        }
      };

  private Fingerprints() {}

  /** As in {@link dev.furrow.spi.Analyser#lambdasIn}. */
  public static Map<String, Integer> ofLambdasIn(Class<?> type) {
    return OF_LAMBDAS.get(type);
  }

  private static int of(MethodModel method) {
    int hash = 0;
    for (CodeElement element : method.code().orElseThrow()) {
      if (element instanceof Instruction instruction) {
        hash = 31 * hash + textOf(instruction).hashCode();
      }
    }
    return hash;
  }

  /** A constant's opcode depends on its place in the pool, so it is left out. */
  private static String textOf(Instruction instruction) {
    return switch (instruction) {
      case ConstantInstruction it ->
          it.constantValue() instanceof ClassDesc type
              ? type.descriptorString()
              : "=" + it.constantValue();
      case InvokeInstruction it -> it.owner().asInternalName() + "." + it.name() + it.type();
      case FieldInstruction it -> it.opcode() + it.owner().asInternalName() + "." + it.name();
      case NewObjectInstruction it -> it.className().asInternalName();
      case TypeCheckInstruction it -> it.opcode() + it.type().asInternalName();
      case LoadInstruction it -> "load" + it.slot();
      case StoreInstruction it -> "store" + it.slot();
      case IncrementInstruction it -> it.slot() + "+" + it.constant();
      // Its constants are the text of a concatenation. A lambda's name would shift with edits.
      case InvokeDynamicInstruction it ->
          it.name()
              + it.bootstrapArgs().stream().filter(String.class::isInstance).toList().toString();
      default -> instruction.opcode().name();
    };
  }
}
