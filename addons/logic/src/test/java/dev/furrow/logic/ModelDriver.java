package dev.furrow.logic;

import static dev.furrow.Systems.once;

import dev.furrow.Commands;
import dev.furrow.Edit;
import dev.furrow.Group;
import dev.furrow.World;
import dev.furrow.logic.ModelParts.Errand;
import dev.furrow.logic.ModelParts.Ordinal;
import dev.furrow.logic.ModelParts.Phase;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Ticks a {@link ModelSubject}, and notes the storage order as each group's run begins. */
final class ModelDriver {
  /**
   * The order that counts is the one after the last {@code init}, which no system can see. A probe
   * starts after all that were waiting, and queues another if those may have added more.
   */
  private static final class Probe extends Logic {
    private final transient ModelDriver driver;
    private final transient Group before;
    private final int logged;

    Probe(ModelDriver driver, Group before) {
      this.driver = driver;
      this.before = before;
      this.logged = driver.subject.script.logged();
    }

    @Override
    protected void init(Actor self) {
      self.destroy();
      if (logged == driver.subject.script.logged()) {
        driver.orders.put(before, storageOrder(self.edit()));
      } else {
        driver.probe(before);
      }
    }
  }

  private final World world;
  private final ModelSubject subject;
  private final Map<Group, Phase> phases = new HashMap<>();
  private final Map<Group, List<Integer>> orders = new HashMap<>();

  ModelDriver(World world, ModelSubject subject) {
    this.world = world;
    this.subject = subject;
    // Its run would start the waiting logics before Update's could.
    world.group(Group.FIXED_UPDATE).disable();
    for (Group group : ModelParts.GROUPS) {
      world.schedule(once((Edit _) -> probe(group)).named("probe " + group).in(group).order(-1));
      world.schedule(
          once((Commands commands) -> phases.get(group).errands().forEach(e -> record(commands, e)))
              .named("errands " + group)
              .in(group)
              .order(1));
    }
  }

  /** Returns the ids of all entities. */
  static List<Integer> storageOrder(Edit edit) {
    return edit.query(Ordinal.class).includeDisabled().stream()
        .map(entity -> edit.get(entity, Ordinal.class).n())
        .toList();
  }

  /** Returns the storage order of each group that ran. */
  Map<Group, List<Integer>> tick(List<Errand> inbox, List<Phase> all) {
    for (Errand errand : inbox) {
      if (errand instanceof Errand.Send send) {
        Logics.send(world.inbox(), subject.entity(send.id()), send.note());
      } else {
        world.inbox().submit(commands -> record(commands, errand));
      }
    }
    for (Phase phase : all) {
      phases.put(phase.group(), phase);
      if (phase.paused()) {
        subject.logics.runIn(phase.group()).disable();
      } else {
        subject.logics.runIn(phase.group()).enable();
      }
    }
    orders.clear();
    world.tick();
    return Map.copyOf(orders);
  }

  private void probe(Group group) {
    if (!phases.get(group).paused()) {
      subject.logics.spawn(draft -> draft.add(new Probe(this, group)));
    }
  }

  private void record(Commands commands, Errand errand) {
    switch (errand) {
      case Errand.Send send -> Logics.send(commands, subject.entity(send.id()), send.note());
      case Errand.Destroy destroy -> commands.destroy(subject.entity(destroy.id()));
      case Errand.Act act ->
          Logics.change(
              commands,
              subject.entity(act.id()),
              actor -> subject.script.called("command", actor.get(Ordinal.class).n()));
      case Errand.Spawn spawn -> {
        Logics.spawn(commands, subject.builderOf(spawn.shape()));
        commands.edit(this::findNewborn);
      }
    }
  }

  private void findNewborn(Edit edit) {
    subject.actors.add(
        edit.query(Ordinal.class).stream()
            .filter(entity -> edit.get(entity, Ordinal.class).n() == subject.spawned())
            .map(subject.logics::actor)
            .findFirst()
            .orElseThrow());
  }
}
