package dev.furrow.logic;

import dev.furrow.Component;
import dev.furrow.logic.ModelParts.Meter;
import dev.furrow.logic.ModelParts.Mood;
import dev.furrow.logic.ModelParts.Shape;
import dev.furrow.logic.ModelParts.State;
import dev.furrow.logic.ModelParts.Wind;

/** What a {@link ModelScript} can do, to the {@link Model} or to the {@link ModelSubject}. */
interface ModelSide {
  /** As a parent, none; as the target of a subscription, every entity. */
  int NOBODY = -1;

  /** The subscriber that is a method of the target's {@link ModelKind#LEAD}. */
  int OWN_EAR = 0;

  /** Returns how many have ever been spawned, which is the next id. */
  int spawned();

  /** Returns null for a dead entity. */
  State state(int id);

  Meter meter();

  void spawn(int count, Shape shape);

  boolean destroy(int id);

  void setParent(int id, int parent);

  void setEnabled(int id, boolean enabled);

  void setSpeedEnabled(int id, boolean enabled);

  void set(int id, Component value);

  boolean remove(int id, Class<? extends Component> type);

  boolean addLogic(int id, ModelKind kind);

  boolean removeLogic(int id, ModelKind kind);

  void inject(int id, Wind wind);

  void addTag(int id, Mood tag);

  boolean removeTag(int id, Mood tag);

  void clearTags(int id);

  boolean send(int id, Record event);

  boolean subscribe(int id, Class<? extends Record> type, int ear);

  boolean unsubscribe(int id, Class<? extends Record> type, int ear);
}
