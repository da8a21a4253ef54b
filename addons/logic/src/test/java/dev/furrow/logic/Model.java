package dev.furrow.logic;

import dev.furrow.Component;
import dev.furrow.logic.ModelEars.Ear;
import dev.furrow.logic.ModelEntity.Slot;
import dev.furrow.logic.ModelParts.Meter;
import dev.furrow.logic.ModelParts.Mood;
import dev.furrow.logic.ModelParts.Shape;
import dev.furrow.logic.ModelParts.Speed;
import dev.furrow.logic.ModelParts.State;
import dev.furrow.logic.ModelParts.Wind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;

/** What each call means, in plain lists. {@link ModelTick} says what a tick means. */
final class Model implements ModelSide {
  final ModelScript script;
  final List<ModelEntity> entities = new ArrayList<>();
  private final Meter meter = new Meter();
  private final Queue<ModelEntity> waiting = new ArrayDeque<>();
  private final ModelEars ears = new ModelEars();

  /** The logic whose code is running, or null. */
  private Slot current;

  private boolean starting;
  private final List<ModelEntity> condemned = new ArrayList<>();

  /** An event that came before its entity's logics had started, and who heard it then. */
  private record Early(int id, Record event, List<Ear> heard) {}

  private final List<Early> early = new ArrayList<>();

  Model(long seed) {
    script = new ModelScript(this, seed);
  }

  @Override
  public int spawned() {
    return entities.size();
  }

  @Override
  public State state(int id) {
    return entities.get(id).alive ? entities.get(id).state() : null;
  }

  @Override
  public Meter meter() {
    return meter;
  }

  @Override
  public void spawn(int count, Shape shape) {
    for (int i = 0; i < count; i++) {
      ModelEntity entity = new ModelEntity(entities.size());
      entities.add(entity);
      shape.components().forEach(entity::set);
      shape.logics().forEach(kind -> addLogic(entity.id, kind));
      entity.tags.addAll(shape.tags());
    }
  }

  /** Ends logics breadth first, and again for whatever that put under the dying. */
  @Override
  public boolean destroy(int id) {
    if (!entities.get(id).alive || condemned.contains(entities.get(id))) {
      return entities.get(id).alive;
    }
    List<ModelEntity> dying = new ArrayList<>(List.of(entities.get(id)));
    for (boolean again = true; again; ) {
      dying.removeIf(entity -> !entity.alive);
      for (int i = 0; i < dying.size(); i++) {
        dying.addAll(dying.get(i).children.stream().filter(c -> !dying.contains(c)).toList());
      }
      again = false;
      condemned.addAll(dying);
      for (ModelEntity entity : dying) {
        again |= endLogics(entity);
      }
      condemned.subList(condemned.size() - dying.size(), condemned.size()).clear();
    }
    for (ModelEntity entity : dying) {
      entity.die();
      ears.removeAllOf(entity.id);
    }
    return true;
  }

  @Override
  public void setParent(int id, int parent) {
    entities.get(id).setParent(entities.get(parent));
  }

  @Override
  public void setEnabled(int id, boolean enabled) {
    entities.get(id).enabled = enabled;
  }

  @Override
  public void setSpeedEnabled(int id, boolean enabled) {
    entities.get(id).speedDisabled = !enabled;
  }

  @Override
  public void set(int id, Component value) {
    entities.get(id).set(value);
  }

  @Override
  public boolean remove(int id, Class<? extends Component> type) {
    entities.get(id).speedDisabled &= type != Speed.class;
    return entities.get(id).components.remove(type) != null;
  }

  @Override
  public boolean addLogic(int id, ModelKind kind) {
    ModelEntity entity = entities.get(id);
    if (entity.slotOf(kind) != null) {
      return false;
    }
    entity.logics.add(new Slot(kind));
    if (needsStart(kind)) {
      waiting.add(entity);
    }
    return true;
  }

  @Override
  public boolean removeLogic(int id, ModelKind kind) {
    Slot slot = entities.get(id).slotOf(kind);
    if (slot != null) {
      entities.get(id).logics.remove(slot);
      end(slot, id);
    }
    return slot != null;
  }

  @Override
  public void inject(int id, Wind wind) {
    entities.get(id).injected = wind;
  }

