package dev.furrow.examples.rollback;

import dev.furrow.Rng;
import java.util.ArrayList;
import java.util.List;

/** Carries inputs one way. They arrive late, and may overtake each other. */
final class Wire {
  // In ticks.
  static final int LEAST_DELAY = 2;
  static final int MOST_DELAY = 6;

  record Packet(long tick, Input input, long arrival) {}

  private final List<Packet> inFlight = new ArrayList<>();
  private final Rng jitter;

  Wire(Rng jitter) {
    this.jitter = jitter;
  }

  void send(long tick, Input input) {
    inFlight.add(new Packet(tick, input, tick + jitter.nextInt(LEAST_DELAY, MOST_DELAY + 1)));
  }

  /** Returns the packets that have come by a tick, each once. */
  List<Packet> receive(long now) {
    List<Packet> arrived = inFlight.stream().filter(packet -> packet.arrival() <= now).toList();
    inFlight.removeAll(arrived);
    return arrived;
  }
}
