package dev.furrow.bench.peers;

import dev.furrow.bench.model.Hit;
import dev.furrow.bench.model.Task;
import java.util.ArrayDeque;

/** Events as objects, in a queue that is reused and never has to grow. */
public final class DequeEvents implements Task {
  private final ArrayDeque<Hit> hits;
  private final int size;
  private double total;

  public DequeEvents(int size) {
    this.size = size;
    hits = new ArrayDeque<>(size);
  }

  @Override
  public void run() {
    send();
    read();
  }

  private void send() {
    for (int i = 0; i < size; i++) {
      hits.add(Hit.numbered(i));
    }
  }

  private void read() {
    double sum = 0;
    for (Hit hit = hits.poll(); hit != null; hit = hits.poll()) {
      sum += hit.sum();
    }
    total = sum;
  }

  @Override
  public Double result() {
    return total;
  }
}