  @Override
  public void addTag(int id, Mood tag) {
    List<Mood> tags = entities.get(id).tags;
    boolean had = tags.contains(tag);
    tags.add(tag);
    if (!had) {
      send(id, new TagChanged(tag, true));
    }
  }

  @Override
  public boolean removeTag(int id, Mood tag) {
    boolean had = entities.get(id).tags.remove(tag);
    if (had && !entities.get(id).tags.contains(tag)) {
      send(id, new TagChanged(tag, false));
    }
    return had;
  }

  @Override
  public void clearTags(int id) {
    for (Mood tag : entities.get(id).tags.stream().distinct().sorted().toList()) {
      if (entities.get(id).tags.removeIf(tag::equals)) {
        send(id, new TagChanged(tag, false));
      }
    }
  }

  @Override
  public boolean send(int id, Record event) {
    ModelEntity entity = entities.get(id);
    if (!(event instanceof TagChanged)) {
      start(entity);
    }
    if (!entity.alive) {
      return false;
    }
    entity.post(event);
    if (firstWaiting(entity) != null) {
      early.add(new Early(id, event, ears.hearing(id, event)));
    }
    for (Ear ear : ears.hearing(id, event)) {
      if (ears.lasts(ear)) {
        as(ear.owner(), () -> script.heard(ear.key().ear(), id, event));
      }
    }
    return true;
  }

  @Override
  public boolean subscribe(int id, Class<? extends Record> type, int ear) {
    return ears.add(keyOf(id, type, ear), current);
  }

  @Override
  public boolean unsubscribe(int id, Class<? extends Record> type, int ear) {
    return ears.remove(keyOf(id, type, ear));
  }

  /** Runs code that belongs to a logic, or to none. */
  void as(Slot owner, Runnable code) {
    Slot outer = current;
    current = owner;
    code.run();
    current = outer;
  }

  void startWaiting() {
    while (!waiting.isEmpty()) {
      start(waiting.remove());
    }
  }

  /** Ends an entity's logics, last first. Returns whether there were any to end. */
  boolean endLogics(ModelEntity entity) {
    Slot last = entity.logics.reversed().stream().filter(s -> !s.ended).findFirst().orElse(null);
    if (last != null) {
      end(last, entity.id);
      endLogics(entity);
    }
    return last != null;
  }

  private void start(ModelEntity entity) {
    if (starting) {
      return;
    }
    starting = true;
    for (Slot first = firstWaiting(entity); first != null; first = firstWaiting(entity)) {
      ModelKind kind = first.kind;
      first.started = true;
      tell(first, () -> script.started(kind, entity.id));
    }
    starting = false;
    catchUp(entity);
  }

  private void catchUp(ModelEntity entity) {
    List<Early> missed = early.stream().filter(each -> each.id == entity.id).toList();
    early.removeAll(missed);
    List<List<Ear>> hearing =
        missed.stream().map(each -> ears.hearing(entity.id, each.event)).toList();
    for (int i = 0; i < missed.size(); i++) {
      Early each = missed.get(i);
      for (Ear ear : hearing.get(i)) {
        if (ear.key().target() == entity.id
            && entity.logics.contains(ear.owner())
            && ears.lasts(ear)
            && !each.heard.contains(ear)) {
          as(ear.owner(), () -> script.heard(ear.key().ear(), entity.id, each.event));
        }
      }
    }
  }

  private static Slot firstWaiting(ModelEntity entity) {
    return entity.logics.stream()
        .filter(slot -> !slot.started && !slot.ended && needsStart(slot.kind))
        .findFirst()
        .orElse(null);
  }

  private static boolean needsStart(ModelKind kind) {
    return ModelKind.LIVING.contains(kind) || kind == ModelKind.SAIL;
  }

  private void end(Slot slot, int id) {
    boolean wasRunning = slot.started && !slot.ended;
    slot.ended = true;
    if (wasRunning) {
      tell(slot, () -> script.ended(slot.kind, id));
    }
  }

  private void tell(Slot slot, Runnable call) {
    if (ModelKind.LIVING.contains(slot.kind)) {
      as(slot, call);
    }
  }

  private ModelEars.Key keyOf(int id, Class<?> type, int ear) {
    return new ModelEars.Key(
        id, type, ear, ear == OWN_EAR ? entities.get(id).slotOf(ModelKind.LEAD) : null);
  }
}
