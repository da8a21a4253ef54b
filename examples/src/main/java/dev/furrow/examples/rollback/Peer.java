package dev.furrow.examples.rollback;

import static java.util.Objects.requireNonNull;

import dev.furrow.World;
import dev.furrow.snapshot.Rollback;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * One player's machine. It never waits: it guesses that the other player's input is as it last was,
 * and when that proves wrong, goes back and plays those ticks again.
 */
final class Peer implements AutoCloseable {
  private final World world;
  private final int player;
  private final Wire out;
  private final Wire in;
  private final Rollback ring;

  // By tick.
  private final NavigableMap<Long, Input> mine = new TreeMap<>();
  private final NavigableMap<Long, Input> theirs = new TreeMap<>();

  /** The next tick to play. */
  private long now;

  private int rewinds;
  private long replayed;

  Peer(World world, int player, Wire out, Wire in) {
    this.world = world;
    this.player = player;
    this.out = out;
    this.in = in;
    this.ring = Rollback.of(world, Wire.MOST_DELAY + 1);
    this.now = ring.capture();
  }

  /** Plays one tick. */
  void play(Input input) {
    correct(in.receive(now));
    out.send(now, input);
    mine.put(now, input);
    simulate(now);
    // No rewind goes back further, and both inputs of that tick have come.
    mine.headMap(now - Wire.MOST_DELAY).clear();
    theirs.headMap(now - Wire.MOST_DELAY).clear();
    now++;
  }

  /** Waits for the inputs that are still on their way. */
  void finish() {
    correct(in.receive(Long.MAX_VALUE));
  }

  int rewinds() {
    return rewinds;
  }

  long replayed() {
    return replayed;
  }

  @Override
  public void close() {
    ring.close();
  }

  private void correct(List<Wire.Packet> packets) {
    long firstWrong = now;
    for (Wire.Packet packet : packets) {
      if (!packet.input().equals(guess(packet.tick()))) {
        firstWrong = Math.min(firstWrong, packet.tick());
      }
      theirs.put(packet.tick(), packet.input());
    }
    if (firstWrong < now) {
      ring.restore(firstWrong);
      for (long tick = firstWrong; tick < now; tick++) {
        simulate(tick);
      }
      rewinds++;
      replayed += now - firstWrong;
    }
  }

  private void simulate(long tick) {
    Input own = requireNonNull(mine.get(tick));
    Input other = guess(tick);
    Game.tick(world, player == 0 ? new Game.Inputs(own, other) : new Game.Inputs(other, own));
    ring.capture();
  }

  /** Returns their input for a tick, or else the latest before it. */
  private Input guess(long tick) {
    Map.Entry<Long, Input> latest = theirs.floorEntry(tick);
    return latest == null ? Input.IDLE : latest.getValue();
  }
}
