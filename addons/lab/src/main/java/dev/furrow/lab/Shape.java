package dev.furrow.lab;

import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.furrow.Entity;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A record as the columns of a table, with nested records flattened. Any thread may use it. */
final class Shape {
  /** A handle has fewer slots for arguments than a constructor, and a double takes two. */
  private static final int MOST_MEMBERS = 125;

  private static final ClassValue<Shape> OF_CLASS =
      new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
          return new Shape(type);
        }
      };

  final Class<?> type;

  /** In the order declared, depth first. An enum is one field with no name. */
  final List<Field> fields = new ArrayList<>();

  /** For each field, the members that lead to it. */
  final List<List<RecordComponent>> paths = new ArrayList<>();

  private volatile @Nullable MethodHandle builder;

  private Shape(Class<?> type) {
    this.type = type;
    flatten(type, List.of());
  }

  static Shape of(Class<?> type) {
    return OF_CLASS.get(type);
  }

  /** Does the same for a class that the user gave, which must be a record with fields. */
  static Shape ofRecord(Class<?> type) {
    requireNonNull(type, "The class is null. Pass a record's.");
    if (!isFlattened(type) || of(type).fields.isEmpty()) {
      throw new IllegalArgumentException(
          type.getName() + " is not a record with fields. Pass one with a field for each column.");
    }
    return of(type);
  }

  /** Refuses a record that text cannot give. */
  Shape readable() {
    for (Field field : fields) {
      if (field.kind() == Kind.OTHER || field.kind() == Kind.ENTITY) {
        throw new IllegalArgumentException(
            "%s.%s is of type %s, which no cell can give. Use a primitive, its box, an enum or a String."
                .formatted(type.getSimpleName(), field.name(), field.type().getSimpleName()));
      }
    }
    return this;
  }

  /** Returns the value of each field. Those of a null record are null. */
  List<@Nullable Object> valuesOf(@Nullable Object record) {
    List<@Nullable Object> values = new ArrayList<>(paths.size());
    for (List<RecordComponent> path : paths) {
      Object value = record;
      for (int i = 0; i < path.size() && value != null; i++) {
        try {
          value = path.get(i).getAccessor().invoke(value);
        } catch (ReflectiveOperationException e) {
          throw new IllegalStateException(path.get(i).getName() + "() failed.", e.getCause());
        }
      }
      values.add(value);
    }
    return values;
  }

  /** Calls the constructors on a row that has a column for each field. */
  Object build(Cells[] columns, int row) {
    try {
      MethodHandle known = builder;
      if (known == null) {
        known =
            builderOf(type, new int[1]).asType(methodType(Object.class, Cells[].class, int.class));
        builder = known;
      }
      return (Object) known.invokeExact(columns, row);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  private void flatten(Class<?> part, List<RecordComponent> path) {
    String name = path.stream().map(RecordComponent::getName).collect(joining("."));
    if (!isFlattened(part)) {
      fields.add(Field.of(name, part));
      paths.add(path);
      return;
    }
    if (path.stream().anyMatch(member -> member.getDeclaringRecord() == part)) {
      throw new IllegalArgumentException(
          "%s holds itself at %s, so its columns have no end. Leave that field out."
              .formatted(part.getSimpleName(), name));
    }
    for (RecordComponent member : part.getRecordComponents()) {
      open(member.getAccessor());
      flatten(member.getType(), Stream.concat(path.stream(), Stream.of(member)).toList());
    }
  }

  /** Returns a handle from columns and a row to a value, and counts the columns that it uses. */
  private static MethodHandle builderOf(Class<?> part, int[] used)
      throws ReflectiveOperationException {
    if (!isFlattened(part)) {
      return readerOf(part, used[0]++);
    }
    Class<?>[] members =
        Stream.of(part.getRecordComponents())
            .map(RecordComponent::getType)
            .toArray(Class<?>[]::new);
    Constructor<?> constructor = open(part.getDeclaredConstructor(members));
    List<MethodHandle> readers = new ArrayList<>();
    for (Class<?> member : members) {
      readers.add(builderOf(member, used));
    }
    if (members.length > MOST_MEMBERS) {
      MethodType general =
          methodType(Object.class, Constructor.class, List.class, Cells[].class, int.class);
      MethodHandle reflect = MethodHandles.lookup().findStatic(Shape.class, "reflect", general);
      return MethodHandles.insertArguments(reflect, 0, constructor, readers)
          .asType(methodType(part, Cells[].class, int.class));
    }
    MethodHandle made = MethodHandles.lookup().unreflectConstructor(constructor);
    made = MethodHandles.dropArguments(made, members.length, Cells[].class, int.class);
    for (int i = members.length - 1; i >= 0; i--) {
      made = MethodHandles.foldArguments(made, i, readers.get(i));
    }
    return made;
  }

  @SuppressWarnings("UnusedMethod") // A handle calls it.
  private static Object reflect(
      Constructor<?> constructor, List<MethodHandle> readers, Cells[] columns, int row)
      throws Throwable {
    Object[] arguments = new Object[readers.size()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = readers.get(i).invoke(columns, row);
    }
    try {
      return constructor.newInstance(arguments);
    } catch (InvocationTargetException e) {
      throw requireNonNull(e.getCause());
    }
  }

  private static MethodHandle readerOf(Class<?> type, int column)
      throws ReflectiveOperationException {
    boolean isDirect = List.of(int.class, long.class, float.class, double.class).contains(type);
    MethodHandle read =
        MethodHandles.lookup()
            .findVirtual(
                Cells.class,
                isDirect ? type.getName() + "At" : "get",
                methodType(isDirect ? type : Object.class, int.class));
    MethodHandle pick =
        MethodHandles.insertArguments(MethodHandles.arrayElementGetter(Cells[].class), 1, column);
    return MethodHandles.filterArguments(read, 0, pick)
        .asType(methodType(type, Cells[].class, int.class));
  }

  private static boolean isFlattened(Class<?> type) {
    return type.isRecord() && type != Entity.class;
  }

  private static <E extends Executable> E open(E member) {
    Class<?> owner = member.getDeclaringClass();
    if (!member.trySetAccessible()) {
      throw new IllegalArgumentException(
          "Furrow cannot reach into %s. Add \"opens %s;\" to the module-info.java of %s."
              .formatted(owner.getName(), owner.getPackageName(), owner.getModule().getName()));
    }
    return member;
  }
}
