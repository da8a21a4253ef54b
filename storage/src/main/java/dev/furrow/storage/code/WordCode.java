package dev.furrow.storage.code;

import static dev.furrow.storage.code.HiddenClass.call;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.OperatorInstruction;

/** Emits conversions between any primitive and the {@code long} that carries its bits. */
public final class WordCode {
  private WordCode() {}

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
