package dev.furrow.spi.view;

import dev.furrow.Entity;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** A world's state, to read and not to change. It is for one thread at a time. */
public interface WorldView {
  /** Returns how many ticks the world has completed. */
  long tick();

  /** Returns the number of entities. */
  long count();

  /** Returns the bytes of off-heap memory that the world holds, or 0 if it is not live. */
  long memoryUsed();

  /** Returns the tables that have rows, in storage order. */
  List<TableView> tables();

  /** Returns whether a few rows are of entities that have just been destroyed. */
  boolean hasDeadRows();

  /** Returns where an entity is, or null if it is dead. */
  @Nullable Row find(Entity entity);

  /** Returns a living entity's links, by type and direction, with at most so many of each. */
  List<Ties> links(Entity entity, int most);

  /** Returns the resources, by the names of their classes. */
  SortedMap<String, @Nullable Object> resources();

  /** Looks inside one of this view's objects, at no more than so many values. */
  Opened open(Object value, int most);

  /** Returns what add-ons say of themselves. */
  List<Fact> addOns();

  /** Returns the schedule, which is empty if the world is not live. */
  Plan plan();

  /** One entity's place. */
  record Row(TableView table, ChunkView chunk, int row) {}

  /**
   * One entity's links of one type, in one direction.
   *
   * @param count all of them, with those that are not listed
   * @param values each link's record
   */
  record Ties(
      TypeView type,
      boolean isIncoming,
      int count,
      List<Entity> others,
      List<@Nullable Object> values) {}
}
