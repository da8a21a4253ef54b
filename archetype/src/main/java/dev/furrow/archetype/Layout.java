package dev.furrow.archetype;

import dev.furrow.Component;
import dev.furrow.Link;
import dev.furrow.MultiComponent;
import java.lang.classfile.TypeKind;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A value, flattened to one column for each field that is not a record.
 *
 * <pre>
 * | x: pitch × 4 B | y: pitch × 4 B | alive: pitch × 1 B |
 * </pre>
 *
 * The pitch is the block's size divided by {@code rowBytes}, and a multiple of 16. Wider columns
 * come first, so every column is aligned to 16 of its values. References are not in the block.
 *
 * @param fields in the order declared, nested records depth first
 * @param references how many of the fields are references
 */
public record Layout(Class<?> type, Kind kind, List<Field> fields, int rowBytes, int references) {
  /** Keeps the code generated for a component small enough for the JVM to compile. */
  public static final int MAX_FIELDS = 256;

  /** Each level of records takes stack, here and wherever code is generated for them. */
  static final int MAX_DEPTH = 64;

  /** What a row holds. */
  public enum Kind {
    /** The fields of a record, or an enum's ordinal. */
    DATA,
    /** One reference, to the component itself. */
    OBJECT,
    /** Where a multi-component's values are, and how many. */
    LIST,
    /** Nothing: the entity is the source of some links. */
    LINK;

    /** Returns whether a row has one value, which can be read and replaced. */
    public boolean isValue() {
      return this == DATA || this == OBJECT;
    }
  }

  private static final ClassValue<Layout> COMPONENTS =
      new ClassValue<>() {
        @Override
        protected Layout computeValue(Class<?> type) {
          return describe(type);
        }
      };

  private static final ClassValue<Layout> DATA =
      new ClassValue<>() {
        @Override
        protected Layout computeValue(Class<?> type) {
          List<Field> fields = new ArrayList<>();
          flatten(type, type, "", new HashSet<>(), fields);
          return arrange(type, Kind.DATA, fields);
        }
      };

  /** Returns a component type's layout, or throws with the reason that it cannot be stored. */
  public static Layout of(Class<?> type) {
    return COMPONENTS.get(type);
  }

  /** Returns the layout of the component type that an instance of this class is stored as. */
  public static Layout ofInstance(Class<?> type) {
    return of(storedAs(type));
  }

  /** Returns the layout of any record or enum, such as an event or a multi-component's value. */
  public static Layout ofData(Class<?> type) {
    return DATA.get(type);
  }

  /** Returns the error for a null where columns must be filled. */
  public static NullPointerException missing(String path) {
    return new NullPointerException(
        path + " is null, which cannot be stored. Give it a value; for no entity, Entity.NONE.");
  }

  public String name() {
    return type.getSimpleName();
  }

  /** Returns whether a chunk has a block of off-heap memory for this type. */
  public boolean hasBlock() {
    return rowBytes > 0;
  }

  /** Returns the layout of the block alone. */
  public Layout withoutReferences() {
    return new Layout(
        type, kind, fields.stream().filter(field -> !field.isReference()).toList(), rowBytes, 0);
  }

  static boolean isConcrete(Class<?> type) {
    return type.isEnum() || !Modifier.isAbstract(type.getModifiers());
  }

  private static Class<?> storedAs(Class<?> type) {
    Class<?> topmost = type;
    for (Class<?> above = type;
        above != null && Component.class.isAssignableFrom(above);
        above = above.getSuperclass()) {
      topmost = isConcrete(above) ? above : topmost;
    }
    return topmost;
  }

  private static Layout describe(Class<?> type) {
    refuseUnlessComponent(type);
    if (Link.class.isAssignableFrom(type)) {
      // The checksum reads its fields.
      var _ = RecordType.of(type);
      return arrange(type, Kind.LINK, List.of());
    }
    if (MultiComponent.class.isAssignableFrom(type)) {
      return describeList(type);
    }
    return type.isRecord() || type.isEnum()
        ? ofData(type)
        : arrange(type, Kind.OBJECT, List.of(new Field("", type, TypeKind.REFERENCE, 0)));
  }

