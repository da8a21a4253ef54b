package dev.furrow.query;

import dev.furrow.Rng;
import java.util.HashMap;
import java.util.Map;

/** The keys of one world's random streams. One thread at a time may call it. */
public final class Streams {
  /** How often the systems of one name have run. */
  static final class Counter {
    private final Rng named;
    private long runs;

    private Counter(Rng named) {
      this.named = named;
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

  private final Rng systems;
  private final Rng setUp;
  private final Map<String, Counter> counters = new HashMap<>();

  public Streams(long seed) {
    this.systems = Rng.of(seed).fork(0);
    this.setUp = Rng.of(seed).fork(1);
  }

  public Rng setUp() {
    return setUp;
  }

  Counter of(String system) {
    return counters.computeIfAbsent(system, name -> new Counter(systems.fork(name)));
  }
}
