package dev.furrow.logic;

import static dev.furrow.spi.Internals.INTERNALS;

import dev.furrow.Edit;
import dev.furrow.Group;
import dev.furrow.Scheduled;
import dev.furrow.Systems;
import dev.furrow.Tick;
import dev.furrow.spi.StoredTable;
import dev.furrow.spi.SystemDefinition;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The system that runs the logics of one group. */
final class Pass {
  final Group group;
  final Scheduled system;
  private final Wiring wiring;

  /** The number of its last complete walk. */
  long lastWalk;

  private List<StoredTable> tables = List.of();
  private List<Plan> plans = List.of();

  /** By table: its plan, or none if it has no logic that runs here; null if it has not been met. */
  private @Nullable List<Plan>[] byTable = newArray();

  Pass(Wiring wiring, Group group) {
    this.wiring = wiring;
    this.group = group;
    this.system =
        wiring.host.schedule(
            INTERNALS
                .definitionOf(Systems.once(this::run).named("logics in " + group).in(group))
                .plus(SystemDefinition.Option.NAMES_FAILURES));
  }

  /** Returns the plans of all tables, in storage order. */
  @SuppressWarnings("ReferenceEquality") // A new list is the signal.
  List<Plan> plans() {
    List<StoredTable> now = wiring.host.tables();
    if (now != tables) {
      tables = now;
      plans = now.stream().map(this::planOf).filter(Objects::nonNull).toList();
    }
    return plans;
  }

  /** Any thread may ask for a table that has been met. */
  @Nullable Plan planOf(StoredTable table) {
    if (table.id() >= byTable.length) {
      byTable = Arrays.copyOf(byTable, table.id() * 2 + 1);
    }
    List<Plan> plan = byTable[table.id()];
    if (plan == null) {
      plan = meet(table);
      byTable[table.id()] = plan;
    }
    return plan.isEmpty() ? null : plan.getFirst();
  }

  private List<Plan> meet(StoredTable table) {
    List<LogicType> running =
        wiring.registry.kindOf(table).list.types.stream()
            .filter(type -> type.pass.equals(this) && type.step() != null)
            .toList();
    return running.isEmpty() ? List.of() : List.of(new Plan(wiring.host, table, running));
  }

  @SuppressWarnings("UnusedVariable") // Taking an Edit makes the system sequential.
  private void run(Edit edit, Tick tick) {
    wiring.lifecycle.startPending();
    wiring.injector.followResources();
    wiring.walk.run(this, tick);
  }

  @SuppressWarnings("unchecked")
  private static @Nullable List<Plan>[] newArray() {
    return (List<Plan>[]) new List<?>[0];
  }
}
