package dev.furrow.bench.app;

import dev.furrow.app.App;
import dev.furrow.app.Subsystem;
import dev.furrow.bench.model.Pulse;
import dev.furrow.bench.model.Task;
import java.util.ArrayList;
import java.util.List;

/** Posts from a leaf of a running tree, in which every node listens, in one of three ways. */
public final class FurrowBroadcast implements Task {
  private static final class Node extends Subsystem {
    Node(int id) {
      switch (id % 3) {
        case 0 -> listen(Pulse.class, (pulse, _) -> pulse.sum += id);
        case 1 -> listen(Pulse.class, (pulse, _) -> pulse.sum ^= id);
        default -> listen(Pulse.class, (pulse, _) -> pulse.sum *= 3);
      }
    }
  }

  private final App app = App.builder().manual().build();
  private final Pulse pulse = new Pulse();
  private final Node leaf;

  public FurrowBroadcast(int size) {
    app.start();
    List<Node> nodes = new ArrayList<>();
    for (int id = 0; id < size; id++) {
      nodes.add((id == 0 ? app.root() : nodes.get(Pulse.parentOf(id))).addChild(new Node(id)));
    }
    leaf = nodes.getLast();
  }

  @Override
  public void run() {
    leaf.post(pulse);
  }

  @Override
  public Object result() {
    return pulse.sum;
  }

  @Override
  public void close() {
    app.close();
  }
}
