package dev.furrow.snapshot;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that a journal has for one tick; or at its end, for the time after the last.
 *
 * @param states by the place at which each came about
 * @param isEnd whether there is no tick
 */
record RecordedTick(
    Map<String, Patch> states,
    @Nullable SavedBatches batches,
    boolean isEnd,
    double seconds,
    long checksum) {
  static final String MAGIC = "FURROWJN";

  /** The place of a direct change. */
  static final String BETWEEN_TICKS = "between ticks";

  /** Files have their ordinals, so add only at the end. */
  enum Entry {
    STATE,
    BATCHES,
    TICK,
    FAILURE,
    END;

    static final List<Entry> ALL = List.of(values());

    void begin(Output out) throws IOException {
      out.count(ALL.indexOf(this));
    }
  }

  /** Reads the next, and passes over those that failed. */
  static RecordedTick read(Input in) throws IOException {
    Map<String, Patch> states = new LinkedHashMap<>();
    SavedBatches batches = null;
    while (true) {
      switch (in.oneOf(Entry.ALL)) {
        case STATE -> states.put(in.text(), Patch.read(in));
        case BATCHES -> batches = SavedBatches.read(in);
        case FAILURE -> {
          states.clear();
          batches = null;
        }
        case TICK -> {
          double seconds = Double.longBitsToDouble(in.bits(Primitive.LONG));
          return new RecordedTick(states, batches, false, seconds, in.bits(Primitive.LONG));
        }
        case END -> {
          in.finish();
          return new RecordedTick(states, null, true, 0, 0);
        }
      }
    }
  }
}
