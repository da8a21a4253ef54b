package dev.furrow.logic;

import dev.furrow.Component;
import dev.furrow.Group;
import java.util.List;

/** The values that the {@link Model} and the real world have in common. */
final class ModelParts {
  /** An entity's position in the order of spawning. */
  record Ordinal(int n) implements Component {}

  /** Every entity has one. No two changes to it commute, so it shows the order of the logics. */
  record Sum(int n) implements Component {}

  record Speed(int n) implements Component {}

  record Heat(int n) implements Component {
    Heat() {
      this(7);
    }
  }

  record Note(int n) {}

  /** A resource, which an entity may also be injected with. */
  record Wind(int n) {}

  /** A resource that changes in place. */
  static final class Meter {
    int reading;
  }

  /** In the order of their names, as {@link Actor#tags} is. */
  enum Mood {
    ANGRY,
    CALM
  }

  /** What to spawn. Logics and tags may repeat. */
  record Shape(List<Component> components, List<ModelKind> logics, List<Mood> tags) {}

  /** A logic and its one field. */
  record Held(ModelKind kind, int field) {}

  /** All that can be seen of a living entity. A component that it lacks is null. */
  record State(
      boolean enabled,
      int parent,
      Sum sum,
      Speed speed,
      boolean speedEnabled,
      Heat heat,
      List<Integer> tagCounts,
      List<Held> logics) {
    boolean has(ModelKind kind) {
      return logics.stream().anyMatch(held -> held.kind == kind);
    }
  }

  /** A change that goes by way of commands. */
  sealed interface Errand {
    record Send(int id, Note note) implements Errand {}

    record Act(int id) implements Errand {}

    record Destroy(int id) implements Errand {}

    record Spawn(Shape shape) implements Errand {}
  }

  /** One group's part of a tick: its logics, unless they are paused, and then some commands. */
  record Phase(Group group, boolean paused, List<Errand> errands) {}

  static final List<Group> GROUPS = List.of(Group.UPDATE, Group.LATE_UPDATE);

  private ModelParts() {}
}
