package dev.furrow.archetype;

import dev.furrow.Entity;
import java.lang.classfile.TypeKind;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How to build a record and take it apart. */
public record RecordType(Class<?> type, MethodHandle constructor, List<Member> members) {

  /** One record component. The getter reads its field, since an accessor may compute anything. */
  public record Member(String name, Class<?> type, MethodHandle getter) {}

  /** A method handle can pass two fewer than the 255 words of a method. */
  private static final int MAX_WORDS = 253;

  private static final ClassValue<RecordType> CACHE =
      new ClassValue<>() {
        @Override
        protected RecordType computeValue(Class<?> type) {
          try {
            return describe(type);
          } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(
                type.getName() + " lacks the fields or the constructor of a Java record.", e);
          }
        }
      };

  public static RecordType of(Class<?> type) {
    return CACHE.get(type);
  }

  /** Returns whether {@link #of} can reach a record's members. */
  public static boolean canTakeApart(Class<?> type) {
    return isOwn(type) || UserCode.isOpen(type);
  }

  /** Returns a member of a record. It is slow beside generated code. */
  public static @Nullable Object valueOf(Member member, Object record) {
    return UserCode.call(() -> member.getter().invoke(record));
  }

  /** The API's module opens nothing, and all that is needed of its records is public. */
  private static boolean isOwn(Class<?> type) {
    return type.getModule() == Entity.class.getModule()
        && type.getPackageName().equals(Entity.class.getPackageName());
  }

  private static RecordType describe(Class<?> type) throws ReflectiveOperationException {
    boolean isOwn = isOwn(type);
    Lookup lookup = isOwn ? MethodHandles.lookup() : UserCode.lookupIn(type);
    List<Member> members = new ArrayList<>();
    List<Class<?>> parameters = new ArrayList<>();
    for (RecordComponent component : type.getRecordComponents()) {
      MethodHandle getter =
          isOwn
              ? lookup.unreflect(component.getAccessor())
              : lookup.findGetter(type, component.getName(), component.getType());
      members.add(new Member(component.getName(), component.getType(), getter));
      parameters.add(component.getType());
    }
    int words = parameters.stream().mapToInt(each -> TypeKind.from(each).slotSize()).sum();
    if (words > MAX_WORDS) {
      throw new IllegalArgumentException(
          "%s declares %d fields, counting a long or a double as two, past the limit of %d. Group some in a nested record."
              .formatted(type.getSimpleName(), words, MAX_WORDS));
    }
    MethodHandle constructor =
        lookup.findConstructor(type, MethodType.methodType(void.class, parameters));
    return new RecordType(type, constructor, List.copyOf(members));
  }
}
