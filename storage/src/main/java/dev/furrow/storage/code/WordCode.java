package dev.furrow.storage.code;

import static dev.furrow.storage.code.HiddenClass.call;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;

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

  public static void fromWord(CodeBuilder code, TypeKind kind) {
    switch (kind) {
      case LONG -> {}
      case DOUBLE -> call(code, Double.class, "longBitsToDouble");
      case FLOAT -> call(code.l2i(), Float.class, "intBitsToFloat");
      default -> code.l2i();
    }
  }
}
