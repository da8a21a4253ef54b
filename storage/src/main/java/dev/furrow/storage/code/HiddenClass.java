package dev.furrow.storage.code;

import static java.lang.classfile.ClassFile.ACC_FINAL;
import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.constant.ConstantDescs.CD_List;
import static java.lang.constant.ConstantDescs.CD_MethodHandle;
import static java.lang.constant.ConstantDescs.CLASS_INIT_NAME;
import static java.lang.constant.ConstantDescs.DEFAULT_NAME;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import dev.furrow.spi.Clones;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Builds a hidden subclass of one of Furrow's classes, in that class's package.
 *
 * <p>The class names no user type, since its loader may not see them. It reaches them through
 * method handles in static final fields, which the JIT inlines as constants.
 */
public final class HiddenClass {
  private final Lookup host;
  private final Class<?> base;
  private final String subject;
  private final ClassDesc self;
  private final Map<String, Consumer<CodeBuilder>> overrides = new LinkedHashMap<>();
  private final IdentityHashMap<Object, Integer> constantIndex = new IdentityHashMap<>();
  private final Map<String, Consumer<ClassBuilder>> helpers = new LinkedHashMap<>();
  private final List<Object> constants = new ArrayList<>();
  private final List<ClassDesc> constantTypes = new ArrayList<>();

  /**
   * @param base has one constructor, and no overloads of the methods to override
   * @param subject what the class is for, to name it in profiles
   */
  public HiddenClass(Lookup host, Class<?> base, String subject) {
    this.host = host;
    this.base = base;
    this.subject = subject;
    String name = base.getSimpleName() + "$" + subject.replaceAll("\\W+", "_");
    this.self = ClassDesc.of(host.lookupClass().getPackageName(), name);
  }

  public HiddenClass override(String method, Consumer<CodeBuilder> body) {
    overrides.put(method, body);
    return this;
  }

  /**
   * Overrides a method only to call the inherited one. Entered this way, the JIT knows the exact
   * class of {@code this}, and inlines the generated methods that the inherited one calls.
   */
  public HiddenClass specialise(String method) {
    MethodType type = typeOf(declared(base, method));
    return override(method, code -> callSuper(code, method, type));
  }

  /** Overrides a method with one that does the same, and is too long for the JIT to inline. */
  public HiddenClass keepOutOfLine(String method) {
    MethodType type = typeOf(declared(base, method));
    return override(method, code -> callSuper(Clones.pad(code), method, type));
  }

  /** Adds a static method that is too long for the JIT to inline, and calls it. */
  public void callOutOfLine(
      CodeBuilder code, String name, MethodTypeDesc type, Consumer<CodeBuilder> body) {
    callHelper(code, name, type, c -> body.accept(Clones.pad(c)));
  }

  /**
   * Adds a static method, and calls it through one that is short enough for the JIT to inline in a
   * branch that is seldom taken. From there, the call is not seldom.
   */
  public void callInline(
      CodeBuilder code, String name, MethodTypeDesc type, Consumer<CodeBuilder> body) {
    helpers.put(
        name + "Body", builder -> builder.withMethodBody(name + "Body", type, ACC_STATIC, body));
    callHelper(
        code,
        name,
        type,
        relay -> {
          for (int i = 0; i < type.parameterCount(); i++) {
            relay.loadLocal(TypeKind.from(type.parameterType(i)), relay.parameterSlot(i));
          }
          relay.invokestatic(self, name + "Body", type).return_(TypeKind.from(type.returnType()));
        });
  }

  private void callHelper(
      CodeBuilder code, String name, MethodTypeDesc type, Consumer<CodeBuilder> body) {
    helpers.put(name, builder -> builder.withMethodBody(name, type, ACC_STATIC, body));
    code.invokestatic(self, name, type);
  }

  /** Adds an instance field. */
  public void field(String name, ClassDesc type) {
    helpers.put(name, builder -> builder.withField(name, type, 0));
  }

  public ClassDesc self() {
    return self;
  }

  /** Pushes a new instance of this class, from the arguments that {@code arguments} pushes. */
  public void instantiate(CodeBuilder code, Runnable arguments) {
    code.new_(self).dup();
    arguments.run();
    code.invokespecial(self, INIT_NAME, describe(constructorType()));
  }

  /** Pushes a constant object. */
  public void constant(CodeBuilder code, Object value, Class<?> type) {
    int index = indexOf(value, value, type);
    code.getstatic(self, "c" + index, constantTypes.get(index));
  }

  /** Calls a handle on the arguments that {@code arguments} pushes. References are Objects. */
  public void invoke(CodeBuilder code, MethodHandle handle, Runnable arguments) {
    MethodType erased = handle.type().erase();
    int index = indexOf(handle, handle.asType(erased), MethodHandle.class);
    code.getstatic(self, "c" + index, CD_MethodHandle);
    arguments.run();
    code.invokevirtual(CD_MethodHandle, "invokeExact", describe(erased));
  }

  /** Calls the only method of this name that {@code owner} declares. */
  public static void call(CodeBuilder code, Class<?> owner, String name) {
    Method method = declared(owner, name);
    call(code, owner, name, typeOf(method), Modifier.isStatic(method.getModifiers()));
  }

