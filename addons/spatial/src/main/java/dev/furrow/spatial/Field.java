package dev.furrow.spatial;

import static java.util.Objects.requireNonNull;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Fn;
import dev.furrow.LimitException;
import dev.furrow.Rng;
import dev.furrow.SystemSpec;
import dev.furrow.Systems;
import dev.furrow.Tick;
import dev.furrow.Transient;
import dev.furrow.World;
import dev.furrow.spi.Host;
import dev.furrow.spi.Supplied;

/**
 * A value for each cell of a grid, kept off-heap: grass, heat or scent. It is part of its world's
 * checksum and snapshots.
 *
 * <p>A system may take it as a parameter. One that only reads it runs in parallel; one that sets
 * values is serial, and they change at once. On a periodic field, a cell outside counts as wrapped.
 *
 * @param <T> the values' component, which holds no object
 */
@Supplied
@Transient
public interface Field<T extends Component> {
  /** Starts to describe a bounded field of two or three sizes, with one value in every cell. */
  static <T extends Component> Builder<T> of(T initial, int... sizes) {
    return new Builder<>(initial, Extent.of(sizes));
  }

  /** Returns the number of cells along the first axis. */
  int width();

  /** Returns the number along the second. */
  int height();

  /** Returns the number along the third, or 1. */
  int depth();

  /** Returns a value of a field of two axes. */
  T get(int x, int y);

  /** Returns one of a field of three. */
  T get(int x, int y, int z);

  /** Replaces a value of a field of two axes. */
  void set(int x, int y, T value);

  /** Replaces one of a field of three. */
  void set(int x, int y, int z, T value);

  /** Replaces every value. */
  void fill(T value);

  /**
   * Returns a system that calls a function for each cell, and stores what it returns, as {@link
   * Systems#each} does for entities. It may take and return the values of any fields of these
   * sizes, and take the {@link Tick}, an {@link Rng} and resources.
   */
  <A, R extends Bundle> SystemSpec each(Fn.Each1<A, R> fn);

  /** The same as {@link #each(Fn.Each1)}, for two parameters. */
  <A, B, R extends Bundle> SystemSpec each(Fn.Each2<A, B, R> fn);

  /** The same as {@link #each(Fn.Each1)}, for three parameters. */
  <A, B, C, R extends Bundle> SystemSpec each(Fn.Each3<A, B, C, R> fn);

  /** The same as {@link #each(Fn.Each1)}, for four parameters. */
  <A, B, C, D, R extends Bundle> SystemSpec each(Fn.Each4<A, B, C, D, R> fn);

  /**
   * Returns a system in which each cell gives a share of its value to the 4 or 6 that it has a side
   * with, equally. What would cross a bounded edge stays, so the total is kept. The values' fields
   * must be all floats or all doubles.
   *
   * @param share from 0 to 1
   * @throws LimitException if a second copy of the values is past the world's memory limit
   */
  SystemSpec diffuse(double share);

  /**
   * Describes a field.
   *
   * @param <T> the values' component
   */
  final class Builder<T extends Component> {
    private final T initial;
    private Extent extent;

    private Builder(T initial, Extent extent) {
      this.initial = requireNonNull(initial, "The first value is null. Pass a component.");
      this.extent = extent;
    }

    /** Joins each edge to the opposite one. */
    public Builder<T> periodic() {
      extent = extent.periodic();
      return this;
    }

    /**
     * Gives a world this field, between ticks and before the systems that use it. A world has one
     * for each component.
     *
     * @throws LimitException past the world's memory limit
     */
    @SuppressWarnings("unchecked") // The view is of that class.
    public Field<T> in(World world) {
      return (Field<T>) Layers.add(Host.of(world), initial, extent).view;
    }
  }
}
