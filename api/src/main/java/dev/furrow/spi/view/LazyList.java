package dev.furrow.spi.view;

import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A list whose elements are made as they are asked for. */
public final class LazyList<T extends @Nullable Object> extends AbstractList<T> {
  private final int size;
  private final IntFunction<T> element;

  private LazyList(int size, IntFunction<T> element) {
    this.size = size;
    this.element = element;
  }

  /** Returns one. */
  public static <T extends @Nullable Object> List<T> of(int size, IntFunction<T> element) {
    return new LazyList<T>(size, element);
  }

  @Override
  public T get(int index) {
    return element.apply(Objects.checkIndex(index, size));
  }

  @Override
  public int size() {
    return size;
  }
}
