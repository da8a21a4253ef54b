package dev.furrow.app.scene;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a JSON array.
 *
 * @param arrayOf the type of a Java array's elements, or null for an unmodifiable list
 */
record SequenceBinder(String label, Binder element, @Nullable Class<?> arrayOf) implements Binder {
  @Override
  public Object read(Tokens in) {
    in.expectArray(label);
    List<@Nullable Object> values = new ArrayList<>();
    boolean waits = false;
    while (in.nextElement()) {
      Object value = element.read(in);
      waits |= value instanceof Pending;
      values.add(value);
    }
    return waits ? (Pending) (_, handles) -> completed(values, handles) : made(values);
  }

  private Object completed(List<@Nullable Object> read, Handles handles) {
    List<@Nullable Object> values = new ArrayList<>(read.size());
    for (Object value : read) {
      values.add(Pending.completed(value, null, handles));
    }
    return made(values);
  }

  private Object made(List<@Nullable Object> values) {
    if (arrayOf == null) {
      return Collections.unmodifiableList(values);
    }
    Object array = Array.newInstance(arrayOf, values.size());
    for (int i = 0; i < values.size(); i++) {
      Array.set(array, i, values.get(i));
    }
    return array;
  }
}
