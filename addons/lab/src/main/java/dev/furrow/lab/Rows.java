package dev.furrow.lab;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows that a world gives at one moment. */
interface Rows {
  List<Field> fields();

  /** Calls any function of the user's ahead of the next {@link #addTo}. */
  default void prepare() {}

  /** Adds them, with the tick in a first column of its own, if one is given. */
  void addTo(Output output, @Nullable Long tick) throws IOException;
}
