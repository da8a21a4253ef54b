package dev.furrow.query.bytecode;

import dev.furrow.query.bytecode.Bytecode.Declared;
import java.lang.classfile.Instruction;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.constant.ClassDesc;
import java.lang.reflect.AccessFlag;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Recognises what the Kotlin compiler adds to a user's code. It goes by names, not by Kotlin's
 * classes.
 */
public final class KotlinCode {
  private static final String INTRINSICS = "kotlin.jvm.internal.Intrinsics";

  /** A parameter's null check is a load, its name and a call. */
  private static final int CHECK_LENGTH = 3;

  private KotlinCode() {}

  /** Returns whether a method does nothing but throw if its first argument is null. */
  public static boolean isNullCheck(Declared method) {
    return isIntrinsic(method, "checkNotNull");
  }

  /** Returns whether a method does nothing but throw. It reads the stack to word its message. */
  public static boolean onlyThrows(Declared method) {
    return isIntrinsic(method, "throw");
  }

  static boolean isKotlin(Class<?> type) {
    return Arrays.stream(type.getDeclaredAnnotations())
        .anyMatch(annotation -> annotation.annotationType().getName().equals("kotlin.Metadata"));
  }

  /** Returns the body of a method that was made for a lambda or a reference, or else null. */
  static @Nullable MethodBody generatedBody(MethodRef target) {
    if (!target.name().contains("$") || !isKotlin(target.owner())) {
      return null;
    }
    try {
      Bytecode bytecode = new Bytecode();
      Declared method = bytecode.resolve(target.owner(), target.name(), target.type());
      MethodBody body = bytecode.body(method);
      return body.isStatic() && method.model().flags().has(AccessFlag.PRIVATE) ? body : null;
    } catch (Obstacle _) {
      return null;
    }
  }

  /**
   * Returns the function that a reference such as {@code ::move} names, or null for a lambda.
   * Kotlin links to a method {@code main$move}, which checks its parameters and passes them all on.
   */
  static @Nullable MethodRef referent(MethodRef generated, MethodBody body) {
    List<Instruction> code = List.copyOf(body.instructions().values());
    while (code.size() > CHECK_LENGTH
        && code.get(CHECK_LENGTH - 1) instanceof InvokeInstruction check
        && check.owner().asSymbol().equals(ClassDesc.of(INTRINSICS))
        && check.name().equalsString("checkNotNullParameter")) {
      code = code.subList(CHECK_LENGTH, code.size());
    }
    int count = body.type().parameterCount();
    if (code.size() != count + 2
        || !(code.get(count) instanceof InvokeInstruction call)
        || !(code.getLast() instanceof ReturnInstruction)
        || !call.typeSymbol().returnType().equals(body.type().returnType())
        || !generated.name().endsWith("$" + call.name().stringValue().split("\\$", 2)[0])) {
      return null;
    }
    for (int i = 0, slot = 0; i < count; i++) {
      if (!(code.get(i) instanceof LoadInstruction load) || load.slot() != slot) {
        return null;
      }
      slot += TypeKind.from(body.type().parameterType(i)).slotSize();
    }
    return MethodRef.of(call, body.owner());
  }

  private static boolean isIntrinsic(Declared method, String prefix) {
    return method.owner().getName().equals(INTRINSICS) && method.name().startsWith(prefix);
  }
}
