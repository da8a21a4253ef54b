package dev.furrow.app;

import static dev.furrow.app.AuthoringModel.NOBODY;
import static dev.furrow.app.Props.manual;
import static dev.furrow.app.Props.started;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class TreeModelTest {
  @Property(tries = 25, seed = "2", shrinking = ShrinkingMode.OFF)
  void treeBehavesAsTheModel(@ForAll long seed) {
    Play model = new ModelTree(seed);
    try (App app = started(manual())) {
      Play real = new RealTree(seed, app);
      for (int step = 0; step < 60; step++) {
        assertThat(real.step()).as("step %d", step).isEqualTo(model.step());
      }
      assertThat(real.finish()).isEqualTo(model.finish());
    }
  }

  /**
   * Random calls on a tree, whose nodes are numbers and whose root is 0. Its listeners make such
   * calls too, so two trees that behave alike draw the same numbers and write the same log.
   */
  private abstract static class Play {
    final List<String> log = new ArrayList<>();

    /** The one whose {@code initialize} throws. */
    int faulty = NOBODY;

    private final Random random;

    /** The tops of removed subtrees. */
    private final List<Integer> removed = new ArrayList<>();

    private int nodes = 1;
    private int messages;

    /** How many more times listeners may act in this step. */
    private int budget;

    Play(long seed) {
      random = new Random(seed);
    }

    abstract void make(int node);

    abstract void add(int parent, int child);

    abstract void remove(int node);

    abstract void post(int sender, int message);

    abstract void stop();

    /** Returns a node and its descendants, depth first. */
    abstract List<Integer> subtree(int top);

    List<String> step() {
      log.clear();
      budget = 6;
      try {
        if (!removed.isEmpty() && random.nextInt(6) == 0) {
          add(any(subtree(0)), removed.remove(/* index */ random.nextInt(removed.size())));
        } else {
          act(any(subtree(0)));
        }
      } catch (IllegalStateException e) {
        log.add("threw " + e.getMessage());
      }
      log.add("tree " + subtree(0));
      return log;
    }

    List<String> finish() {
      log.clear();
      stop();
      return log;
    }

    void initialized(int node) {
      log.add("init " + node);
      if (node == faulty) {
        throw new IllegalStateException("init " + node);
      }
    }

    void heard(int node, int message, int sender) {
      log.add(node + " hears " + message + " from " + sender);
      if (budget > 0 && random.nextInt(3) == 0) {
        budget--;
        if (random.nextInt(8) == 0) {
          throw new IllegalStateException("listener " + node);
        }
        act(node);
      }
    }

    private void act(int actor) {
      int other = any(subtree(0));
      switch (random.nextInt(7)) {
        case 0, 1 -> grow(other);
        case 2 -> {
          if (other != 0) {
            remove(other);
            removed.add(other);
          }
        }
        default -> post(actor, messages++);
      }
    }

    private void grow(int parent) {
      int top = nodes++;
      make(top);
      while (random.nextBoolean()) {
        make(nodes);
        add(any(subtree(top)), nodes++);
      }
      faulty = random.nextInt(6) == 0 ? any(subtree(top)) : NOBODY;
      add(parent, top);
    }

    private int any(List<Integer> some) {
      return some.get(random.nextInt(some.size()));
    }
  }

  private static final class RealTree extends Play {
    private final App app;
    private final List<Subsystem> nodes = new ArrayList<>();

    RealTree(long seed, App app) {
      super(seed);
      this.app = app;
      nodes.add(app.root());
    }

    @Override
    void make(int id) {
      nodes.add(
          new Subsystem() {
            @Override
            protected void preInitialize() {
              log.add("pre " + id);
              listen(
                  Number.class,
                  (message, sender) -> heard(id, message.intValue(), nodes.indexOf(sender)));
            }

            @Override
            protected void initialize() {
              initialized(id);
            }

            @Override
            protected void deinitialize() {
              log.add("end " + id);
            }
          });
    }

    @Override
    void add(int parent, int child) {
      nodes.get(parent).addChild(nodes.get(child));
    }

    @Override
    void remove(int node) {
      nodes.get(node).parent().orElseThrow().removeChild(nodes.get(node));
    }

    @Override
    void post(int sender, int message) {
      nodes.get(sender).post(message);
    }

    @Override
    void stop() {
      app.stop();
    }

    @Override
    List<Integer> subtree(int top) {
      List<Integer> all = new ArrayList<>(List.of(top));
      nodes.get(top).children().forEach(child -> all.addAll(subtree(nodes.indexOf(child))));
      return all;
    }
  }

  private static final class ModelTree extends Play {
    private record Letter(int sender, int message) {}

    private final Map<Integer, List<Integer>> children =
        new HashMap<>(Map.of(0, new ArrayList<>()));

    /** In the order that they finished initialising. */
    private final List<Integer> running = new ArrayList<>();

    /** The first is being delivered. */
    private final Deque<Letter> letters = new ArrayDeque<>();

    ModelTree(long seed) {
      super(seed);
    }

    @Override
    void make(int node) {
      children.put(node, new ArrayList<>());
    }

    @Override
    void add(int parent, int child) {
      children.get(parent).add(child);
      if (!subtree(0).contains(parent)) {
        return;
      }
      List<Integer> added = subtree(child);
      added.forEach(node -> log.add("pre " + node));
      try {
        for (int node : added) {
          initialized(node);
          running.add(node);
        }
      } catch (IllegalStateException e) {
        added.reversed().stream()
            .filter(node -> !running.contains(node))
            .forEach(node -> log.add("end " + node));
        remove(child);
        throw e;
      }
    }

    @Override
    void remove(int node) {
      end(subtree(node));
      children.values().forEach(list -> list.remove(Integer.valueOf(node)));
    }

    @Override
    void post(int sender, int message) {
      letters.add(new Letter(sender, message));
      if (letters.size() > 1) {
        return;
      }
      List<IllegalStateException> failures = new ArrayList<>();
      for (; !letters.isEmpty(); letters.removeFirst()) {
        for (int node : subtree(0)) {
          try {
            if (running.contains(node)) {
              heard(node, letters.getFirst().message(), letters.getFirst().sender());
            }
          } catch (IllegalStateException e) {
            failures.add(e);
          }
        }
      }
      if (!failures.isEmpty()) {
        throw failures.getFirst();
      }
    }

    @Override
    void stop() {
      end(subtree(0));
    }

    @Override
    List<Integer> subtree(int top) {
      List<Integer> all = new ArrayList<>(List.of(top));
      children.get(top).forEach(child -> all.addAll(subtree(child)));
      return all;
    }

    private void end(List<Integer> nodes) {
      running.reversed().stream().filter(nodes::contains).forEach(node -> log.add("end " + node));
      running.removeAll(nodes);
    }
  }
}
