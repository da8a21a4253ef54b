package dev.furrow.spatial;

import static java.util.Objects.requireNonNull;

import dev.furrow.Component;
import dev.furrow.Edit;
import dev.furrow.Entity;
import dev.furrow.Rng;
import dev.furrow.Transient;
import dev.furrow.World;
import dev.furrow.spi.Host;
import dev.furrow.spi.Supplied;
import java.util.List;

/**
 * Finds entities by the cell that they are in. It has every enabled entity with that component,
 * follows them by itself, and is given to systems as a {@link Space} is.
 *
 * <p>Each query throws if some entity is outside a bounded grid, or shares a cell of an exclusive
 * one. On a periodic grid, a cell outside counts as wrapped, and offsets go the short way round.
 *
 * @param <C> the cell's component, a record of two or three {@code int}s
 */
@Supplied
@Transient
public interface Grid<C extends Component> {
  /**
   * Starts to describe a grid of two or three sizes: bounded, with any number of entities a cell.
   */
  static <C extends Component> Builder<C> of(Class<C> cell, int... sizes) {
    return new Builder<>(cell, Extent.of(sizes));
  }

  /** Returns the number of cells along the first axis. */
  int width();

  /** Returns the number along the second. */
  int height();

  /** Returns the number along the third, or 1. */
  int depth();

  /** Returns the entities in a cell. */
  Neighbours at(C cell);

  /** Returns the other entities that are at most a radius from one on each axis. */
  Neighbours moore(Entity entity, int radius);

  /** Does the same around a cell, with those in it. */
  Neighbours moore(C cell, int radius);

  /** Returns the other entities that are at most so many straight steps from one. */
  Neighbours vonNeumann(Entity entity, int radius);

  /** Does the same around a cell, with those in it. */
  Neighbours vonNeumann(C cell, int radius);

  /**
   * Returns how many of an entity's {@link #moore} neighbours have a component equal to a value.
   * With an {@link Edit} on an exclusive grid, an enum or one boolean is counted eight cells at a
   * time.
   */
  <T extends Component> int countMoore(Entity entity, int radius, Class<T> type, T value);

  /** Does the same for its {@link #vonNeumann} neighbours. */
  <T extends Component> int countVonNeumann(Entity entity, int radius, Class<T> type, T value);

  /** Returns whether a cell is in the grid, and has no entity. */
  boolean isEmpty(C cell);

  /** Returns how many cells are empty. */
  int emptyCells();

  /** Returns any cell, each with the same chance. */
  C randomCell(Rng rng);

  /**
   * Does the same among the empty ones, in constant time.
   *
   * @throws IllegalStateException if the grid is full
   */
  C randomEmpty(Rng rng);

  /**
   * Returns one step of a random walk: any of the 8 or 26 cells around one that an entity could
   * move to. If there is none, it returns the cell itself.
   */
  C mooreStep(C from, Rng rng);

  /** Does the same among the 4 or 6 cells that share a side with it. */
  C vonNeumannStep(C from, Rng rng);

  /** Returns a cell inside the grid: wrapped if that is periodic, and else clamped. */
  C confine(C cell);

  /**
   * Sets an entity's cell, wrapped, between ticks or with an {@link Edit}. Any other way of setting
   * it moves the entity too, but this one refuses a cell that is outside or taken.
   */
  void move(Entity entity, C to);

  /**
   * Describes a grid.
   *
   * @param <C> the cell's component
   */
  final class Builder<C extends Component> {
    private final Class<C> cell;
    private Extent extent;
    private boolean isExclusive;

    private Builder(Class<C> cell, Extent extent) {
      this.cell = requireNonNull(cell, "The cell is null. Pass a component's class.");
      this.extent = extent;
    }

    /** Joins each edge to the opposite one. */
    public Builder<C> periodic() {
      extent = extent.periodic();
      return this;
    }

    /** Allows one entity a cell. */
    public Builder<C> exclusive() {
      isExclusive = true;
      return this;
    }

    /**
     * Gives a world this grid, between ticks and before the systems that take it. A world has one
     * for each component.
     */
    @SuppressWarnings("unchecked") // The view is of that class.
    public Grid<C> in(World world) {
      Host.of(world).checkSupply(Grid.class, cell);
      GridSource source = new GridSource(Host.of(world), cell, extent, isExclusive);
      Host.of(world).supply(Grid.class, cell, source);
      return (Grid<C>) source.liveView(List.of());
    }
  }
}
