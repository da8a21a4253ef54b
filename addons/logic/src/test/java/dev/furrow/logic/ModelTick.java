package dev.furrow.logic;

import dev.furrow.Group;
import dev.furrow.logic.ModelEntity.Slot;
import dev.furrow.logic.ModelParts.Errand;
import dev.furrow.logic.ModelParts.Phase;
import dev.furrow.logic.ModelParts.Wind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What one tick of the {@link Model} means: one entity at a time, and one logic at a time.
 *
 * @param orders the ids in storage order as each group's run began, which is all that the model
 *     takes from the real world
 */
record ModelTick(Model model, Wind wind, Map<Group, List<Integer>> orders) {
  void run(List<Errand> inbox, List<Phase> phases) {
    inbox.forEach(this::apply);
    for (Phase phase : phases) {
      if (!phase.paused()) {
        model.startWaiting();
        walk(phase.group());
      }
      phase.errands().forEach(this::apply);
    }
    // Cleanup has no logics, but its run begins as any does.
    model.startWaiting();
    model.entities.forEach(ModelEntity::dropReadLetters);
  }

  private void walk(Group group) {
    List<ModelEntity> listed = new ArrayList<>();
    // If the sides have parted, the model may lack some. Their logs will show where.
    for (int id : orders.get(group).stream().filter(id -> id < model.spawned()).toList()) {
      ModelEntity entity = model.entities.get(id);
      if (entity.enabled && !entity.logicsIn(group).isEmpty()) {
        listed.add(entity);
      } else {
        entity.markRead(group);
      }
    }
    for (ModelEntity entity : listed) {
      for (Slot slot : entity.logicsIn(group)) {
        if (entity.enabled && !slot.ended) {
          model.as(slot, () -> entity.run(slot, wind, model.meter(), model.script));
        }
      }
      entity.markRead(group);
      model.startWaiting();
    }
  }

  private void apply(Errand errand) {
    switch (errand) {
      case Errand.Send send -> model.send(send.id(), send.note());
      case Errand.Destroy destroy -> model.destroy(destroy.id());
      case Errand.Spawn spawn -> model.spawn(1, spawn.shape());
      case Errand.Act act -> {
        if (model.state(act.id()) != null) {
          model.script.called("command", act.id());
        }
      }
    }
  }
}
