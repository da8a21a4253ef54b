package dev.furrow.snapshot;

import dev.furrow.World;
import dev.furrow.spi.Host;
import dev.furrow.spi.TickWatcher;
import dev.furrow.spi.Ticks;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs recorded ticks in one world, and no others. */
final class Player implements TickWatcher, Ticks.Listener {
  private final World world;
  private final Host host;
  private final Ticks ticks;

  /** The states of this tick whose places have yet to come. */
  private final Map<String, Patch> states = new HashMap<>();

  private @Nullable RecordedTick playing;

  /** Loads the state that the input which is entering led to. */
  private @Nullable Runnable outcome;

  /** The boundaries to which the last tick itself left work. */
  private List<String> leftDue = List.of();

  Player(World world) {
    this.world = world;
    this.host = Host.of(world);
    this.ticks = host.watchTicks(this);
  }

  /** A recorded state would overwrite what such work made. */
  void checkNoOutsideWork() {
    for (String boundary : ticks.dueBoundaries()) {
      if (!leftDue.contains(boundary)) {
        throw new IllegalStateException(
            "Cannot replay while %s has work from outside, since the journal has all input. Add that after the replay."
                .formatted(boundary));
      }
    }
  }

  void play(RecordedTick tick) {
    states.putAll(tick.states());
    Runnable directChange = outcomeAt(RecordedTick.BETWEEN_TICKS);
    if (directChange != null) {
      directChange.run();
    }
    if (!tick.isEnd()) {
      playing = tick;
      try {
        world.tick(tick.seconds());
      } finally {
        playing = null;
      }
    }
  }

  @Override
  public String name() {
    return "a replay";
  }

  @Override
  public void tick(double seconds) {
    RecordedTick tick = playing;
    if (tick == null) {
      throw new IllegalStateException(
          "This world is in a replay. Call step() on that, or close it before tick().");
    }
    long number = host.tickNumber();
    SavedBatches saved = tick.batches();
    List<Ticks.Batch> batches = saved == null ? List.of() : saved.bind(world, ticks);
    // The journal has these too.
    ticks.discard(Ticks.Batch::isFromSystem);
    host.replayUntil(number + 1);
    ticks.run(seconds, batches, this);
    leftDue = ticks.dueBoundaries();
    if (!states.isEmpty()) {
      throw diverged(number, "it never came to the input " + states.keySet());
    }
    long checksum = world.checksum();
    if (checksum != tick.checksum()) {
      throw diverged(
          number, "its checksum is %016x, and was %016x".formatted(checksum, tick.checksum()));
    }
  }

  /** What systems gave a boundary is taken now, so that it is not left to come a second time. */
  @Override
  public boolean beforeInput(String place, boolean isDue) {
    outcome = outcomeAt(place);
    return isDue || outcome != null;
  }

  @Override
  public void afterInput(String place) {
    if (outcome != null) {
      outcome.run();
    }
  }

  void close() {
    if (!host.isClosed()) {
      try (var _ = host.freeze("A system cannot close a replay. Do that between ticks.")) {
        ticks.close();
      }
    }
  }

  private @Nullable Runnable outcomeAt(String place) {
    Patch patch = states.remove(place);
    Runnable load = patch == null ? null : patch.completeFrom(world);
    if (patch != null && load == null) {
      throw diverged(
          host.tickNumber(), "at the input \"" + place + "\", its state is not as it was");
    }
    return load;
  }

  private static DivergenceException diverged(long tick, String how) {
    return new DivergenceException(
        "The replay left the recording in tick %d: %s. Use the same code and settings, and change nothing between steps; a SelfTest finds a system that is not deterministic."
            .formatted(tick, how),
        tick,
        List.of());
  }
}
