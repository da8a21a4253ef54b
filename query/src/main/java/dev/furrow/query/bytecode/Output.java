package dev.furrow.query.bytecode;

import dev.furrow.Component;
import dev.furrow.Link;
import dev.furrow.MultiComponent;
import dev.furrow.archetype.BundleLayout;
import dev.furrow.archetype.Field;
import dev.furrow.archetype.Layout;
import dev.furrow.archetype.RecordType;
import dev.furrow.spi.Reducer;
import dev.furrow.spi.SystemDefinition;
import dev.furrow.storage.Amounts;
import java.lang.classfile.TypeKind;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What is done with a function's result. */
public enum Output {
  /** It replaces the entity's components, if there is one. */
  COMPONENTS,
  /** It is a number for a reduction. */
  DOUBLE,
  LONG,
  /** It is a value for the user's own reduction. */
  VALUE,
  /** It is added to a pair's first entity, and subtracted from the second. */
  OPPOSITES,
  /** It has an amount for each of a pair. */
  BOTH;

  private static final Set<Class<?>> WHOLE =
      Set.of(Boolean.class, Byte.class, Short.class, Character.class, Integer.class, Long.class);

  /** Returns a system's output, or throws if the function's result does not suit it. */
  public static Output of(UserFunction user, SystemDefinition system) {
    Class<?> result = user.type().returnType();
    Reducer reducer = system.reducer();
    if (system.kind() == SystemDefinition.Kind.PAIRS) {
      return Component.class.isAssignableFrom(result) ? OPPOSITES : BOTH;
    }
    if (reducer == null) {
      return COMPONENTS;
    }
    return switch (reducer.kind()) {
      case OWN -> VALUE;
      case COUNT ->
          LONG.require(result == Boolean.class, user, "count() needs a boolean. Return a test");
      case LONG_SUM ->
          LONG.require(WHOLE.contains(result), user, "longSum() needs a whole number. Use sum()");
      default ->
          DOUBLE.require(
              WHOLE.contains(result) || Number.class.isAssignableFrom(result),
              user,
              "that is not a number. Return one, or use reduce()");
    };
  }

  public boolean isPaired() {
    return this == OPPOSITES || this == BOTH;
  }

  /** Returns the blocks that a result goes to, or throws with what is wrong in its type. */
  List<Slot> slots(UserFunction user) {
    Class<?> result = user.type().returnType();
    return switch (this) {
      case COMPONENTS ->
          components(user, result).stream().map(type -> new Slot(Slot.Role.OWN, type)).toList();
      case DOUBLE -> List.of(new Slot(Slot.Role.VALUE, layoutOf(Double.class)));
      case LONG -> List.of(new Slot(Slot.Role.VALUE, layoutOf(Long.class)));
      case VALUE -> List.of(new Slot(Slot.Role.VALUE, layoutOf(result)));
      case OPPOSITES, BOTH -> {
        Layout amount = Layout.of(this == BOTH ? halfOf(user, result) : result);
        Amounts.check(amount);
        yield List.of(
            new Slot(Slot.Role.FIRST_SUM, amount), new Slot(Slot.Role.SECOND_SUM, amount));
      }
    };
  }

  /** Returns whether a reduction's values are kept unboxed. */
  public static boolean isBox(Class<?> type) {
    return MethodType.methodType(type).hasWrappers();
  }

  private Output require(boolean suits, UserFunction user, String problem) {
    if (!suits) {
      throw new IllegalArgumentException(
          "%s returns %s, but %s."
              .formatted(user.name(), user.type().returnType().getSimpleName(), problem));
    }
    return this;
  }

  private static List<Layout> components(UserFunction user, Class<?> result) {
    if (result == void.class) {
      return List.of();
    }
    if (!BundleLayout.isBundle(result)
        || Link.class.isAssignableFrom(result)
        || MultiComponent.class.isAssignableFrom(result)) {
      throw new IllegalArgumentException(
          ("%s returns %s, which does not say what it writes. Return one component or bundle type; to choose"
                  + " components for each entity, take Commands and use set() and remove().")
              .formatted(user.name(), result.getSimpleName()));
    }
    return BundleLayout.of(result).components();
  }

  private static Class<?> halfOf(UserFunction user, Class<?> result) {
    List<RecordType.Member> halves =
        result.isRecord() ? RecordType.of(result).members() : List.of();
    if (halves.size() != 2
        || halves.getFirst().type() != halves.getLast().type()
        || !Component.class.isAssignableFrom(halves.getFirst().type())) {
      throw new IllegalArgumentException(
          "%s returns %s, which does not say what to add to a pair. Return a component, or a record of two of one type."
              .formatted(user.name(), result.getSimpleName()));
    }
    return halves.getFirst().type();
  }

  /** A box or a record of primitives has columns, and anything else is one reference. */
  private static Layout layoutOf(Class<?> type) {
    if (isBox(type)) {
      Class<?> primitive = MethodType.methodType(type).unwrap().returnType();
      Field field = new Field("", primitive, TypeKind.from(primitive), 0);
      return new Layout(type, Layout.Kind.DATA, List.of(field), field.width(), 0);
    }
    return type.isRecord() && isFlat(type, List.of())
        ? Layout.ofData(type)
        : new Layout(
            Object.class,
            Layout.Kind.OBJECT,
            List.of(new Field("", Object.class, TypeKind.REFERENCE, 0)),
            0,
            1);
  }

  private static boolean isFlat(Class<?> type, List<Class<?>> enclosing) {
    if (!type.isRecord()) {
      return type.isPrimitive() || type.isEnum();
    }
    List<Class<?>> inside = Stream.concat(enclosing.stream(), Stream.of(type)).toList();
    return !enclosing.contains(type)
        && RecordType.canTakeApart(type)
        && RecordType.of(type).members().stream().allMatch(member -> isFlat(member.type(), inside));
  }
}
