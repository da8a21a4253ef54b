package dev.furrow.snapshot;

import dev.furrow.spi.Coding;
import dev.furrow.spi.image.Taping;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objenesis.ObjenesisStd;
import org.objenesis.instantiator.ObjectInstantiator;

/** How snapshots keep the objects of one class. */
final class Shape {
  enum Kind {
    /** Text, a box or an entity. */
    LEAF,
    ENUM,
    CLASS,
    PREFAB,

    /** The world, or its edit. */
    WORLD,

    /** It never changes, and means something only in this process, as a query does. */
    HANDLE,
    TRANSIENT,

    /** It may change, and nothing says how to keep it. */
    OPAQUE,
    RECORD,
    LAMBDA,
    VALUE_CODEC,

    /** A list, a set, a map or an optional that cannot be changed. */
    FIXED,
    OBJECT,
    ARRAY,

    /** A collection or a map that can be changed. */
    CONTAINER,
    MUTABLE_CODEC;

    boolean isMutable() {
      return compareTo(OBJECT) >= 0;
    }
  }

  final Class<?> type;
  final Kind kind;
  final List<Member> members;
  final @Nullable Coding<?, ?> codec;
  final @Nullable Taping<Object, ?> taping;

  /** What a file calls it. */
  final String name;

  /** Whether nothing in it can change, or fail to be kept in memory. */
  boolean isFlat;

  private @Nullable Constructor<?> canonical;

  @SuppressWarnings("NullableOptional") // Null until it is looked for.
  private @Nullable Optional<Constructor<?>> plain;

  private @Nullable ObjectInstantiator<?> blanks;

  @SuppressWarnings("unchecked") // A taping is only given objects of its codec's class.
  Shape(Class<?> type, Kind kind, String name, List<Member> members, @Nullable Coding<?, ?> codec) {
    this.type = type;
    this.kind = kind;
    this.name = name;
    this.members = members;
    this.codec = codec;
    this.taping = codec == null ? null : (Taping<Object, ?>) codec.taping();
  }

  static String nameOf(Class<?> type) {
    return type.isAnonymousClass() ? type.getName() : type.getSimpleName();
  }

  /**
   * Returns a record's components; or a class's fields and its superclasses', by name, but the
   * transient.
   */
  static List<Member> membersOf(Class<?> type) {
    List<Member> members = new ArrayList<>();
    if (type.isRecord()) {
      for (RecordComponent component : type.getRecordComponents()) {
        try {
          members.add(
              new Member(
                  component.getName(),
                  type.getDeclaredField(component.getName()),
                  component.getAccessor()));
        } catch (NoSuchFieldException e) {
          throw new LinkageError(type.getName(), e);
        }
      }
      return members;
    }
    Set<String> names = new HashSet<>();
    for (Class<?> owner = type; owner != Object.class; owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
          String name = field.getName();
          members.add(new Member(names.add(name) ? name : nameOf(owner) + "." + name, field, null));
        }
      }
    }
    members.sort(Comparator.comparing(member -> member.name));
    return members;
  }

  /** Calls a record's canonical constructor. */
  Object construct(@Nullable Object... arguments) {
    try {
      if (canonical == null) {
        canonical =
            Member.opened(
                type.getDeclaredConstructor(
                    members.stream().map(member -> member.type).toArray(Class<?>[]::new)),
                type);
      }
      return call(canonical, arguments);
    } catch (NoSuchMethodException e) {
      throw new LinkageError(type.getName(), e);
    }
  }

  /** Returns what the constructor with no parameters makes, or null if there is none. */
  @Nullable Object byDefault() {
    return hasDefault() ? blank() : null;
  }

  boolean hasDefault() {
    return plainConstructor().isPresent();
  }

  /** Returns the default, or else an object on which no constructor has run. */
  Object blank() {
    if (hasDefault()) {
      return call(plainConstructor().orElseThrow());
    }
    blanks = blanks != null ? blanks : new ObjenesisStd(false).getInstantiatorOf(type);
    return blanks.newInstance();
  }

  private Optional<Constructor<?>> plainConstructor() {
    if (plain == null) {
      plain =
          Stream.<Constructor<?>>of(type.getDeclaredConstructors())
              .filter(constructor -> constructor.getParameterCount() == 0)
              .<Constructor<?>>map(constructor -> Member.opened(constructor, type))
              .findFirst();
    }
    return plain;
  }

  private Object call(Constructor<?> constructor, @Nullable Object... arguments) {
    try {
      return constructor.newInstance(arguments);
    } catch (ReflectiveOperationException e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      throw new SnapshotException(
          "The constructor of " + nameOf(type) + " refused what was saved: " + cause, cause);
    }
  }
}