  private static void refuseUnlessComponent(Class<?> type) {
    boolean isLink = Link.class.isAssignableFrom(type);
    boolean isList = MultiComponent.class.isAssignableFrom(type);
    String problem = null;
    if (!Component.class.isAssignableFrom(type)) {
      problem = "is not a component. Use a record that implements Component";
    } else if (!isConcrete(type)) {
      problem = "is abstract, so no entity has it. Name a class that implements it, or use anyOf()";
    } else if (storedAs(type) != type) {
      problem = "is stored as a " + storedAs(type).getSimpleName() + ". Name that class";
    } else if (type.isHidden() || type.isAnonymousClass()) {
      problem = "has no name to be found by. Wrap it in a record that implements Component";
    } else if (isLink && isList) {
      problem = "is both a Link and a MultiComponent. Choose one";
    } else if ((isLink || isList) && !type.isRecord()) {
      problem = "is a link or a multi-component, but not a record. Make it one";
    }
    if (problem != null) {
      throw new IllegalArgumentException(type.getTypeName() + " " + problem + ".");
    }
  }

  private static Layout describeList(Class<?> type) {
    for (Field field : ofData(type).fields()) {
      if (field.isReference()) {
        throw refusal(
            type,
            field.path(),
            "is an object, and a multi-component is off-heap. Use a component with a List field");
      }
    }
    return arrange(
        type,
        Kind.LIST,
        List.of(
            new Field("place", void.class, TypeKind.LONG, 0),
            new Field("size", void.class, TypeKind.INT, 0)));
  }

  /** Returns the layout of some fields, whose places it chooses. */
  public static Layout arrange(Class<?> type, Kind kind, List<Field> declared) {
    Field[] fields = declared.toArray(new Field[0]);
    int rowBytes = 0;
    int references = 0;
    for (int width = Long.BYTES; width >= 0; width--) {
      for (int i = 0; i < fields.length; i++) {
        Field field = fields[i];
        if (field.width() == width) {
          int before = field.isReference() ? references++ : rowBytes;
          fields[i] = new Field(field.path(), field.type(), field.kind(), before);
          rowBytes += width;
        }
      }
    }
    return new Layout(type, kind, List.of(fields), rowBytes, references);
  }

  private static void flatten(
      Class<?> root, Class<?> type, String path, Set<Class<?>> enclosing, List<Field> fields) {
    if (type.isEnum()) {
      boolean fitsByte = type.getEnumConstants().length <= Byte.MAX_VALUE + 1;
      fields.add(new Field(path, type, fitsByte ? TypeKind.BYTE : TypeKind.SHORT, 0));
    } else if (!type.isRecord()) {
      fields.add(new Field(path, type, TypeKind.from(type), 0));
    } else if (enclosing.size() == MAX_DEPTH) {
      throw tooDeep(root);
    } else if (enclosing.add(type)) {
      for (RecordType.Member member : RecordType.of(type).members()) {
        String inner = path.isEmpty() ? member.name() : path + "." + member.name();
        flatten(root, member.type(), inner, enclosing, fields);
      }
      enclosing.remove(type);
    } else {
      throw refusal(root, path, "contains itself. Refer to another entity with an Entity field");
    }
    if (fields.size() > MAX_FIELDS) {
      throw refusal(root, path, "is past the limit of " + MAX_FIELDS + ". Split the component");
    }
  }

  static IllegalArgumentException tooDeep(Class<?> root) {
    return new IllegalArgumentException(
        "%s cannot be stored: its records nest past the limit of %d deep. Flatten some."
            .formatted(root.getSimpleName(), MAX_DEPTH));
  }

  private static IllegalArgumentException refusal(Class<?> root, String path, String problem) {
    return new IllegalArgumentException(
        "%s cannot be stored: its field %s %s.".formatted(root.getSimpleName(), path, problem));
  }
}
