package dev.furrow.bench.furrow;

import static dev.furrow.Systems.visit;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Components;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.SystemSpec;
import dev.furrow.World;
import dev.furrow.bench.furrow.Parts.Particle;
import dev.furrow.bench.furrow.Parts.Position;
import dev.furrow.bench.model.Digest;
import dev.furrow.bench.model.Indexes;
import dev.furrow.bench.model.Rules;
import dev.furrow.bench.model.Task;
import java.util.Arrays;

/** Moves a thousandth of the entities, and keeps each one's grid cell in an array outside. */
public final class FurrowMirror implements Task {
  /** The entities are dealt at random into this many subsets, which move in turn. */
  private static final int SUBSETS = 1_000;

  private static final float CELL_WIDTH = 4;
  private static final int AXIS_BITS = 10;
  private static final int AXIS_MASK = (1 << AXIS_BITS) - 1;

  record Id(int index) implements Component {}

  record Tracked(Particle particle, Id id) implements Bundle {}

  private final World world = World.builder().threads(1).build();
  private final Components<Position> positions = world.components(Position.class);
  private final int[] cells;
  private final long[] shuffled;
  private final int moves;
  private int next;
  private int lap;

  private FurrowMirror(int size, boolean watching) {
    cells = new int[size];
    moves = Math.max(1, size / SUBSETS);
    Entities all = world.spawn(size, i -> new Tracked(Parts.newborn(i), new Id(i)));
    shuffled = Arrays.stream(Indexes.shuffled(size)).mapToLong(i -> all.get(i).bits()).toArray();
    SystemSpec mirror = visit(this::mirror);
    world.schedule(watching ? mirror.changed(Position.class) : mirror);
    // To the first tick, every entity is new.
    world.tick();
  }

  /** Returns the side that visits only the entities that have moved. */
  public static FurrowMirror watching(int size) {
    return new FurrowMirror(size, true);
  }

  /** Returns the side that visits them all. */
  public static FurrowMirror scanning(int size) {
    return new FurrowMirror(size, false);
  }

  @Override
  public void run() {
    if (next + moves > shuffled.length) {
      next = 0;
      lap++;
    }
    // Each lap is a cell higher than the last, so every write changes both value and cell.
    float y = Rules.Y + CELL_WIDTH * (1 + (lap & AXIS_MASK));
    for (int i = next; i < next + moves; i++) {
      positions.set(new Entity(shuffled[i]), new Position(i, y, i & AXIS_MASK));
    }
    next += moves;
    world.tick();
  }

  private void mirror(Id id, Position p) {
    cells[id.index()] = (axis(p.z()) << (2 * AXIS_BITS)) | (axis(p.y()) << AXIS_BITS) | axis(p.x());
  }

  private static int axis(float coordinate) {
    return (int) (coordinate / CELL_WIDTH) & AXIS_MASK;
  }

  @Override
  public Digest result() {
    return Digest.of(cells);
  }

  @Override
  public void close() {
    world.close();
  }
}
