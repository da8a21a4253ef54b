package dev.furrow.storage.code;

import static dev.furrow.storage.code.HiddenClass.describe;

import dev.furrow.archetype.RecordType;
import dev.furrow.archetype.UserCode;
import java.lang.classfile.ClassFile;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/**
 * Makes records with a plain {@code new}. A constructor's method handle has a test for debuggers in
 * it, and in a branch that keeps the JIT from hoisting anything out of the loop.
 */
final class Makers {
  private static final ClassValue<MethodHandle> CACHE =
      new ClassValue<>() {
        @Override
        protected MethodHandle computeValue(Class<?> record) {
          return find(record);
        }
      };

  private Makers() {}

  /** Returns a handle that does what the canonical constructor's does. */
  static MethodHandle of(Class<?> record) {
    return CACHE.get(record);
  }

  /** Only a record in Furrow's own module, as on one class path, can be given a nestmate. */
  private static MethodHandle find(Class<?> record) {
    MethodHandle constructor = RecordType.of(record).constructor();
    if (record.getModule() != Makers.class.getModule() || record.isHidden()) {
      return constructor;
    }
    MethodType type = constructor.type();
    byte[] bytes =
        ClassFile.of()
            .build(
                ClassDesc.of(record.getName() + "$Maker"),
                builder ->
                    builder.withMethodBody(
                        "make",
                        describe(type),
                        ClassFile.ACC_STATIC,
                        code -> {
                          code.new_(describe(record)).dup();
                          for (int i = 0; i < type.parameterCount(); i++) {
                            code.loadLocal(
                                TypeKind.from(type.parameterType(i)), code.parameterSlot(i));
                          }
                          code.invokespecial(
                                  describe(record),
                                  ConstantDescs.INIT_NAME,
                                  describe(type.changeReturnType(void.class)))
                              .areturn();
                        }));
    try {
      MethodHandles.Lookup maker =
          UserCode.lookupIn(record)
              .defineHiddenClass(bytes, true, MethodHandles.Lookup.ClassOption.NESTMATE);
      return maker.findStatic(maker.lookupClass(), "make", type);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot make " + record.getName(), e);
    }
  }
}
