package dev.furrow.app.discovery.faulty;

import static dev.furrow.Systems.once;

import dev.furrow.Component;
import dev.furrow.Prefab;
import dev.furrow.SystemObject;
import dev.furrow.SystemSpec;
import dev.furrow.app.AutoSchedule;
import dev.furrow.app.EntityType;
import dev.furrow.app.Event;
import dev.furrow.app.discovery.Base;
import java.io.IOException;

/** Features with one mistake each. */
public interface Faulty {
  class Unstorable extends Base {
    record Chain(Chain next) implements Component {}
  }

  class PlainEvent extends Base {
    static class Bang implements Event {}
  }

  class NoConstructor extends Base {
    record Tree(int height) implements EntityType {
      @Override
      public Prefab prefab() {
        return Prefab.of("tree");
      }
    }
  }

  class NullPrefab extends Base {
    enum Ghost implements EntityType {
      PALE;

      @Override
      public Prefab prefab() {
        return null;
      }
    }
  }

  class ThrowingType extends Base {
    static class Bomb implements EntityType {
      Bomb() throws IOException {
        throw new IOException("no fuse");
      }

      @Override
      public Prefab prefab() {
        return Prefab.of("bomb");
      }
    }
  }

  class ThrowingMethod extends Base {
    @AutoSchedule
    @SuppressWarnings("DoNotCallSuggester") // Throwing is its purpose.
    static SystemSpec load() throws IOException {
      throw new IOException("no file");
    }
  }

  @AutoSchedule
  class NotASystem extends Base {}

  class AbstractSystem extends Base {
    @AutoSchedule
    abstract static class Half implements SystemObject {}
  }

  class LocalSystem extends Base {
    static SystemObject make() {
      @AutoSchedule
      record Hidden(SystemSpec system) implements SystemObject {}
      return new Hidden(once(() -> {}));
    }
  }

  class InstanceField extends Base {
    @AutoSchedule final SystemSpec move = once(() -> {});
  }

  class NullField extends Base {
    @AutoSchedule static SystemSpec move;
  }

  class VoidMethod extends Base {
    @AutoSchedule
    static void move() {}
  }

  class Parameters extends Base {
    @AutoSchedule
    static SystemSpec move(int ticks) {
      return once(() -> {}).every(ticks);
    }
  }
}
