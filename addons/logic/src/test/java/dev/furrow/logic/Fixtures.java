package dev.furrow.logic;

import dev.furrow.Component;
import java.util.function.Consumer;

/** Components, events and logics that the tests share. */
final class Fixtures {
  record Position(float x) implements Component {}

  record Health(int points) implements Component {
    Health() {
      this(10);
    }
  }

  record Marker() implements Component {}

  record Hit(int damage) {}

  record Ping(int n) {}

  enum Status {
    STUNNED,
    BURNING
  }

  enum Team {
    RED
  }

  /** Does what it is given. Its subclasses are further types. */
  static class First extends Logic {
    Consumer<Actor> onInit = _ -> {};
    Consumer<Actor> onRun;
    Consumer<Actor> onDestroy = _ -> {};

    First(Consumer<Actor> onRun) {
      this.onRun = onRun;
    }

    First init(Consumer<Actor> code) {
      onInit = code;
      return this;
    }

    First destroy(Consumer<Actor> code) {
      onDestroy = code;
      return this;
    }

    @Override
    protected void init(Actor self) {
      onInit.accept(self);
    }

    @Override
    protected void run(Actor self) {
      onRun.accept(self);
    }

    @Override
    protected void destroy(Actor self) {
      onDestroy.accept(self);
    }
  }

  static final class Second extends First {
    Second(Consumer<Actor> onRun) {
      super(onRun);
    }
  }

  static final class Third extends First {
    Third(Consumer<Actor> onRun) {
      super(onRun);
    }
  }

  /** Keeps to its own entity. */
  static final class Drift extends Logic {
    int runs;

    @Override
    protected void run(Actor self) {
      runs++;
      self.set(new Position(self.get(Position.class).x() + runs));
    }
  }

  static final Consumer<Actor> NOTHING = _ -> {};

  private Fixtures() {}
}
