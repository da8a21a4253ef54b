package dev.furrow.bench.furrow;

import dev.furrow.Components;
import dev.furrow.Entities;
import dev.furrow.World;
import dev.furrow.bench.furrow.Parts.Position;
import dev.furrow.bench.model.Rules;
import dev.furrow.bench.model.Task;
import dev.furrow.bench.model.Touches;
import dev.furrow.snapshot.Rollback;

/**
 * A direct {@code set} counts as a write to all of a chunk's components, so each touched chunk is
 * copied whole.
 */
public final class FurrowRewind implements Task {
  private final World world = World.builder().threads(1).build();
  private final Components<Position> positions = world.components(Position.class);
  private final Rollback ring = Rollback.of(world, 1);
  private final Touches touches;
  private final Entities all;
  private int round;

  public FurrowRewind(Touches touches) {
    this.touches = touches;
    this.all = world.spawn(touches.size(), Parts::newborn);
  }

  @Override
  public void run() {
    touch(++round);
    long tick = ring.capture();
    touch(-1);
    ring.restore(tick);
  }

  @Override
  public Object result() {
    return all.stream().mapToLong(entity -> (long) positions.get(entity).x()).sum();
  }

  @Override
  public void close() {
    ring.close();
    world.close();
  }

  private void touch(float x) {
    for (int i = 0; i < touches.size(); i += touches.every()) {
      positions.set(all.get(i), new Position(x, Rules.Y, 0));
    }
  }
}
