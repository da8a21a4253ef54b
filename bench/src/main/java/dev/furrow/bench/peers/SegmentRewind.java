package dev.furrow.bench.peers;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import dev.furrow.bench.model.Task;
import dev.furrow.bench.model.Touches;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.stream.IntStream;

/** The six floats of each entity in one segment, copied out and back whole. */
public final class SegmentRewind implements Task {
  private static final int FIELDS = 6;

  private final Arena arena = Arena.ofShared();
  private final Touches touches;
  private final MemorySegment live;
  private final MemorySegment copy;
  private int round;

  public SegmentRewind(Touches touches) {
    this.touches = touches;
    this.live = arena.allocate(JAVA_FLOAT, (long) FIELDS * touches.size());
    this.copy = arena.allocate(JAVA_FLOAT, (long) FIELDS * touches.size());
    for (int i = 0; i < touches.size(); i++) {
      live.setAtIndex(JAVA_FLOAT, i, i);
    }
  }

  @Override
  public void run() {
    touch(++round);
    MemorySegment.copy(live, 0, copy, 0, live.byteSize());
    touch(-1);
    MemorySegment.copy(copy, 0, live, 0, live.byteSize());
  }

  @Override
  public Object result() {
    return IntStream.range(0, touches.size())
        .mapToLong(i -> (long) live.getAtIndex(JAVA_FLOAT, i))
        .sum();
  }

  @Override
  public void close() {
    arena.close();
  }

  private void touch(float x) {
    for (int i = 0; i < touches.size(); i += touches.every()) {
      live.setAtIndex(JAVA_FLOAT, i, x);
    }
  }
}
