package dev.furrow.bench.furrow;

import static dev.furrow.Systems.once;

import dev.furrow.EventReader;
import dev.furrow.EventWriter;
import dev.furrow.World;
import dev.furrow.bench.model.Hit;
import dev.furrow.bench.model.Task;

/** Sends events from one system, and reads them in the next. */
public final class FurrowEvents implements Task {
  private final World world = World.builder().threads(1).build();
  private final int size;
  private double total;

  public FurrowEvents(int size) {
    this.size = size;
    world.schedule(once(this::send));
    world.schedule(once(this::read));
  }

  private void send(EventWriter<Hit> hits) {
    for (int i = 0; i < size; i++) {
      hits.send(Hit.numbered(i));
    }
  }

  private void read(EventReader<Hit> hits) {
    double sum = 0;
    for (Hit hit : hits) {
      sum += hit.sum();
    }
    total = sum;
  }

  @Override
  public void run() {
    world.tick();
  }

  @Override
  public Double result() {
    return total;
  }

  @Override
  public void close() {
    world.close();
  }
}
