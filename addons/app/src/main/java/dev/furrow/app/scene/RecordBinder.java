package dev.furrow.app.scene;

import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one type of record from JSON objects. Any thread may use it. */
final class RecordBinder {
  private static final Object LEFT_OUT = new Object();

  private static final ClassValue<RecordBinder> CACHE =
      new ClassValue<>() {
        @Override
        protected RecordBinder computeValue(Class<?> type) {
          return new RecordBinder(type);
        }
      };

  private record Field(int index, String name, Class<?> type, Binder binder, UserCall accessor) {}

  private final String name;
  private final List<Field> fields = new ArrayList<>();
  private final Choices<Field> byName;
  private final @Nullable Object[] allLeftOut;
  private final UserCall canonical;
  private final @Nullable UserCall byDefault;

  private RecordBinder(Class<?> type) {
    name = type.getSimpleName();
    for (RecordComponent field : type.getRecordComponents()) {
      Binder binder = Binders.of(field.getGenericType(), name + "." + field.getName());
      UserCall accessor = new UserCall(field.getAccessor());
      fields.add(new Field(fields.size(), field.getName(), field.getType(), binder, accessor));
    }
    allLeftOut = new Object[fields.size()];
    Arrays.fill(allLeftOut, LEFT_OUT);
    byName = Choices.closed("field", " in " + name, fields, Field::name);
    try {
      canonical =
          new UserCall(
              type.getDeclaredConstructor(
                  fields.stream().map(Field::type).toArray(Class<?>[]::new)));
    } catch (NoSuchMethodException e) {
      throw new IllegalArgumentException(name + " lacks the constructor of a Java record.", e);
    }
    Constructor<?> bare = UserCall.defaultConstructor(type);
    byDefault = bare == null ? null : new UserCall(bare);
  }

  static RecordBinder of(Class<?> type, Tokens in) {
    try {
      return CACHE.get(type);
    } catch (IllegalArgumentException closed) {
      throw in.source.refused(in.line(), closed);
    }
  }

  /** Returns the record, or a {@link Pending} one. */
  Object read(Tokens in, String label) {
    in.expectObject(label);
    int line = in.line();
    @Nullable Object[] values = allLeftOut.clone();
    int ready = 0;
    for (String key = in.nextKey(); key != null; key = in.nextKey()) {
      Field field = byName.get(key, in);
      if (isGiven(values[field.index])) {
        throw in.twice(key);
      }
      in.toValue();
      Object value = field.binder.read(in);
      values[field.index] = value;
      ready += value instanceof Pending ? 0 : 1;
    }
    return ready == values.length
        ? canonical.call(in.source, line, values)
        : new Partial(in.source, line, values);
  }

  /** Returns what {@code {}} would give. */
  Pending empty(Source source, int line) {
    return new Partial(source, line, allLeftOut);
  }

  @SuppressWarnings("ReferenceEquality")
  private static boolean isGiven(@Nullable Object value) {
    return value != LEFT_OUT;
  }

  private final class Partial implements Pending {
    private final Source source;
    private final int line;
    private final @Nullable Object[] given;

    Partial(Source source, int line, @Nullable Object[] given) {
      this.source = source;
      this.line = line;
      this.given = given;
    }

    @Override
    public Object complete(@Nullable Object base, Handles handles) {
      @Nullable Object[] values = given.clone();
      for (Field field : fields) {
        Object value = given[field.index];
        Object inherited = null;
        if (!isGiven(value) || value instanceof Partial) {
          if (base == null && byDefault != null) {
            base = byDefault.call(source, line);
          }
          inherited = base == null ? null : field.accessor.call(source, line, base);
        }
        if (isGiven(value)) {
          values[field.index] = Pending.completed(value, inherited, handles);
        } else if (base != null && (inherited != null || Binders.mayBeNull(field.type))) {
          values[field.index] = inherited;
        } else {
          throw source.error(
              line,
              "%s lacks the field \"%s\", and has no default for it. Give it a value."
                  .formatted(name, field.name));
        }
      }
      return canonical.call(source, line, values);
    }
  }
}
