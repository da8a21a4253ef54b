package dev.furrow.query.bytecode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeModel;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.MethodModel;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.ExceptionCatch;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.IncrementInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LabelTarget;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.LookupSwitchInstruction;
import java.lang.classfile.instruction.NewMultiArrayInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.classfile.instruction.NewPrimitiveArrayInstruction;
import java.lang.classfile.instruction.NewReferenceArrayInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.lang.classfile.instruction.TypeCheckInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.DynamicConstantDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** Hashes of what methods do, which outlast edits to the code around them. Files keep them. */
public final class Fingerprints {
  private static final ClassValue<Map<String, Integer>> OF_LAMBDAS =
      new ClassValue<>() {
        @Override
        protected Map<String, Integer> computeValue(Class<?> type) {
          Map<String, Integer> found = new HashMap<>();
          try {
            Fingerprints all = new Fingerprints(ClassFiles.read(type));
            all.lambdas.keySet().forEach(name -> found.put(name, all.of(name)));
          } catch (Obstacle _) {
            return Map.of();
          }
          return Map.copyOf(found);
        }
      };

  private final ClassDesc owner;
  private final Map<String, MethodModel> lambdas = new HashMap<>();

  private Fingerprints(ClassModel type) {
    this.owner = type.thisClass().asSymbol();
    for (MethodModel method : type.methods()) {
      // Kotlin puts the method's name first.
      if (method.methodName().stringValue().contains("lambda$") && method.code().isPresent()) {
        lambdas.put(method.methodName().stringValue(), method);
      }
    }
  }

  /** As in {@link dev.furrow.spi.Analyser#lambdasIn}. */
  public static Map<String, Integer> ofLambdasIn(Class<?> type) {
    return OF_LAMBDAS.get(type);
  }

  private int of(String lambda) {
    CodeModel code = requireNonNull(lambdas.get(lambda)).code().orElseThrow();
    List<Instruction> instructions = new ArrayList<>();
    Map<Label, Integer> places = new HashMap<>();
    for (CodeElement element : code) {
      if (element instanceof Instruction instruction) {
        instructions.add(instruction);
      } else if (element instanceof LabelTarget target) {
        places.put(target.label(), instructions.size());
      }
    }
    List<String> parts = new ArrayList<>();
    instructions.forEach(instruction -> parts.add(textOf(instruction, places)));
    for (ExceptionCatch it : code.exceptionHandlers()) {
      parts.add(
          it.catchType().map(ClassEntry::asInternalName).orElse("any")
              + Stream.of(it.tryStart(), it.tryEnd(), it.handler()).map(places::get).toList());
    }
    // String.hashCode collides on texts as near as "Aa" and "BB".
    CRC32 hash = new CRC32();
    hash.update(String.join("\n", parts).getBytes(UTF_8));
    return (int) hash.getValue();
  }

  /** A constant's opcode depends on its place in the pool, so it is left out. */
  private String textOf(Instruction instruction, Map<Label, Integer> places) {
    return switch (instruction) {
      case ConstantInstruction it -> textOf(it.constantValue());
      case InvokeInstruction it -> it.owner().asInternalName() + "." + it.name() + it.type();
      case FieldInstruction it -> it.opcode() + it.owner().asInternalName() + "." + it.name();
      case NewObjectInstruction it -> it.className().asInternalName();
      case TypeCheckInstruction it -> it.opcode() + it.type().asInternalName();
      case LoadInstruction it -> "load" + it.slot();
      case StoreInstruction it -> "store" + it.slot();
      case IncrementInstruction it -> it.slot() + "+" + it.constant();
      case NewReferenceArrayInstruction it -> "[" + it.componentType().asInternalName();
      case NewPrimitiveArrayInstruction it -> "[" + it.typeKind();
      case NewMultiArrayInstruction it -> it.arrayType().asInternalName() + it.dimensions();
      case InvokeDynamicInstruction it ->
          it.name() + it.bootstrapArgs().stream().map(this::textOf).toList().toString();
      case BranchInstruction it -> it.opcode().name() + places.get(it.target());
      case TableSwitchInstruction it -> textOf(it.cases(), it.defaultTarget(), places);
      case LookupSwitchInstruction it -> textOf(it.cases(), it.defaultTarget(), places);
      default -> instruction.opcode().name();
    };
  }

  private static String textOf(List<SwitchCase> cases, Label other, Map<Label, Integer> places) {
    return cases.stream().map(it -> it.caseValue() + ":" + places.get(it.target())).toList()
        + "else"
        + places.get(other);
  }

  /** An inner lambda goes by its code, since its name would shift with edits. */
  private String textOf(ConstantDesc constant) {
    return switch (constant) {
      case DirectMethodHandleDesc it
          when it.owner().equals(owner) && lambdas.containsKey(it.methodName()) ->
          "->" + of(it.methodName());
      case DirectMethodHandleDesc it ->
          it.owner().descriptorString() + it.methodName() + it.lookupDescriptor();
      case ClassDesc it -> it.descriptorString();
      case MethodTypeDesc it -> it.descriptorString();
      case DynamicConstantDesc<?> it ->
          it.constantName() + it.bootstrapArgsList().stream().map(this::textOf).toList();
      default -> "=" + constant;
    };
  }
}
