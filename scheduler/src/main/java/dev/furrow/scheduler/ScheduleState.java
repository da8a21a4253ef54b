package dev.furrow.scheduler;

import dev.furrow.spi.image.Counters;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Puts what the groups and systems remember among a snapshot's counters, and takes it back. */
final class ScheduleState {
  /** The names of one member's counters. */
  record Labels(String disabled, String runs, String spent, String owed, String steps) {
    static Labels of(String member) {
      return new Labels(
          member + Counters.DISABLED,
          member + ": runs",
          member + ": spent",
          member + ": owed",
          member + ": steps");
    }
  }

  private final Schedule schedule;
  private final List<Member> members = new ArrayList<>();
  private final List<Labels> labels = new ArrayList<>();
  private long version = -1;

  ScheduleState(Schedule schedule) {
    this.schedule = schedule;
  }

  void save(Counters counters) {
    refresh();
    for (int i = 0; i < members.size(); i++) {
      Member member = members.get(i);
      Labels names = labels.get(i);
      counters.put(names.disabled, member.enabled ? 0 : 1);
      counters.put(names.runs, member.runs);
      if (member instanceof BoundSystem system) {
        counters.put(names.spent, system.spent ? 1 : 0);
      } else if (member instanceof BoundGroup group && group.clock != null) {
        counters.put(names.owed, Double.doubleToLongBits(group.clock.owed()));
        counters.put(names.steps, group.clock.taken());
      }
    }
  }

  void check(Counters counters) {
    refresh();
    for (Labels names : labels) {
      if (!Double.isFinite(Double.longBitsToDouble(counters.get(names.owed)))) {
        throw new IllegalArgumentException("its counter \"" + names.owed + "\" is not a time");
      }
    }
  }

  /** One that the snapshot does not know is left enabled or disabled, and has not run. */
  void restore(Counters counters) {
    refresh();
    boolean changed = false;
    for (int i = 0; i < members.size(); i++) {
      Member member = members.get(i);
      Labels names = labels.get(i);
      boolean enabled = counters.get(names.disabled, member.enabled ? 0 : 1) == 0;
      changed |= enabled != member.enabled;
      member.enabled = enabled;
      member.runs = counters.get(names.runs);
      if (member instanceof BoundSystem system) {
        changed |= schedule.groupOf(system).setSpent(system, counters.get(names.spent) != 0);
      } else if (member instanceof BoundGroup group && group.clock != null) {
        group.clock.set(
            Double.longBitsToDouble(counters.get(names.owed)), counters.get(names.steps));
      }
    }
    if (changed) {
      schedule.changed();
    }
  }

  private void refresh() {
    if (version == schedule.version()) {
      return;
    }
    version = schedule.version();
    members.clear();
    labels.clear();
    for (BoundGroup group : schedule.groups()) {
      Map<String, Integer> seen = new HashMap<>();
      members.add(group);
      labels.add(Labels.of(group.name));
      for (BoundSystem system : group.inOrder()) {
        int number = seen.merge(system.name, 1, Integer::sum);
        members.add(system);
        labels.add(Labels.of(group.name + "/" + system.name + (number == 1 ? "" : " #" + number)));
      }
    }
  }
}
