package dev.furrow.bench.model;

import java.util.function.Consumer;

/** One library's world. One thread may use it. */
public interface Side extends AutoCloseable {
  /** Reports every living entity, in any order. This is for checks, and is never timed. */
  void forEach(Consumer<Sample> action);

  @Override
  void close();
}
