package dev.furrow.logic;

import dev.furrow.Component;
import dev.furrow.Group;
import dev.furrow.logic.ModelParts.Heat;
import dev.furrow.logic.ModelParts.Held;
import dev.furrow.logic.ModelParts.Meter;
import dev.furrow.logic.ModelParts.Mood;
import dev.furrow.logic.ModelParts.Note;
import dev.furrow.logic.ModelParts.Speed;
import dev.furrow.logic.ModelParts.State;
import dev.furrow.logic.ModelParts.Sum;
import dev.furrow.logic.ModelParts.Wind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One entity of the {@link Model}, and what each of the {@link ModelLogics} does to it. */
final class ModelEntity {
  /** One logic. */
  static final class Slot {
    final ModelKind kind;
    int field;
    boolean started;
    boolean ended;

    Slot(ModelKind kind) {
      this.kind = kind;
    }
  }

  /** An event, and the groups that have yet to have their chance to poll it. */
  private record Letter(Record event, Set<Group> unread) {}

  final int id;
  final Map<Class<?>, Component> components = new HashMap<>();
  final List<Slot> logics = new ArrayList<>();
  final List<ModelEntity> children = new ArrayList<>();
  final List<Mood> tags = new ArrayList<>();
  private final List<Letter> letters = new ArrayList<>();
  private ModelEntity parent;
  Wind injected;
  boolean alive = true;
  boolean enabled = true;
  boolean speedDisabled;

  ModelEntity(int id) {
    this.id = id;
    set(new Sum(id));
  }

  State state() {
    return new State(
        enabled,
        parent == null ? ModelSide.NOBODY : parent.id,
        get(Sum.class),
        get(Speed.class),
        visibleSpeed() != null,
        get(Heat.class),
        List.of(count(Mood.ANGRY), count(Mood.CALM)),
        logics.stream().map(slot -> new Held(slot.kind, slot.field)).toList());
  }

  void set(Component value) {
    components.put(value.getClass(), value);
  }

  /** Makes it the last child, unless it is a child already. */
  void setParent(ModelEntity next) {
    if (!next.children.contains(this)) {
      leaveParent();
      parent = next;
      next.children.add(this);
    }
  }

  /** It keeps its {@link Sum}, for the end of a run that is in progress. */
  void die() {
    alive = false;
    components.keySet().retainAll(Set.of(Sum.class));
    logics.clear();
    tags.clear();
    leaveParent();
  }

  /** Returns null if it has none. */
  Slot slotOf(ModelKind kind) {
    return logics.stream().filter(slot -> slot.kind == kind).findFirst().orElse(null);
  }

  List<Slot> logicsIn(Group group) {
    return logics.stream().filter(slot -> slot.kind.runsIn(group)).toList();
  }

  void post(Record event) {
    letters.add(new Letter(event, new HashSet<>(ModelParts.GROUPS)));
  }

  void markRead(Group group) {
    letters.forEach(letter -> letter.unread.remove(group));
  }

  /** Keeps only the events that some logic with an object of its own has yet to see. */
  void dropReadLetters() {
    letters.removeIf(letter ->
        letter.unread.stream()
            .flatMap(group -> logicsIn(group).stream())
            .allMatch(slot -> ModelKind.FUNCTIONS.contains(slot.kind)));
  }

  void run(Slot slot, Wind wind, Meter meter, ModelScript script) {
    Speed speed = visibleSpeed();
    Heat heat = get(Heat.class);
    switch (slot.kind) {
      case COUNT -> mix(3, ++slot.field);
      case WARM -> set(new Heat((heat == null ? 7 : heat.n()) + get(Sum.class).n()));
      case SENSE -> {
        slot.field = slot.field * 5 + count(Mood.ANGRY) + (count(Mood.CALM) > 0 ? 100 : 0);
        slot.field += get(Speed.class) != null ? get(Speed.class).n() : -1;
      }
      case LISTEN, LATE_LISTEN -> listen(slot);
      case SAIL -> mix(7, (injected != null ? injected : wind).n());
      case MOVE -> {
        if (speed != null) {
          mix(11, speed.n());
        }
      }
      case COOL -> {
        if (heat != null && count(Mood.ANGRY) == 0) {
          set(new Heat(heat.n() * 13 - 1));
        }
      }
      case BLEND -> mix(15, speed == null ? 2 : speed.n());
      case READ -> mix(17, meter.reading);
      case TALLY -> meter.reading = meter.reading * 19 + get(Sum.class).n();
      case LEAD, LATE_LEAD, KEEPER -> {
        slot.field++;
        script.ran(slot.kind, id, poll(slot));
        script.note("then " + poll(slot));
        mix(9, 1);
      }
      case IDLE -> throw new AssertionError("It has no run.");
    }
  }

  private void leaveParent() {
    if (parent != null) {
      parent.children.remove(this);
    }
  }

  private void listen(Slot slot) {
    List<Record> events = poll(slot);
    slot.field =
        slot.field * 3 + (int) events.stream().filter(TagChanged.class::isInstance).count();
    for (Record event : events) {
      if (event instanceof Note note) {
        slot.field = slot.field * 31 + note.n();
      }
    }
  }

  private List<Record> poll(Slot slot) {
    return letters.stream()
        .filter(letter -> alive && letter.unread.contains(slot.kind.group))
        .map(Letter::event)
        .toList();
  }

  private void mix(int factor, int term) {
    set(new Sum(get(Sum.class).n() * factor + term));
  }

  private int count(Mood tag) {
    return Collections.frequency(tags, tag);
  }

  private Speed visibleSpeed() {
    return speedDisabled ? null : get(Speed.class);
  }

  private <T> T get(Class<T> type) {
    return type.cast(components.get(type));
  }
}
