package dev.furrow.app.scene;

import dev.furrow.Entity;
import dev.furrow.Prefab;
import java.lang.invoke.MethodType;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.List;
import tools.jackson.core.JsonToken;

/** Chooses how each Java type is written in a file. */
final class Binders {
  private Binders() {}

  /** Returns the binder for a field, which messages call by the label. */
  static Binder of(Type type, String label) {
    Class<?> raw = erased(type);
    if (raw == Entity.class) {
      return in -> in.at(JsonToken.VALUE_NULL) ? Entity.NONE : entityName(in, label);
    }
    Binder binder = ofPresent(type, raw, label);
    return mayBeNull(raw) ? in -> in.at(JsonToken.VALUE_NULL) ? null : binder.read(in) : binder;
  }

  /** Returns whether a world stores a field of this type as a reference. */
  static boolean mayBeNull(Class<?> type) {
    return !type.isPrimitive() && !type.isEnum() && !type.isRecord();
  }

  private static Binder ofPresent(Type type, Class<?> raw, String label) {
    Class<?> unboxed = MethodType.methodType(raw).unwrap().returnType();
    if (unboxed.isPrimitive() && unboxed != void.class) {
      return ofPrimitive(unboxed, label);
    } else if (raw == String.class) {
      return in -> in.text(label, "text in quotes");
    } else if (raw == Prefab.class) {
      return in -> in.noted(new Reference.ToPreset(in.text(label, "a preset's name"), in.line()));
    } else if (raw.isEnum()) {
      return ofEnum(raw, label);
    } else if (raw.isRecord()) {
      // Looked up on use, since a record may hold a list of its own type.
      return in -> RecordBinder.of(raw, in).read(in, label);
    } else if (raw.isArray()) {
      Type element =
          type instanceof GenericArrayType array
              ? array.getGenericComponentType()
              : raw.getComponentType();
      return new SequenceBinder(label, of(element, "An element of " + label), erased(element));
    } else if (raw == List.class && type instanceof ParameterizedType list) {
      return new SequenceBinder(
          label, of(list.getActualTypeArguments()[0], "An element of " + label), null);
    }
    return in -> {
      throw in.error(
          "%s has the type %s, which a scene cannot give. Leave it out, or write null."
              .formatted(label, type.getTypeName()));
    };
  }

  private static Binder ofPrimitive(Class<?> type, String label) {
    return switch (type.getName()) {
      case "byte" -> in -> (byte) Numbers.whole(in, label, Byte.MIN_VALUE, Byte.MAX_VALUE);
      case "short" -> in -> (short) Numbers.whole(in, label, Short.MIN_VALUE, Short.MAX_VALUE);
      case "int" -> in -> (int) Numbers.whole(in, label, Integer.MIN_VALUE, Integer.MAX_VALUE);
      case "long" -> in -> Numbers.whole(in, label, Long.MIN_VALUE, Long.MAX_VALUE);
      case "float" -> in -> Numbers.toFloat(in, label);
      case "double" -> in -> Numbers.toDouble(in, label);
      case "char" -> in -> character(in, label);
      default -> in -> truth(in, label);
    };
  }

  private static Binder ofEnum(Class<?> type, String label) {
    Choices<Object> constants =
        Choices.closed(
            "constant",
            " in " + type.getSimpleName(),
            List.<Object>of((Object[]) type.getEnumConstants()),
            constant -> ((Enum<?>) constant).name());
    String expected = "the name of a constant of " + type.getSimpleName();
    return in -> constants.get(in.text(label, expected), in);
  }

  private static Reference entityName(Tokens in, String label) {
    return in.noted(new Reference.ToEntity(in.text(label, "an entity's name, or null"), in.line()));
  }

  private static char character(Tokens in, String label) {
    String expected = "one character in quotes, up to U+FFFF";
    String text = in.text(label, expected);
    if (text.length() != 1) {
      throw in.wrong(label, expected);
    }
    return text.charAt(0);
  }

  private static boolean truth(Tokens in, String label) {
    if (!in.parser.currentToken().isBoolean()) {
      throw in.wrong(label, "true or false");
    }
    return in.at(JsonToken.VALUE_TRUE);
  }

  private static Class<?> erased(Type type) {
    return switch (type) {
      case Class<?> plain -> plain;
      case ParameterizedType generic -> erased(generic.getRawType());
      case GenericArrayType array -> erased(array.getGenericComponentType()).arrayType();
      case WildcardType wildcard -> erased(wildcard.getUpperBounds()[0]);
      default -> Object.class;
    };
  }
}
