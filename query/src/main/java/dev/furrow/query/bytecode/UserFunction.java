package dev.furrow.query.bytecode;

import dev.furrow.Fn;
import dev.furrow.archetype.UserCode;
import java.lang.constant.ClassDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.util.List;

/**
 * What every instance of one lambda class has in common.
 *
 * @param isAnonymous whether its name would change with the line that it is on
 * @param target takes the captured values, and then the parameters
 * @param type the parameters and the result as the caller's source typed them
 * @param describer gives an instance's {@link SerializedLambda}
 */
public record UserFunction(
    Class<?> lambda,
    String name,
    boolean isAnonymous,
    MethodRef target,
    MethodType type,
    MethodHandle describer) {

  public static UserFunction of(Fn function) {
    Class<?> lambda = function.getClass();
    if (!lambda.isHidden()) {
      throw new IllegalArgumentException(
          lambda.getName()
              + " is a class, whose method Furrow cannot find. Pass a lambda or a method"
              + " reference."
              + (KotlinCode.isKotlin(lambda)
                  ? " In Kotlin, write it outside any inline function, and compile without -Xsam-conversions=class."
                  : ""));
    }
    MethodHandle describer = describerOf(lambda);
    SerializedLambda form = describe(describer, function);
    MethodRef target =
        MethodRef.of(
            MethodHandleDesc.of(
                DirectMethodHandleDesc.Kind.valueOf(form.getImplMethodKind()),
                ClassDesc.ofInternalName(form.getImplClass()),
                form.getImplMethodName(),
                form.getImplMethodSignature()),
            lambda);
    MethodType type =
        Bytecode.load(MethodTypeDesc.ofDescriptor(form.getInstantiatedMethodType()), lambda);
    MethodBody generated = KotlinCode.generatedBody(target);
    MethodRef referent = generated == null ? null : KotlinCode.referent(target, generated);
    if (referent != null) {
      return new UserFunction(lambda, nameOf(referent), false, referent, type, describer);
    }
    boolean isAnonymous = generated != null || target.name().startsWith("lambda$");
    String name = isAnonymous ? placeOf(target) : nameOf(target);
    return new UserFunction(lambda, name, isAnonymous, target, type, describer);
  }

  public List<Class<?>> parameters() {
    return type.parameterList();
  }

  /** Returns the {@link Fn} interface that it implements. */
  public Class<?> shape() {
    for (Class<?> shape : Fn.class.getClasses()) {
      if (shape.isAssignableFrom(lambda)) {
        return shape;
      }
    }
    throw new AssertionError(lambda);
  }

  /** Returns the values that an instance captured. Some may be null. */
  public Object[] captured(Fn function) {
    SerializedLambda form = describe(describer, function);
    Object[] values = new Object[form.getCapturedArgCount()];
    for (int i = 0; i < values.length; i++) {
      values[i] = form.getCapturedArg(i);
    }
    return values;
  }

  private static String nameOf(MethodRef target) {
    String owner = Bytecode.simpleName(target.owner());
    return owner + "::" + (target.dispatch() == MethodRef.Dispatch.NEW ? "new" : target.name());
  }

  private static String placeOf(MethodRef target) {
    try {
      Bytecode bytecode = new Bytecode();
      var method = bytecode.resolve(target.owner(), target.name(), target.type());
      return "lambda at " + bytecode.body(method).sourceLine(0);
    } catch (Obstacle _) {
      return "lambda in " + Bytecode.simpleName(target.owner());
    }
  }

  private static MethodHandle describerOf(Class<?> lambda) {
    try {
      return UserCode.lookupIn(lambda)
          .findVirtual(lambda, "writeReplace", MethodType.methodType(Object.class))
          .asType(MethodType.methodType(Object.class, Fn.class));
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(
          "The function does not name its method. Pass a Java lambda or method reference.", e);
    }
  }

  private static SerializedLambda describe(MethodHandle describer, Fn function) {
    try {
      return (SerializedLambda) (Object) describer.invokeExact(function);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new AssertionError(e);
    }
  }
}
