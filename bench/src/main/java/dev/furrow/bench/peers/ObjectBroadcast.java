package dev.furrow.bench.peers;

import dev.furrow.bench.model.Pulse;
import dev.furrow.bench.model.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A tree of objects of three classes, each of which hears a message and passes it to its children.
 */
public final class ObjectBroadcast implements Task {
  private abstract static class Node {
    final List<Node> children = new ArrayList<>();

    abstract void hear(Pulse pulse);

    final void broadcast(Pulse pulse) {
      hear(pulse);
      for (int i = 0; i < children.size(); i++) {
        children.get(i).broadcast(pulse);
      }
    }
  }

  private final Pulse pulse = new Pulse();
  private final Node root;

  public ObjectBroadcast(int size) {
    List<Node> nodes = IntStream.range(0, size).mapToObj(ObjectBroadcast::node).toList();
    for (int id = 1; id < size; id++) {
      nodes.get(Pulse.parentOf(id)).children.add(nodes.get(id));
    }
    root = nodes.getFirst();
  }

  @Override
  public void run() {
    root.broadcast(pulse);
  }

  @Override
  public Object result() {
    return pulse.sum;
  }

  private static Node node(int id) {
    return switch (id % 3) {
      case 0 ->
          new Node() {
            @Override
            void hear(Pulse pulse) {
              pulse.sum += id;
            }
          };
      case 1 ->
          new Node() {
            @Override
            void hear(Pulse pulse) {
              pulse.sum ^= id;
            }
          };
      default ->
          new Node() {
            @Override
            void hear(Pulse pulse) {
              pulse.sum *= 3;
            }
          };
    };
  }
}
