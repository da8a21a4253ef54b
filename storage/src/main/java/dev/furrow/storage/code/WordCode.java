package dev.furrow.storage.code;

import static dev.furrow.storage.code.HiddenClass.call;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.OperatorInstruction;

/** Emits conversions between any primitive and the {@code long} that carries its bits. */
public final class WordCode {
  /** C1 overflows its stack on a much wider {@code pack}, and the JVM crashes. */
  private static final int MOST_FIELDS_COMPILED = 126;

  /** HotSpot leaves a method of more bytes than this to the interpreter. */
  private static final int TOO_LONG_TO_COMPILE = 8000;

  private WordCode() {}

  /** Returns from a method that packs so many fields, and keeps a very wide one from the JIT. */
  public static void endPack(CodeBuilder code, int fields) {
    code.return_();
    for (int i = 0; fields > MOST_FIELDS_COMPILED && i < TOO_LONG_TO_COMPILE; i++) {
      code.nop();
    }
  }

  public static void toWord(CodeBuilder code, TypeKind kind) {
    switch (kind) {
      case LONG -> {}
      case DOUBLE -> call(code, Double.class, "doubleToRawLongBits");
      case FLOAT -> {
        call(code, Float.class, "floatToRawIntBits");
        code.i2l();
      }
      default -> code.i2l();
    }
  }

  /** Emits an operator such as {@code ADD} as a compound assignment does, narrowing its result. */
  public static void operate(CodeBuilder code, TypeKind kind, String operator) {
    code.with(
        OperatorInstruction.of(Opcode.valueOf(kind.asLoadable().name().charAt(0) + operator)));
    code.conversion(kind.asLoadable(), kind);
  }

  public static void fromWord(CodeBuilder code, TypeKind kind) {
    switch (kind) {
      case LONG -> {}
      case DOUBLE -> call(code, Double.class, "longBitsToDouble");
      case FLOAT -> call(code.l2i(), Float.class, "intBitsToFloat");
      default -> code.l2i();
    }
  }
}
