package dev.furrow.query;

import static dev.furrow.spi.Internals.INTERNALS;

import dev.furrow.Rng;
import dev.furrow.spi.image.Counters;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The keys of one world's random streams. One thread at a time may call it. */
public final class Streams {
  /** How often the systems of one name have run. */
  static final class Counter {
    private final String system;
    private final String label;
    private Rng named;
    private long runs;

    private Counter(String system, Rng systems) {
      this.system = system;
      this.label = RUNS + system;
      this.named = systems.fork(system);
    }

    /** Counts a run, and returns its seed. */
    long begin() {
      return named.fork(runs++).nextLong();
    }

    /** Undoes {@link #begin}, since how far a failed tick got depends on threads. */
    void takeBack() {
      runs--;
    }
  }

  private static final String RUNS = "random runs: ";
  private static final String SET_UP = "set-up stream";

  private final Rng setUp;
  private final Map<String, Counter> byName = new HashMap<>();
  private final List<Counter> all = new ArrayList<>();
  private Rng systems;
  private long seed;

  public Streams(long seed) {
    this.seed = seed;
    this.systems = Rng.of(seed).fork(0);
    this.setUp = Rng.of(seed).fork(1);
  }

  public long seed() {
    return seed;
  }

  public Rng setUp() {
    return setUp;
  }

  public void save(Counters counters) {
    counters.put(Counters.SEED, seed);
    counters.put(SET_UP, INTERNALS.positionOf(setUp));
    for (int i = 0; i < all.size(); i++) {
      counters.put(all.get(i).label, all.get(i).runs);
    }
  }

  /**
   * Takes the seed and the counts back.
   *
   * @param isFromFile whether it may count systems that have not been met
   */
  public void restore(Counters counters, boolean isFromFile) {
    long saved = counters.get(Counters.SEED);
    if (saved != seed) {
      seed = saved;
      systems = Rng.of(seed).fork(0);
      INTERNALS.reset(setUp, INTERNALS.keyOf(Rng.of(seed).fork(1)), 0);
      all.forEach(counter -> counter.named = systems.fork(counter.system));
    }
    INTERNALS.reset(setUp, INTERNALS.keyOf(setUp), counters.get(SET_UP));
    if (isFromFile) {
      counters.toMap().keySet().stream()
          .filter(label -> label.startsWith(RUNS))
          .forEach(label -> of(label.substring(RUNS.length())));
    }
    for (int i = 0; i < all.size(); i++) {
      all.get(i).runs = counters.get(all.get(i).label);
    }
  }

  Counter of(String system) {
    Counter counter = byName.get(system);
    if (counter == null) {
      counter = new Counter(system, systems);
      byName.put(system, counter);
      all.add(counter);
    }
    return counter;
  }
}
