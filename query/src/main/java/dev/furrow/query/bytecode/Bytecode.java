package dev.furrow.query.bytecode;

import static java.lang.constant.ConstantDescs.INIT_NAME;

import dev.furrow.Edit;
import dev.furrow.World;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassModel;
import java.lang.classfile.MethodModel;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessFlag;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Map;

/**
 * Reads class files, and resolves methods as the JVM does, for one analysis on one thread. Whatever
 * it cannot find or read is an {@link Obstacle}.
 */
public final class Bytecode {
  /** A method as a class declares it; it may have no code. */
  public record Declared(Class<?> owner, MethodModel model) {
    /** Returns whether no subclass can put another method in its place. */
    public boolean isFinal() {
      return model.flags().has(AccessFlag.PRIVATE) || model.flags().has(AccessFlag.FINAL);
    }

    public String name() {
      return model.methodName().stringValue();
    }

    public MethodTypeDesc type() {
      return model.methodTypeSymbol();
    }

    public String displayName() {
      return Bytecode.displayName(owner, name());
    }
  }

  private final Map<Class<?>, ClassModel> classFiles = new HashMap<>();
  private final Map<Declared, MethodBody> bodies = new HashMap<>();

  /** Loads a class as code in {@code context} would, without initialising it. */
  public static Class<?> load(ClassDesc type, Class<?> context) {
    return load(MethodTypeDesc.of(type), context).returnType();
  }

  public static MethodType load(MethodTypeDesc type, Class<?> context) {
    try {
      return MethodType.fromMethodDescriptorString(
          type.descriptorString(), context.getClassLoader());
    } catch (TypeNotPresentException | LinkageError e) {
      throw new Obstacle("it uses a class that cannot be loaded: " + e.getMessage());
    }
  }

  public static boolean isJdk(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null || loader.equals(ClassLoader.getPlatformClassLoader());
  }

  public static boolean isFinal(Class<?> type) {
    return type.isArray() ? isFinal(type.componentType()) : Modifier.isFinal(type.getModifiers());
  }

  public static String displayName(Class<?> owner, String member) {
    String name = simpleName(Edit.class.isAssignableFrom(owner) ? World.class : owner);
    return member.equals(INIT_NAME) ? "new " + name : name + "." + member;
  }

  /** Returns a class's simple name, which for an anonymous class is that of the class around it. */
  public static String simpleName(Class<?> type) {
    return (type.isAnonymousClass() ? type.getNestHost() : type).getSimpleName();
  }

  /** Finds the method that a class declares or inherits. */
  public Declared resolve(Class<?> start, String name, MethodTypeDesc type) {
    Class<?> first = start.isArray() ? Object.class : start;
    for (Class<?> owner = first; owner != null; owner = owner.getSuperclass()) {
      for (MethodModel method : classFile(owner).methods()) {
        if (method.methodName().equalsString(name) && method.methodTypeSymbol().equals(type)) {
          return new Declared(owner, method);
        }
      }
    }
    MethodType loaded = load(type, start);
    for (Method inherited : start.getMethods()) {
      if (inherited.getName().equals(name)
          && inherited.getDeclaringClass() != start
          && loaded.equals(
              MethodType.methodType(inherited.getReturnType(), inherited.getParameterTypes()))) {
        return resolve(inherited.getDeclaringClass(), name, type);
      }
    }
    if (start.isInterface()) {
      return resolve(Object.class, name, type);
    }
    throw new Obstacle("it calls " + displayName(start, name) + ", which cannot be found");
  }

  /** Finds the method that a virtual call reaches on an object of exactly this class. */
  public Declared select(Declared method, Class<?> receiver) {
    if (method.isFinal()) {
      return method;
    }
    if (receiver.isHidden()) {
      String onWhat = receiver.isSynthetic() ? " on a lambda made elsewhere" : "";
      throw new Obstacle("it calls " + method.displayName() + onWhat);
    }
    Declared selected = resolve(receiver, method.name(), method.type());
    boolean visible =
        method.model().flags().has(AccessFlag.PUBLIC)
            || method.model().flags().has(AccessFlag.PROTECTED)
            || method.owner().getPackage() == selected.owner().getPackage();
    if (!visible) {
      throw new Obstacle("it calls " + method.displayName() + ", which another package redeclares");
    }
    return selected;
  }

  public MethodBody body(Declared method) {
    MethodBody body = bodies.get(method);
    if (body == null) {
      var code =
          method
              .model()
              .findAttribute(Attributes.code())
              .orElseThrow(() -> new Obstacle("it calls " + method.displayName()));
      body = new MethodBody(method.owner(), classFile(method.owner()), method.model(), code);
      bodies.put(method, body);
    }
    return body;
  }

  private ClassModel classFile(Class<?> type) {
    return classFiles.computeIfAbsent(type, ClassFiles::read);
  }
}
