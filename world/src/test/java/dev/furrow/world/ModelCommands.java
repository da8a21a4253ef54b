package dev.furrow.world;

import dev.furrow.Entity;
import dev.furrow.SystemException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.Stream;

/** The {@link Model}'s commands: one queue, which observers and callbacks add to as it applies. */
final class ModelCommands {
  long skipped;
  private final Model model;
  private final Deque<Runnable> queue = new ArrayDeque<>();

  ModelCommands(Model model) {
    this.model = model;
  }

  /** Queues a change, which is skipped if an entity that it names is dead by then. */
  void add(Runnable change, Entity... named) {
    queue.add(() -> {
      if (Stream.of(named).allMatch(model::isAlive)) {
        change.run();
      } else {
        skipped++;
      }
    });
  }

  /** A refusal drops the commands after it. */
  void apply() {
    try {
      while (!queue.isEmpty()) {
        queue.pop().run();
      }
    } catch (ModelRefusal _) {
      queue.clear();
      throw new ModelRefusal(SystemException.class);
    }
  }
}
