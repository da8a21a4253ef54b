package dev.furrow.query.kernel.lift;

import dev.furrow.archetype.RecordType;
import dev.furrow.query.bytecode.Obstacle;
import dev.furrow.query.kernel.graph.ColumnRef;
import dev.furrow.query.kernel.graph.Graph;
import dev.furrow.query.kernel.graph.Node;
import dev.furrow.query.kernel.graph.Op;
import dev.furrow.query.kernel.graph.Type;
import dev.furrow.query.kernel.lift.Value.Boxed;
import dev.furrow.query.kernel.lift.Value.EnumConstant;
import dev.furrow.query.kernel.lift.Value.Instance;
import dev.furrow.query.kernel.lift.Value.Null;
import dev.furrow.query.kernel.lift.Value.Primitive;
import dev.furrow.query.kernel.lift.Value.Shared;
import dev.furrow.query.kernel.lift.Value.Unknown;
import java.lang.classfile.TypeKind;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** What can be done with objects, whether they come from a row or are shared. */
record Values(Graph graph, SharedReads shared) {

  /** Returns what a new field or element holds. */
  Value zero(Class<?> type) {
    return type.isPrimitive()
        ? new Primitive(graph.convert(graph.constant(0), Type.of(TypeKind.from(type))))
        : new Null();
  }

  /** Returns, for each row, the option at an index. Past their end, it is any of them. */
  Value pick(Node index, int options, IntFunction<Value> option) {
    if (index.isConstant()) {
      return option.apply(Math.clamp(Graph.longValue(index), 0, options - 1));
    }
    Value picked = option.apply(options - 1);
    for (int i = options - 2; i >= 0; i--) {
      picked = select(graph.compare(Op.EQ, index, graph.constant(i)), option.apply(i), picked);
    }
    return picked;
  }

  Node isInstance(Value value, Class<?> type) {
    return switch (value) {
      case Null _ -> graph.mask(false);
      case Instance _, Boxed _ -> graph.mask(type.isAssignableFrom(typeOf(value)));
      case Shared other when other.exact() || type.isAssignableFrom(other.type()) ->
          graph.and(graph.mask(type.isAssignableFrom(other.type())), graph.not(isNull(other)));
      default -> throw value.misuse();
    };
  }

  Value field(Value object, Class<?> owner, String name, Class<?> type) {
    return switch (object) {
      case Instance instance -> instance.fields.getOrDefault(name, zero(type));
      case EnumConstant(Class<?> enumType, Node ordinal) -> {
        Object[] constants = SharedReads.constantsOf(enumType);
        yield pick(
            ordinal,
            constants.length,
            i -> shared.field(shared.constant(constants[i]), owner, name, type));
      }
      case Shared other -> shared.field(other, owner, name, type);
      default -> throw object.misuse();
    };
  }

  Node ordinal(Value constant) {
    return switch (constant) {
      case EnumConstant(_, Node ordinal) -> ordinal;
      case Shared other when Enum.class.isAssignableFrom(other.type()) -> shared.ordinal(other);
      default -> throw constant.misuse();
    };
  }

  Value cast(Value value, Class<?> type) {
    return switch (value) {
      case Shared other when !type.isAssignableFrom(other.type()) ->
          shared.cast(other.node(), type);
      case Value.LocalArray array when !type.isAssignableFrom(array.element.arrayType()) ->
          throw badCast();
      case Value.LocalList _ when !type.isAssignableFrom(List.class) -> throw value.misuse();
      case Instance _, Boxed _ when !type.isAssignableFrom(typeOf(value)) -> throw badCast();
      case Value.RowObject(ColumnRef column) when !type.isAssignableFrom(column.field().type()) ->
          throw value.misuse();
      case EnumConstant constant when !type.isAssignableFrom(constant.type()) -> throw badCast();
      default -> value;
    };
  }

  Node isNull(Value value) {
    return switch (value) {
      case Null _ -> graph.mask(true);
      case Instance _, EnumConstant _, Boxed _, Value.LocalArray _, Value.LocalList _ ->
          graph.mask(false);
      case Shared other -> shared.isNull(other);
      default -> throw value.misuse();
    };
  }

  /** Compares references, which only constants of one enum allow. */
  Node areSame(List<Value> pair) {
    Class<?> type = typeOf(pair.getFirst());
    if (!type.isEnum() || type != typeOf(pair.getLast())) {
      throw new Obstacle("it compares objects with ==");
    }
    return graph.compare(Op.EQ, ordinal(pair.getFirst()), ordinal(pair.getLast()));
  }

  /** Returns the first value where the mask is set, and the second elsewhere. */
  Value select(Node mask, Value a, Value b) {
    return select(mask, a, b, List.of());
  }

  private Value select(Node mask, Value a, Value b, List<Class<?>> enclosing) {
    if (mask.isConstant()) {
      return Graph.isTrue(mask) ? a : b;
    }
    if (a.equals(b) || a instanceof Unknown) {
      return a;
    }
    if (a instanceof Boxed x && b instanceof Boxed y && x.type() == y.type()) {
      return new Boxed(x.type(), graph.select(mask, x.node(), y.node()));
    }
    if (a instanceof Primitive(Node x) && b instanceof Primitive(Node y) && x.type() == y.type()) {
      return new Primitive(graph.select(mask, x, y));
    }
    if (a instanceof Shared x
        && b instanceof Shared y
        && x.type() == y.type()
        && !(mask.varies() && (x.type().isRecord() || x.type().isEnum()))) {
      return new Shared(graph.select(mask, x.node(), y.node()), x.type(), x.exact() && y.exact());
    }
    Class<?> type = typeOf(a);
    if (type != typeOf(b) || !(type.isEnum() || type.isRecord())) {
      return b instanceof Unknown
          ? b
          : new Unknown(
              a instanceof Null || b instanceof Null
                  ? "it uses a value that may be null"
                  : "it chooses between objects that are not records of one type");
    }
    if (type.isEnum()) {
      return new EnumConstant(type, graph.select(mask, ordinal(a), ordinal(b)));
    }
    if (enclosing.contains(type) || !RecordType.canTakeApart(type)) {
      return new Unknown("it chooses between records that Furrow cannot take apart");
    }
    if (a instanceof Shared other) {
      shared.requirePresent(other);
    }
    if (b instanceof Shared other) {
      shared.requirePresent(other);
    }
    Instance either = new Instance(type, Path.EVERY_ROW);
    List<Class<?>> inside = Stream.concat(enclosing.stream(), Stream.of(type)).toList();
    for (RecordType.Member member : RecordType.of(type).members()) {
      Value x = field(a, type, member.name(), member.type());
      Value y = field(b, type, member.name(), member.type());
      either.fields.put(member.name(), select(mask, x, y, inside));
    }
    return either;
  }

  /** Returns the class of an object, or as much of it as is known. */
  static Class<?> typeOf(Value value) {
    return switch (value) {
      case Instance instance -> instance.type;
      case EnumConstant constant -> constant.type();
      case Shared other -> other.type();
      case Boxed boxed -> boxed.type();
      default -> void.class;
    };
  }

  private static Obstacle badCast() {
    return new Obstacle("it makes a cast that fails");
  }
}
