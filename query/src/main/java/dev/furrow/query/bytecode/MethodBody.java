package dev.furrow.query.bytecode;

import dev.furrow.Edit;
import dev.furrow.World;
import dev.furrow.spi.Selection;
import dev.furrow.storage.Storage;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.ExceptionCatch;
import java.lang.classfile.instruction.LineNumber;
import java.lang.classfile.instruction.LookupSwitchInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.lang.classfile.instruction.ThrowInstruction;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.AccessFlag;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A method's instructions, by their offsets. */
public final class MethodBody {

  private final Class<?> owner;
  private final ClassModel classFile;
  private final MethodModel method;
  private final CodeAttribute code;
  private final NavigableMap<Integer, Instruction> instructions = new TreeMap<>();
  private final NavigableMap<Integer, Integer> lines = new TreeMap<>();

  MethodBody(Class<?> owner, ClassModel classFile, MethodModel method, CodeAttribute code) {
    this.owner = owner;
    this.classFile = classFile;
    this.method = method;
    this.code = code;
    int offset = 0;
    for (CodeElement element : code) {
      if (element instanceof Instruction instruction) {
        instructions.put(offset, instruction);
        offset += instruction.sizeInBytes();
      } else if (element instanceof LineNumber line) {
        lines.put(offset, line.line());
      }
    }
  }

  public Class<?> owner() {
    return owner;
  }

  public MethodTypeDesc type() {
    return method.methodTypeSymbol();
  }

  public boolean isStatic() {
    return method.flags().has(AccessFlag.STATIC);
  }

  public int maxLocals() {
    return code.maxLocals();
  }

  public NavigableMap<Integer, Instruction> instructions() {
    return instructions;
  }

  public Instruction instruction(int at) {
    return instructions.ceilingEntry(at).getValue();
  }

  public int next(int at) {
    return at + instruction(at).sizeInBytes();
  }

  public int offsetOf(Label label) {
    return code.labelToBci(label);
  }

  /** Returns where control can go from an instruction, exceptions aside. */
  public List<Integer> successors(int at) {
    return switch (instruction(at)) {
      case ReturnInstruction _, ThrowInstruction _ -> List.of();
      case BranchInstruction jump when isGoto(jump) -> List.of(offsetOf(jump.target()));
      case BranchInstruction branch -> List.of(next(at), offsetOf(branch.target()));
      case TableSwitchInstruction table -> targets(table.cases(), table.defaultTarget());
      case LookupSwitchInstruction lookup -> targets(lookup.cases(), lookup.defaultTarget());
      default -> List.of(next(at));
    };
  }

  /** Returns the handlers that cover an instruction. */
  public List<Integer> handlers(int at) {
    List<Integer> handlers = new ArrayList<>();
    for (ExceptionCatch handler : code.exceptionHandlers()) {
      if (offsetOf(handler.tryStart()) <= at && at < offsetOf(handler.tryEnd())) {
        handlers.add(offsetOf(handler.handler()));
      }
    }
    return handlers;
  }

  public static boolean isGoto(BranchInstruction branch) {
    return branch.opcode() == Opcode.GOTO || branch.opcode() == Opcode.GOTO_W;
  }

  /** Returns whether this is the JDK's code or Furrow's, whose lines mean nothing to a user. */
  public boolean isLibrary() {
    return Bytecode.isJdk(owner)
        || owner.getPackageName().equals(World.class.getPackageName())
        || owner.getPackageName().startsWith(Storage.class.getPackageName())
        || Edit.class.isAssignableFrom(owner)
        || Selection.class.isAssignableFrom(owner);
  }

  public String displayName() {
    return Bytecode.displayName(owner, method.methodName().stringValue());
  }

  /** Returns a place such as {@code Physics.java:31}, or as much as the class file knows. */
  public String sourceLine(int at) {
    String file =
        classFile
            .findAttribute(Attributes.sourceFile())
            .map(source -> source.sourceFile().stringValue())
            .orElse(owner.getName());
    // Kotlin's checks of parameters come before the first line.
    var line = lines.floorKey(at) == null ? lines.firstEntry() : lines.floorEntry(at);
    return line == null ? file : file + ":" + line.getValue();
  }

  private List<Integer> targets(List<SwitchCase> cases, Label otherwise) {
    return Stream.concat(cases.stream().map(SwitchCase::target), Stream.of(otherwise))
        .map(this::offsetOf)
        .toList();
  }
}
