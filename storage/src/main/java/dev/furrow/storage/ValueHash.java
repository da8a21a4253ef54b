package dev.furrow.storage;

import dev.furrow.Prefab;
import dev.furrow.archetype.RecordType;
import dev.furrow.archetype.UserCode;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns an object into words that are the same in every process. One whose state cannot be read
 * that way counts only as present.
 */
final class ValueHash {
  /** A list may contain itself. */
  private final Set<Object> enclosing = Collections.newSetFromMap(new IdentityHashMap<>());

  private static final int MAX_DEPTH = 64;

  private static final ClassValue<List<Field>> STATE =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          return Stream.<Class<?>>iterate(
                  type,
                  owner -> owner != Object.class && UserCode.isOpen(owner),
                  Class::getSuperclass)
              .flatMap(owner -> Stream.of(owner.getDeclaredFields()))
              .filter(field -> (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0)
              .filter(field -> !field.isSynthetic())
              .sorted(Comparator.comparing(Field::getName))
              .toList();
        }
      };

  private final LongConsumer words;

  /** A transient object is null after a load, so inside a component's object they count alike. */
  private boolean nullIsPresent;

  ValueHash(LongConsumer words) {
    this.words = words;
  }

  void add(@Nullable Object value) {
    switch (value) {
      case null -> words.accept(nullIsPresent ? -2 : -1);
      case String text -> {
        words.accept(text.length());
        text.chars().forEach(words::accept);
      }
      case Float number -> words.accept(Float.floatToIntBits(number));
      case Double number -> words.accept(Double.doubleToLongBits(number));
      case Long number -> words.accept(number);
      case Integer _, Short _, Byte _, Character _, Boolean _ -> words.accept(value.hashCode());
      case Enum<?> constant -> add(constant.name());
      case Prefab prefab -> add(prefab.name());
      default -> {
        words.accept(-2);
        if (enclosing.size() < MAX_DEPTH && enclosing.add(value)) {
          addContents(value);
          enclosing.remove(value);
        }
      }
    }
  }

  /** Adds the fields of a mutable component. It does not look into the objects that they hold. */
  void addFields(Object component) {
    nullIsPresent = true;
    STATE.get(component.getClass()).forEach(field -> add(UserCode.read(field, component)));
    nullIsPresent = false;
  }

  private void addContents(Object value) {
    Class<?> type = value.getClass();
    if (value instanceof List<?> list) {
      words.accept(list.size());
      list.forEach(this::add);
    } else if (type.isArray()) {
      words.accept(Array.getLength(value));
      for (int i = 0; i < Array.getLength(value); i++) {
        add(Array.get(value, i));
      }
    } else if (type.isRecord() && RecordType.canTakeApart(type)) {
      RecordType.of(type).members().forEach(member -> add(RecordType.valueOf(member, value)));
    }
  }
}
