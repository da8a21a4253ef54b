package dev.furrow.query.bytecode;

import static java.lang.constant.ConstantDescs.INIT_NAME;

import dev.furrow.archetype.RecordType;
import dev.furrow.storage.code.HiddenClass;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodType;

/** The target of a call or of a lambda, as the class file names it. */
public record MethodRef(Dispatch dispatch, Class<?> owner, String name, MethodTypeDesc type) {

  /** How the method is reached. */
  public enum Dispatch {
    STATIC,
    /** On a receiver, and not overridden: a constructor's body, or a call through super. */
    DIRECT,
    VIRTUAL,
    /** {@code Type::new}, which makes the receiver and returns it. */
    NEW
  }

  public static MethodRef of(InvokeInstruction call, Class<?> context) {
    Dispatch dispatch =
        switch (call.opcode()) {
          case INVOKESTATIC -> Dispatch.STATIC;
          case INVOKESPECIAL -> Dispatch.DIRECT;
          default -> Dispatch.VIRTUAL;
        };
    Class<?> owner = Bytecode.load(call.owner().asSymbol(), context);
    return new MethodRef(dispatch, owner, call.name().stringValue(), call.typeSymbol());
  }

  public static MethodRef of(DirectMethodHandleDesc handle, Class<?> context) {
    Dispatch dispatch =
        switch (handle.kind()) {
          case STATIC, INTERFACE_STATIC -> Dispatch.STATIC;
          case SPECIAL, INTERFACE_SPECIAL -> Dispatch.DIRECT;
          case CONSTRUCTOR -> Dispatch.NEW;
          default -> Dispatch.VIRTUAL;
        };
    return new MethodRef(
        dispatch,
        Bytecode.load(handle.owner(), context),
        handle.methodName(),
        MethodTypeDesc.ofDescriptor(handle.lookupDescriptor()));
  }

  /** Returns the canonical constructor of a record. */
  public static MethodRef constructorOf(Class<?> record) {
    MethodType type = RecordType.of(record).constructor().type().changeReturnType(void.class);
    return new MethodRef(Dispatch.NEW, record, INIT_NAME, HiddenClass.describe(type));
  }

  public boolean hasReceiver() {
    return dispatch == Dispatch.DIRECT || dispatch == Dispatch.VIRTUAL;
  }

  public String displayName() {
    return Bytecode.displayName(owner, name);
  }
}