  private static void call(
      CodeBuilder code, Class<?> owner, String name, MethodType type, boolean isStatic) {
    if (isStatic) {
      code.invokestatic(describe(owner), name, describe(type), owner.isInterface());
    } else if (owner.isInterface()) {
      code.invokeinterface(describe(owner), name, describe(type));
    } else {
      code.invokevirtual(describe(owner), name, describe(type));
    }
  }

  /** Pops a value into a new local, and returns its slot. */
  public static int keep(CodeBuilder code, TypeKind kind) {
    int slot = code.allocateLocal(kind);
    code.storeLocal(kind, slot);
    return slot;
  }

  public static ClassDesc describe(Class<?> type) {
    return ClassDesc.ofDescriptor(type.descriptorString());
  }

  public static MethodTypeDesc describe(MethodType type) {
    return MethodTypeDesc.ofDescriptor(type.descriptorString());
  }

  /** Defines the class, and returns its constructor. */
  public Constructor<?> define() {
    byte[] bytes = assemble();
    try {
      return host.defineHiddenClassWithClassData(bytes, constants, true)
          .lookupClass()
          .getConstructors()[0];
    } catch (IllegalAccessException e) {
      throw new LinkageError("Cannot define " + self.displayName(), e);
    }
  }

  /** Calls a constructor that {@link #define} returned. */
  public static Object create(Constructor<?> constructor, Object... arguments) {
    try {
      return constructor.newInstance(arguments);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot create " + constructor.getName(), e);
    }
  }

  private byte[] assemble() {
    var resolver = ClassHierarchyResolver.ofClassLoading(host.lookupClass().getClassLoader());
    try {
      return ClassFile.of(ClassFile.ClassHierarchyResolverOption.of(resolver))
          .build(self, this::build);
    } catch (IllegalArgumentException e) {
      // The class-file API tells this failure from others by its text alone.
      if (!String.valueOf(e.getMessage()).startsWith("Code length")) {
        throw e;
      }
      throw new IllegalArgumentException(
          "%s has so many fields and nested records that its code would pass the JVM's limit of 64 KiB for a method. Split it, or nest fewer."
              .formatted(subject),
          e);
    }
  }

  private MethodType constructorType() {
    return MethodType.methodType(void.class, base.getDeclaredConstructors()[0].getParameterTypes());
  }

  private void build(ClassBuilder builder) {
    builder.withFlags(ACC_PUBLIC | ACC_FINAL).withSuperclass(describe(base));
    MethodType constructor = constructorType();
    builder.withMethodBody(
        INIT_NAME,
        describe(constructor),
        ACC_PUBLIC,
        code -> callSuper(code, INIT_NAME, constructor));
    overrides.forEach((name, body) ->
        builder.withMethodBody(name, describe(typeOf(declared(base, name))), ACC_PUBLIC, body));
    helpers.values().forEach(helper -> helper.accept(builder));
    for (int i = 0; i < constants.size(); i++) {
      builder.withField("c" + i, constantTypes.get(i), ACC_STATIC | ACC_FINAL);
    }
    builder.withMethodBody(CLASS_INIT_NAME, MTD_void, ACC_STATIC, this::loadConstants);
  }

  private void callSuper(CodeBuilder code, String method, MethodType type) {
    code.aload(0);
    for (int i = 0; i < type.parameterCount(); i++) {
      code.loadLocal(TypeKind.from(type.parameterType(i)), code.parameterSlot(i));
    }
    code.invokespecial(describe(base), method, describe(type));
    code.return_(TypeKind.from(type.returnType()));
  }

  private void loadConstants(CodeBuilder code) {
    MethodType classData =
        MethodType.methodType(Object.class, Lookup.class, String.class, Class.class);
    call(code, MethodHandles.class, "lookup", MethodType.methodType(Lookup.class), true);
    code.loadConstant(DEFAULT_NAME).loadConstant(CD_List);
    call(code, MethodHandles.class, "classData", classData, true);
    int data = keep(code.checkcast(CD_List), TypeKind.REFERENCE);
    for (int i = 0; i < constants.size(); i++) {
      code.aload(data).loadConstant(i);
      call(code, List.class, "get", MethodType.methodType(Object.class, int.class), false);
      code.checkcast(constantTypes.get(i)).putstatic(self, "c" + i, constantTypes.get(i));
    }
    code.return_();
  }

  private int indexOf(Object key, Object value, Class<?> type) {
    Integer index = constantIndex.get(key);
    if (index == null) {
      index = constants.size();
      constantIndex.put(key, index);
      constants.add(value);
      constantTypes.add(describe(type));
    }
    return index;
  }

  private static Method declared(Class<?> owner, String name) {
    for (Method method : owner.getDeclaredMethods()) {
      if (method.getName().equals(name) && !method.isBridge()) {
        return method;
      }
    }
    throw new NoSuchMethodError(owner.getName() + "." + name);
  }

  private static MethodType typeOf(Method method) {
    return MethodType.methodType(method.getReturnType(), method.getParameterTypes());
  }
}
