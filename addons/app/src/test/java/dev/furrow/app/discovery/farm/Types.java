package dev.furrow.app.discovery.farm;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Link;
import dev.furrow.MultiComponent;
import dev.furrow.Prefab;
import dev.furrow.app.EntityType;
import dev.furrow.app.Event;
import dev.furrow.app.discovery.Base;
import java.util.List;

/** One of each kind of type, in a class that fails if it is ever initialised. */
final class Types {
  static final int NEVER = Integer.parseInt("initialised");

  private Types() {}

  record Position(float x) implements Component {}

  record Tag() implements Component {}

  record Owns() implements Link {}

  record Seed(int kind) implements MultiComponent {}

  record Wheat() implements Base.Crop {}

  record Rained() implements Event {}

  enum Alarm implements Event {
    FIRE
  }

  enum Season implements Component {
    SPRING {
      @Override
      int days() {
        return 92;
      }
    };

    abstract int days();
  }

  abstract static class Machine implements Component {}

  static class Tractor extends Machine {}

  static class RedTractor extends Tractor {}

  interface Produce extends Component {}

  record Delivered<T>(T load) implements Event {}

  static class Crate<T> {
    class Lid implements Component {
      Crate<T> crate() {
        return Crate.this;
      }
    }
  }

  record Unmarked() {}

  record Kit(Position position, Tag tag) implements Bundle {}

  static final class Scarecrow implements EntityType {
    @Override
    public Prefab prefab() {
      return Prefab.of("scarecrow", new Tag());
    }
  }

  abstract static class Vehicle implements EntityType {}

  enum Animal implements EntityType {
    COW,
    HEN;

    @Override
    public Prefab prefab() {
      return Prefab.of(name(), new Position(0));
    }
  }

  static List<Component> nameless() {
    record Local() implements Component {}
    return List.of(new Local(), new Component() {});
  }
}
