package dev.furrow.spi.image;

import dev.furrow.Entity;
import dev.furrow.spi.StoredType;
import org.jspecify.annotations.Nullable;

/** The events of one class that are kept, or the entities that lost one type. Each has a number. */
public final class LogImage {
  /** The class of event, or {@link Entity} for removals. */
  public Class<?> type = Entity.class;

  /** The type that was lost, if these are removals. */
  public @Nullable StoredType removed;

  /** The number of the first. */
  public long first;

  /** The numbers that came next when the last tick ended, and the one before. */
  public long lastTickEnd;

  /** See {@link #lastTickEnd}. */
  public long earlierTickEnd;

  /** Its rows take whole longs. */
  public @Nullable Piece events;

  /** By reader, the number that it reads next. */
  public final Counters cursors = new Counters();
}
