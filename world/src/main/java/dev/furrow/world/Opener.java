package dev.furrow.world;

import dev.furrow.Entities;
import dev.furrow.Prefab;
import dev.furrow.archetype.UserCode;
import dev.furrow.spi.Extension;
import dev.furrow.spi.view.Labels;
import dev.furrow.spi.view.LazyList;
import dev.furrow.spi.view.Opened;
import java.io.File;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.ConcurrentModificationException;
import java.util.Hashtable;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.UUID;
import java.util.Vector;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Looks inside heap objects as a debugger does. It reads fields and calls no method of a user's,
 * since even a {@code toString} could change the run.
 */
record Opener(List<Extension> addOns) {
  private static final Pattern FURROW = Pattern.compile("dev\\.furrow(\\.(?!examples)\\w+)?");

  Opened open(Object value, int most) {
    Class<?> type = value.getClass();
    String label = type.isHidden() ? "a function" : Labels.simple(type.getName());
    if (value instanceof Enum<?> constant) {
      return Opened.as(constant.name());
    } else if (type.isArray()) {
      int size = Array.getLength(value);
      return Opened.elements(
          size,
          LazyList.<@Nullable Object>of(Math.min(size, most), i -> shown(Array.get(value, i))));
    } else if (isOfTheJdk(type)) {
      try {
        return ofTheJdk(value, label, most);
      } catch (ConcurrentModificationException _) {
        return Opened.as(label + ", which another thread is changing");
      } catch (RuntimeException e) {
        // A view, such as an unmodifiable list, may be of a user's collection.
        return Opened.as(label + ", which threw " + e.getClass().getSimpleName());
      }
    } else if (value instanceof Entities entities) {
      return Opened.elements(
          entities.size(),
          LazyList.<@Nullable Object>of(Math.min(entities.size(), most), entities::get));
    } else if (value instanceof Prefab prefab) {
      return Opened.as("the prefab " + prefab.name());
    }
    return type.isHidden() ? Opened.as(label) : fieldsOf(value, label);
  }

  private Opened ofTheJdk(Object value, String label, int most) {
    if (isUnsafeToRead(value)) {
      return Opened.as(label);
    }
    List<@Nullable Object> first = new ArrayList<>();
    return switch (value) {
      case Collection<?> elements -> {
        for (Iterator<?> left = elements.iterator(); first.size() < most && left.hasNext(); ) {
          first.add(shown(left.next()));
        }
        yield Opened.elements(elements.size(), first);
      }
      case Map<?, ?> map -> {
        for (var left = map.entrySet().iterator(); first.size() < 2 * most && left.hasNext(); ) {
          Map.Entry<?, ?> entry = left.next();
          first.add(shown(entry.getKey()));
          first.add(shown(entry.getValue()));
        }
        yield Opened.entries(map.size(), first);
      }
      case BitSet bits -> {
        bits.stream().limit(most).forEach(first::add);
        yield Opened.elements(bits.cardinality(), first);
      }
      case Optional<?> maybe -> holding(label, maybe.orElse(null));
      case AtomicReference<?> reference -> holding(label, reference.get());
      case Class<?> type -> Opened.as(Labels.simple(type.getName()) + ".class");
      case Number _,
          StringBuilder _,
          AtomicBoolean _,
          OptionalInt _,
          OptionalLong _,
          OptionalDouble _,
          TemporalAccessor _,
          TemporalAmount _,
          UUID _,
          Path _,
          File _,
          URI _,
          URL _,
          Locale _ ->
          Opened.as(value.toString());
      default -> Opened.as(label);
    };
  }

  private Opened holding(String label, @Nullable Object value) {
    return Opened.fields(label, List.of("value"), Collections.singletonList(shown(value)));
  }

  /** A record's are in its own order, and any other's by name, as files have them. */
  private Opened fieldsOf(Object value, String label) {
    List<Field> fields = new ArrayList<>();
    for (Class<?> owner = value.getClass(); isShown(owner); owner = owner.getSuperclass()) {
      if (!UserCode.isOpen(owner)) {
        return Opened.as(label + ", whose package is not open");
      }
      fields.addAll(List.of(owner.getDeclaredFields()));
    }
    fields.removeIf(field -> Modifier.isStatic(field.getModifiers()) || field.isSynthetic());
    Map<String, Field> named = value instanceof Record ? new LinkedHashMap<>() : new TreeMap<>();
    for (Field field : fields) {
      String owner = Labels.simple(field.getDeclaringClass().getName());
      boolean isHidden = named.containsKey(field.getName());
      named.put((isHidden ? owner + "." : "") + field.getName(), field);
    }
    List<Field> inOrder = List.copyOf(named.values());
    return Opened.fields(
        label,
        List.copyOf(named.keySet()),
        LazyList.<@Nullable Object>of(
            inOrder.size(), i -> shown(UserCode.read(inOrder.get(i), value))));
  }

  private @Nullable Object shown(@Nullable Object value) {
    Object shown = value;
    for (int i = 0; shown != null && i < addOns.size(); i++) {
      shown = addOns.get(i).shownFor(shown);
    }
    return shown;
  }

  /**
   * The world's thread may hold such an object's lock while it waits for the reader; and reading a
   * weak map changes it.
   */
  private static boolean isUnsafeToRead(Object value) {
    return value instanceof Vector
        || value instanceof Hashtable
        || value instanceof WeakHashMap
        || value.getClass().getName().startsWith("java.util.Collections$Synchronized");
  }

  /** Furrow's own objects lead to its engine, which is of no use to see. */
  private static boolean isShown(Class<?> type) {
    return !isOfTheJdk(type)
        && (type.isRecord()
            || type.isMemberClass()
            || !FURROW.matcher(type.getPackageName()).matches());
  }

  private static boolean isOfTheJdk(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null || loader.equals(ClassLoader.getPlatformClassLoader());
  }
}
