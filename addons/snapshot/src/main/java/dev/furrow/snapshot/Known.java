package dev.furrow.snapshot;

import dev.furrow.ChildOf;
import dev.furrow.Name;
import dev.furrow.SpawnedAs;
import dev.furrow.World;
import dev.furrow.spi.Host;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The classes that a file may name: those that the program has given, and those that their fields
 * declare. No name is ever handed to a class loader.
 */
final class Known {
  /** Thrown for a type that the user said to drop. */
  static final class Dropped extends RuntimeException {
    private static final long serialVersionUID = 1;

    Dropped(String name) {
      super(name, null, false, false);
    }
  }

  final Shapes shapes;
  final Migration migration;

  private final Map<String, Set<Class<?>>> byName = new HashMap<>();
  private final Set<Class<?>> held = new HashSet<>();
  private final Deque<Class<?>> unexplored = new ArrayDeque<>();

  Known(Shapes shapes, Migration migration, Collection<Class<?>> given) {
    this.shapes = shapes;
    this.migration = migration;
    given.forEach(this::add);
    migration.types().forEach(this::add);
    Primitive.ALL.forEach(primitive -> List.of(primitive.type, primitive.box).forEach(this::add));
    List.of(Object.class, String.class, Record.class, Name.class, ChildOf.class, SpawnedAs.class)
        .forEach(this::add);
  }

  /** Adds what a world knows to some other classes. */
  static Known of(World world, Migration migration, Collection<Class<?>> others) {
    Shapes shapes = Shapes.of(world);
    List<Class<?>> given = new ArrayList<>(others);
    given.addAll(world.catalogue().types());
    given.addAll(shapes.met());
    Host.of(world)
        .resources()
        .forEach((type, value) -> given.addAll(List.of(type, value.getClass())));
    Host.of(world).extensions().forEach(extension -> given.addAll(extension.types()));
    return new Known(shapes, migration, given);
  }

  boolean isDropped(String name) {
    return migration.typeFor(name) == Void.class;
  }

  /** Returns a class whose objects a file may have, as one that only encloses others is not. */
  Class<?> toMake(String name) {
    Class<?> type = type(name);
    while (!held.contains(type) && !unexplored.isEmpty()) {
      explore(unexplored.remove());
    }
    if (!held.contains(type)) {
      throw unknown(name);
    }
    return type;
  }

  Class<?> type(String name) {
    Class<?> type = find(name);
    if (type == null) {
      throw unknown(name);
    }
    return type;
  }

  @Nullable Class<?> find(String name) {
    Class<?> renamed = migration.typeFor(name);
    if (renamed == Void.class) {
      throw new Dropped(name);
    } else if (renamed != null) {
      return renamed;
    } else if (name.endsWith("[]") && name.length() - name.indexOf('[') < ItemWriter.MAX_DEPTH) {
      Class<?> element = find(name.substring(0, name.length() - 2));
      return element == null ? null : element.arrayType();
    }
    while (!byName.containsKey(name) && !unexplored.isEmpty()) {
      explore(unexplored.remove());
    }
    Set<Class<?>> found = byName.getOrDefault(name, Set.of());
    if (found.size() > 1) {
      throw new SnapshotException(
          "This world has "
              + found.size()
              + " classes named "
              + name
              + ". Choose one with Migration.renameType().");
    }
    return found.isEmpty() ? null : found.iterator().next();
  }

  Enum<?> constant(Class<?> type, String name) {
    Enum<?> found = findConstant(type, name);
    if (found == null) {
      throw new SnapshotException(
          "The snapshot has %s.%s, which is no constant now. Say what it became with Migration.renameConstant()."
              .formatted(type.getSimpleName(), name));
    }
    return found;
  }

  @Nullable Enum<?> findConstant(Class<?> type, String name) {
    Enum<?> found = migration.constantFor(type, name);
    for (Object each : found == null && type.isEnum() ? type.getEnumConstants() : new Object[0]) {
      found = ((Enum<?>) each).name().equals(name) ? (Enum<?>) each : found;
    }
    return found;
  }

  private void add(@Nullable Type type) {
    switch (type) {
      case Class<?> array when array.isArray() -> add(array.componentType());
      case Class<?> plain -> {
        name(plain);
        if (held.add(plain) && !Shapes.isJdk(plain)) {
          unexplored.add(plain);
        }
      }
      case ParameterizedType generic -> {
        add(generic.getRawType());
        Stream.of(generic.getActualTypeArguments()).forEach(this::add);
      }
      case GenericArrayType array -> add(array.getGenericComponentType());
      case WildcardType wildcard -> Stream.of(wildcard.getUpperBounds()).forEach(this::add);
      case TypeVariable<?> variable -> add(ItemBinder.erased(variable));
      case null, default -> {}
    }
  }

  private void explore(Class<?> type) {
    try {
      add(type.getSuperclass());
      // A lambda names the class that it is written in.
      for (Class<?> outer = type.getEnclosingClass();
          outer != null;
          outer = outer.getEnclosingClass()) {
        name(outer);
      }
      Stream.of(type.getInterfaces()).forEach(this::add);
      Stream.of(type.isSealed() ? type.getPermittedSubclasses() : new Class<?>[0])
          .forEach(this::add);
      for (Field field : isSavedByFields(type) ? type.getDeclaredFields() : new Field[0]) {
        if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
          add(field.getGenericType());
        }
      }
    } catch (LinkageError | TypeNotPresentException | SnapshotException _) {
      // It needs a library that is absent or closed, so no saved object has that field.
    }
  }

  /** What a codec or the engine keeps in its fields is not for a file to name. */
  private boolean isSavedByFields(Class<?> type) {
    Shape.Kind kind = type.isRecord() ? Shape.Kind.RECORD : shapes.of(type).kind;
    return kind == Shape.Kind.RECORD
        || kind == Shape.Kind.OBJECT
        || (kind == Shape.Kind.OPAQUE && Modifier.isAbstract(type.getModifiers()));
  }

  private void name(Class<?> type) {
    byName.computeIfAbsent(type.getName(), _ -> new HashSet<>()).add(type);
  }

  private static SnapshotException unknown(String name) {
    return new SnapshotException(
        "The snapshot has a %s, which this world does not know. Call world.register() with its class first; if it has been renamed or has gone, say so in a Migration."
            .formatted(name));
  }
}
