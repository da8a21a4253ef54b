package dev.furrow.archetype;

import dev.furrow.Component;
import java.lang.classfile.TypeKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A component's record, flattened to one column for each primitive field.
 *
 * <pre>
 * | x: pitch × 4 B | y: pitch × 4 B | alive: pitch × 1 B |
 * </pre>
 *
 * The pitch is the block's size divided by {@code rowBytes}, and a multiple of 16. Wider columns
 * come first, so every column is aligned to 16 of its values.
 *
 * @param fields in the order declared, nested records depth first
 */
public record Layout(Class<?> type, List<Field> fields, int rowBytes) {
  /** Keeps the code generated for a component small enough for the JVM to compile. */
  public static final int MAX_FIELDS = 256;

  private static final ClassValue<Layout> CACHE =
      new ClassValue<>() {
        @Override
        protected Layout computeValue(Class<?> type) {
          return describe(type);
        }
      };

  /** Returns a component's layout, or throws with the reason that it cannot be stored. */
  public static Layout of(Class<?> type) {
    return CACHE.get(type);
  }

  public String name() {
    return type.getSimpleName();
  }

  public boolean isTag() {
    return fields.isEmpty();
  }

  private static Layout describe(Class<?> type) {
    if (!type.isRecord() || !Component.class.isAssignableFrom(type)) {
      throw new IllegalArgumentException(
          type.getTypeName() + " is not a component. Use a record that implements Component.");
    }
    List<Field> fields = new ArrayList<>();
    flatten(type, type, "", new HashSet<>(), fields);
    int rowBytes = 0;
    for (int width = Long.BYTES; width > 0; width /= 2) {
      for (int i = 0; i < fields.size(); i++) {
        Field field = fields.get(i);
        if (field.width() == width) {
          fields.set(i, new Field(field.path(), field.type(), field.kind(), rowBytes));
          rowBytes += width;
        }
      }
    }
    return new Layout(type, List.copyOf(fields), rowBytes);
  }

  private static void flatten(
      Class<?> root, Class<?> record, String prefix, Set<Class<?>> enclosing, List<Field> fields) {
    enclosing.add(record);
    for (RecordType.Member member : RecordType.of(record).members()) {
      Class<?> type = member.type();
      String path = prefix + member.name();
      if (type.isPrimitive()) {
        fields.add(new Field(path, type, TypeKind.from(type), 0));
      } else if (type.isEnum()) {
        boolean fitsByte = type.getEnumConstants().length <= Byte.MAX_VALUE + 1;
        fields.add(new Field(path, type, fitsByte ? TypeKind.BYTE : TypeKind.SHORT, 0));
      } else if (enclosing.contains(type)) {
        throw refusal(root, path, "contains itself. Refer to another entity with an Entity field");
      } else if (type.isRecord()) {
        flatten(root, type, path + ".", enclosing, fields);
      } else {
        throw refusal(
            root,
            path,
            "has the type %s. Use primitives, enums, Entity, or records of those"
                .formatted(type.getSimpleName()));
      }
      if (fields.size() > MAX_FIELDS) {
        throw refusal(root, path, "is past the limit of " + MAX_FIELDS + ". Split the component");
      }
    }
    enclosing.remove(record);
  }

  private static IllegalArgumentException refusal(Class<?> root, String path, String problem) {
    return new IllegalArgumentException(
        "%s cannot be stored: its field %s %s.".formatted(root.getSimpleName(), path, problem));
  }
}
