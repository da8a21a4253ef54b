package dev.furrow.spatial;

import static java.util.Objects.requireNonNull;

import dev.furrow.Component;
import dev.furrow.Edit;
import dev.furrow.Entity;
import dev.furrow.Transient;
import dev.furrow.World;
import dev.furrow.spi.Host;
import dev.furrow.spi.Supplied;
import java.util.List;

/**
 * Finds entities by a position in continuous space. It has every enabled entity with that
 * component, and follows them by itself.
 *
 * <p>A system takes it as a parameter, and sees the entities as they were when it began. A system
 * that takes an {@link Edit} sees every change at once, as does code between ticks, through the
 * object that {@link Builder#in} returns.
 *
 * <p>Offsets are doubles, and go the short way round a periodic space. An entity is within a radius
 * if {@code dx*dx + dy*dy + dz*dz <= radius*radius}. The order of neighbours follows from the
 * world's state alone. Each query throws if some entity's position is not finite, or is out of
 * bounds.
 *
 * @param <P> the position's component
 */
@Supplied
@Transient
public interface Space<P extends Component> {
  /**
   * Starts to describe a space, which is unbounded unless told otherwise.
   *
   * @param position its fields {@code x}, {@code y} and any {@code z} are the axes, at any depth
   * @param reach the usual radius of a query. Any radius gives the right entities, but one near
   *     this is quickest.
   */
  static <P extends Component> Builder<P> of(Class<P> position, double reach) {
    return new Builder<>(position, reach);
  }

  /** Returns the other entities within a radius of one. */
  Neighbours around(Entity entity, double radius);

  /** Returns the entities within a radius of a point. */
  Neighbours around(P point, double radius);

  /**
   * Returns those around an entity whose pairs with it are its own. Over all entities and one
   * radius, that gives each close pair once.
   */
  Neighbours pairsOf(Entity entity, double radius);

  /** Returns up to so many other entities, nearest first. */
  Neighbours nearest(Entity entity, int count);

  /** Returns up to so many entities, nearest to a point first. */
  Neighbours nearest(P point, int count);

  /**
   * Returns the entities in a box, edges included, with their offsets from its low corner. A box
   * may reach over a periodic space's seam.
   */
  Neighbours inBox(P low, P high);

  /** Returns the distance between two points. */
  double distance(P from, P to);

  /** Returns a position inside the space: wrapped if that is periodic, and clamped if bounded. */
  P confine(P position);

  /**
   * Stores entities that are near each other together, which makes queries in a large world several
   * times quicker. It changes storage order, so call it between ticks or with an {@link Edit}.
   */
  void sortEntities();

  /**
   * Describes a space.
   *
   * @param <P> the position's component
   */
  final class Builder<P extends Component> {
    private final Class<P> position;
    private final double reach;
    private List<String> axes = List.of();
    private double[] sizes = {};
    private boolean isPeriodic;

    private Builder(Class<P> position, double reach) {
      if (!(reach >= 1e-100 && reach <= 1e100)) {
        throw new IllegalArgumentException(
            "A space's reach cannot be " + reach + ". Pass the usual radius of a query.");
      }
      this.position = requireNonNull(position, "The position is null. Pass a component's class.");
      this.reach = reach;
    }

    /** Keeps positions from 0 to a size on each of two or three axes, both included. */
    public Builder<P> bounded(double... sizes) {
      return sized(sizes, false);
    }

    /** Joins each edge to the opposite one. A position outside counts as wrapped. */
    public Builder<P> periodic(double... sizes) {
      return sized(sizes, true);
    }

    private Builder<P> sized(double[] given, boolean wraps) {
      if (given.length == 0) {
        throw new IllegalArgumentException("A space with edges needs sizes. Pass two or three.");
      }
      sizes = given.clone();
      isPeriodic = wraps;
      return this;
    }

    /** Names the two or three fields that are the axes, such as {@code "centre.x"}. */
    public Builder<P> axes(String... fields) {
      this.axes = List.of(fields);
      return this;
    }

    /**
     * Gives a world this space, between ticks and before the systems that take it. A world has one
     * for each component.
     */
    @SuppressWarnings("unchecked") // The view is of that class.
    public Space<P> in(World world) {
      Host host = Host.of(world);
      host.checkSupply(Space.class, position);
      Axes chosen = Axes.of(position, Flats.of(host, position, "a position"), axes, sizes.length);
      SpaceSource source =
          new SpaceSource(host, position, chosen, Bounds.of(chosen, sizes, isPeriodic), reach);
      host.supply(Space.class, position, source);
      return (Space<P>) source.liveView(List.of());
    }
  }
}
