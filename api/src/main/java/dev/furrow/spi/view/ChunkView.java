package dev.furrow.spi.view;

import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some rows of a {@link TableView}. Types and fields go by their positions. */
public interface ChunkView {
  /** Returns the number of rows. */
  int count();

  /** Returns the low half of a row's handle, which is quicker than all of it. */
  int slot(int row);

  /** Returns the bits of a row's entity, or 0 if it {@linkplain WorldView#hasDeadRows is dead}. */
  long handle(int row);

  /** Returns whether a row's entity is disabled. */
  boolean isDisabled(int row);

  /** Returns whether one of its components is. */
  boolean isDisabled(int type, int row);

  /** Returns the values of a field that is not a reference, side by side. */
  MemorySegment column(int type, int field);

  /** Returns the value of one that is. */
  @Nullable Object reference(int type, int field, int row);

  /** Returns a multi-component's values. */
  List<@Nullable Object> list(int type, int row);
}
