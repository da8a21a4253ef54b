package dev.furrow.scheduler;

import dev.furrow.Tick;
import dev.furrow.query.Binder;
import dev.furrow.query.Condition;
import dev.furrow.spi.Placement;
import java.util.List;

/** What a system and a group have in common: a place in an order, and conditions for running. */
abstract sealed class Member permits BoundSystem, BoundGroup {
  final String name;
  final Placement placement;
  final List<Condition> conditions;
  boolean enabled = true;
  boolean removed;
  long runs;

  /** Orders those of one order number: the rank in the high half, and then the count when added. */
  long arrival;

  private final int period;

  Member(String name, Placement placement, Binder binder) {
    this.name = name;
    this.placement = placement;
    this.period = placement.period();
    this.conditions = binder.bind(name, placement);
  }

  /** Returns whether it is what a {@code before} or an {@code after} names. */
  abstract boolean answersTo(Object reference);

  abstract long lastNanos();

  /** Returns whether it runs in a tick, as far as can be told without its conditions. */
  final boolean hasTurn(Tick tick) {
    return enabled && (period == 1 || tick.number() % period == 0);
  }

  final boolean conditionsHold(Tick tick) throws Exception {
    for (int i = 0; i < conditions.size(); i++) {
      if (!conditions.get(i).holds(tick)) {
        return false;
      }
    }
    return true;
  }
}
