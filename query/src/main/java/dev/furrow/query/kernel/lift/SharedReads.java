package dev.furrow.query.kernel.lift;

import dev.furrow.Entity;
import dev.furrow.archetype.UserCode;
import dev.furrow.query.bytecode.Bytecode;
import dev.furrow.query.bytecode.Obstacle;
import dev.furrow.query.kernel.graph.Callee;
import dev.furrow.query.kernel.graph.Graph;
import dev.furrow.query.kernel.graph.Node;
import dev.furrow.query.kernel.graph.Op;
import dev.furrow.query.kernel.graph.Type;
import dev.furrow.query.kernel.lift.Value.EnumConstant;
import dev.furrow.query.kernel.lift.Value.Primitive;
import dev.furrow.query.kernel.lift.Value.Shared;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Reads from captured objects and static fields. They are made once, before the loop: no system
 * that could change them runs beside a pure one. If one fails, whether or not a row would have
 * reached it, the user's method is called on every row instead.
 */
final class SharedReads {
  @FunctionalInterface
  private interface Finder {
    MethodHandle find() throws ReflectiveOperationException;
  }

  private final Graph graph;
  private final Map<Object, Callee> callees = new HashMap<>();
  private final Set<Node> mayThrow = new LinkedHashSet<>();

  private Path path = Path.EVERY_ROW;

  SharedReads(Graph graph) {
    this.graph = graph;
  }

  /** Makes later reads depend on the tests of a path that are the same for every row. */
  void on(Path path) {
    this.path = path;
  }

  /** Returns the reads that must be tried even if nothing uses their values. */
  List<Node> mayThrow() {
    return List.copyOf(mayThrow);
  }

  /**
   * Returns an object that the function is given.
   *
   * @param declared the type that the function takes it as, which may be a primitive
   */
  Value argument(int index, Class<?> declared, Class<?> actual, boolean exact) {
    Node node = graph.node(Op.ARGUMENT, Type.REFERENCE, List.of(), index);
    return declared.isPrimitive() ? cast(node, declared) : new Shared(node, actual, exact);
  }

  Value staticField(Class<?> owner, String name, Class<?> type) {
    if (owner == type && type.isEnum()) {
      for (Object constant : constantsOf(type)) {
        if (((Enum<?>) constant).name().equals(name)) {
          return new EnumConstant(type, graph.constant(ordinalOf(constant)));
        }
      }
    }
    return read(
        List.of(owner, name),
        Bytecode.displayName(owner, name),
        () -> steady(lookupIn(owner).findStaticGetter(owner, name, type)));
  }

  Value field(Shared object, Class<?> owner, String name, Class<?> type) {
    if (owner == Entity.class) {
      return call(owner, name, MethodType.methodType(type), false, object.node());
    }
    return read(
        List.of(owner, name),
        Bytecode.displayName(owner, name),
        () -> steady(lookupIn(owner).findGetter(owner, name, type)),
        object.node());
  }

  Value element(Shared array, Node index) {
    if (index.varies()) {
      throw new Obstacle("it reads an array at an index that differs between entities");
    }
    Class<?> type = array.type();
    return read(
        type, "an array", () -> MethodHandles.arrayElementGetter(type), array.node(), index);
  }

  Value length(Shared array) {
    Class<?> type = array.type();
    return read(List.of(type), "an array", () -> MethodHandles.arrayLength(type), array.node());
  }

  Value cast(Node object, Class<?> type) {
    MethodType cast = MethodType.methodType(type, Object.class);
    return read(cast, "a cast", () -> MethodHandles.identity(Object.class).asType(cast), object);
  }

  /** Calls a public method that has no side effect. */
  Value call(Class<?> owner, String name, MethodType type, boolean isStatic, Node... arguments) {
    Lookup lookup = MethodHandles.publicLookup();
    return read(
        List.of(owner, name, type),
        Bytecode.displayName(owner, name),
        () ->
            isStatic ? lookup.findStatic(owner, name, type) : lookup.findVirtual(owner, name, type),
        arguments);
  }

  Node isNull(Shared object) {
    MethodType type = MethodType.methodType(boolean.class, Object.class);
    return graph.isNonZero(call(Objects.class, "isNull", type, true, object.node()).number());
  }

  /** Makes the loop depend on an object's not being null. */
  void requirePresent(Shared object) {
    if (object.node().op() != Op.ARGUMENT) {
      call(Object.class, "getClass", MethodType.methodType(Class.class), false, object.node());
    }
  }

  Node ordinal(Shared constant) {
    return call(Enum.class, "ordinal", MethodType.methodType(int.class), false, constant.node())
        .number();
  }

  private Value read(Object key, String name, Finder finder, Node... inputs) {
    Callee callee = callees.get(key);
    if (callee == null) {
      try {
        callee = new Callee(name, finder.find());
      } catch (ReflectiveOperationException | IllegalArgumentException _) {
        throw new Obstacle("it reads " + name + ", which Furrow cannot reach");
      }
      callees.put(key, callee);
    }
    boolean varies = Stream.of(inputs).anyMatch(Node::varies);
    Node node =
        graph.call(varies ? graph.mask(true) : path.anyRows(graph), callee, List.of(inputs));
    if (!varies) {
      mayThrow.add(node);
    }
    Class<?> type = callee.handle().type().returnType();
    return type.isPrimitive()
        ? new Primitive(node)
        : new Shared(node, type, Bytecode.isFinal(type));
  }

  /** Refuses a field that is meant to be changed by other threads. */
  private static MethodHandle steady(MethodHandle getter) {
    var field = MethodHandles.reflectAs(Field.class, getter);
    if (Modifier.isVolatile(field.getModifiers())) {
      throw new Obstacle("it reads the volatile field " + field.getName());
    }
    return getter;
  }

  private static Object[] constantsOf(Class<?> type) {
    try {
      return type.getEnumConstants();
    } catch (Error _) {
      throw new Obstacle("it uses " + type.getSimpleName() + ", whose initialiser fails");
    }
  }

  private static Lookup lookupIn(Class<?> owner) {
    return UserCode.isOpen(owner) ? UserCode.lookupIn(owner) : MethodHandles.publicLookup();
  }

  @SuppressWarnings("EnumOrdinal") // Ordinals are what columns hold.
  private static int ordinalOf(Object constant) {
    return ((Enum<?>) constant).ordinal();
  }
}
