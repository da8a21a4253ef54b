package dev.furrow.logic;

import dev.furrow.Component;
import dev.furrow.Edit;
import dev.furrow.Entity;
import dev.furrow.World;
import dev.furrow.logic.ModelParts.Heat;
import dev.furrow.logic.ModelParts.Held;
import dev.furrow.logic.ModelParts.Meter;
import dev.furrow.logic.ModelParts.Mood;
import dev.furrow.logic.ModelParts.Ordinal;
import dev.furrow.logic.ModelParts.Shape;
import dev.furrow.logic.ModelParts.Speed;
import dev.furrow.logic.ModelParts.State;
import dev.furrow.logic.ModelParts.Sum;
import dev.furrow.logic.ModelParts.Wind;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The real world, behind the same calls as the {@link Model}. It uses only the public API. */
final class ModelSubject implements ModelSide {
  private record Ear(ModelSubject subject, int number) implements Subscriber<Record> {
    @Override
    public void on(Actor target, Record event) {
      // The target may be dead by now.
      subject.script.heard(number, subject.actors.indexOf(target), event);
    }
  }

  final ModelScript script;
  final Logics logics;

  /** By id. */
  final List<Actor> actors = new ArrayList<>();

  private final Meter meter = new Meter();
  private final Map<ModelKind, Logic> functions = new EnumMap<>(ModelKind.class);

  ModelSubject(World world, long seed) {
    script = new ModelScript(this, seed);
    logics = Logics.of(world);
    world.setResource(meter);
    ModelKind.FUNCTIONS.forEach(kind -> functions.put(kind, kind.make(script)));
  }

  @Override
  public int spawned() {
    return actors.size();
  }

  @Override
  public State state(int id) {
    Actor actor = actors.get(id);
    if (!actor.isAlive()) {
      return null;
    }
    Edit edit = actor.edit();
    Entity parent = edit.parent(actor.entity());
    return new State(
        edit.isEnabled(actor.entity()),
        parent.equals(Entity.NONE) ? NOBODY : edit.get(parent, Ordinal.class).n(),
        actor.get(Sum.class),
        actor.has(Speed.class) ? actor.get(Speed.class) : null,
        edit.isEnabled(actor.entity(), Speed.class),
        actor.has(Heat.class) ? actor.get(Heat.class) : null,
        List.of(actor.tagCount(Mood.ANGRY), actor.tagCount(Mood.CALM)),
        actor.logics().stream().map(this::held).toList());
  }

  @Override
  public Meter meter() {
    return meter;
  }

  @Override
  public void spawn(int count, Shape shape) {
    logics.spawn(count, builderOf(shape)).forEach(entity -> actors.add(logics.actor(entity)));
  }

  @Override
  public boolean destroy(int id) {
    return actors.get(id).destroy();
  }

  @Override
  public void setParent(int id, int parent) {
    actors.get(id).edit().setParent(entity(id), entity(parent));
  }

  @Override
  public void setEnabled(int id, boolean enabled) {
    if (enabled) {
      actors.get(id).edit().enable(entity(id));
    } else {
      actors.get(id).edit().disable(entity(id));
    }
  }

  @Override
  public void setSpeedEnabled(int id, boolean enabled) {
    if (enabled) {
      actors.get(id).edit().enable(entity(id), Speed.class);
    } else {
      actors.get(id).edit().disable(entity(id), Speed.class);
    }
  }

  @Override
  public void set(int id, Component value) {
    actors.get(id).set(value);
  }

  @Override
  public boolean remove(int id, Class<? extends Component> type) {
    return actors.get(id).remove(type);
  }

  @Override
  public boolean addLogic(int id, ModelKind kind) {
    return actors.get(id).add(logicOf(kind));
  }

  @Override
  public boolean removeLogic(int id, ModelKind kind) {
    return functions.containsKey(kind)
        ? actors.get(id).removeLogic(kind.make(script))
        : actors.get(id).removeLogic(kind.make(script).getClass());
  }

  @Override
  public void inject(int id, Wind wind) {
    actors.get(id).inject(wind);
  }

  @Override
  public void addTag(int id, Mood tag) {
    actors.get(id).addTag(tag);
  }

  @Override
  public boolean removeTag(int id, Mood tag) {
    return actors.get(id).removeTag(tag);
  }

  @Override
  public void clearTags(int id) {
    actors.get(id).clearTags();
  }

  @Override
  public boolean send(int id, Record event) {
    return actors.get(id).send(event);
  }

  @Override
  public boolean subscribe(int id, Class<? extends Record> type, int ear) {
    return id == NOBODY
        ? logics.subscribe(type, subscriber(id, ear))
        : actors.get(id).subscribe(type, subscriber(id, ear));
  }

  @Override
  public boolean unsubscribe(int id, Class<? extends Record> type, int ear) {
    return id == NOBODY
        ? logics.unsubscribe(type, subscriber(id, ear))
        : actors.get(id).unsubscribe(type, subscriber(id, ear));
  }

  Entity entity(int id) {
    return actors.get(id).entity();
  }

  Builder builderOf(Shape shape) {
    return draft -> {
      int id = actors.size() + draft.index();
      draft.set(new Ordinal(id), new Sum(id));
      shape.components().forEach(draft::set);
      shape.logics().forEach(kind -> draft.add(logicOf(kind)));
      shape.tags().forEach(draft::addTag);
    };
  }

  private Logic logicOf(ModelKind kind) {
    return functions.containsKey(kind) ? functions.get(kind) : kind.make(script);
  }

  private Held held(Logic logic) {
    if (logic instanceof ModelLogics.Base own) {
      return new Held(own.kind, own.field);
    }
    return new Held(
        ModelKind.FUNCTIONS.stream()
            .filter(kind -> functions.get(kind).equals(logic))
            .findFirst()
            .orElseThrow(),
        0);
  }

  private Subscriber<Record> subscriber(int id, int ear) {
    return ear == OWN_EAR
        ? actors.get(id).logic(ModelLogics.Lead.class).orElseThrow()::hear
        : new Ear(this, ear);
  }
}
