package dev.furrow.archetype;

import static java.util.Objects.requireNonNull;

import dev.furrow.Entity;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds the {@link Entity} fields of a record, nested ones included. */
public final class EntityFields {
  private static final ClassValue<Boolean> ARE_IN =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return type == Entity.class
              || (type.isRecord()
                  && RecordType.of(type).members().stream().anyMatch(m -> areIn(m.type())));
        }
      };

  private EntityFields() {}

  /** Takes a class that has a {@link Layout}, or is a field of one. */
  public static boolean areIn(Class<?> type) {
    return ARE_IN.get(type);
  }

  /** Returns whether a column of a class, by its path, holds the bits of such a field. */
  public static boolean isHandle(Class<?> type, String path) {
    int dot = path.indexOf('.');
    return dot < 0
        ? type == Entity.class
        : RecordType.of(type).members().stream()
            .anyMatch(member ->
                member.name().equals(path.substring(0, dot))
                    && isHandle(member.type(), path.substring(dot + 1)));
  }

  /** Returns a copy of a record that has such fields, with each passed through a function. */
  public static Object map(Object record, UnaryOperator<Entity> function) {
    if (record instanceof Entity entity) {
      return function.apply(entity);
    }
    RecordType type = RecordType.of(record.getClass());
    List<@Nullable Object> values = new ArrayList<>();
    for (RecordType.Member member : type.members()) {
      Object value = RecordType.valueOf(member, record);
      values.add(value != null && areIn(member.type()) ? map(value, function) : value);
    }
    return requireNonNull(UserCode.call(() -> type.constructor().invokeWithArguments(values)));
  }
}
