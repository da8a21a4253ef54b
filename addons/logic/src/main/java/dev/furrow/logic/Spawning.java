package dev.furrow.logic;

import dev.furrow.Entities;
import dev.furrow.spi.Blueprint;
import dev.furrow.spi.StoredType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** One call to spawn entities with a builder. */
final class Spawning {
  private static final int MOST_FREED = 256;

  private final Wiring wiring;
  private final Builder builder;

  /**
   * To set free again if nothing is spawned. Only the first are kept: the collector moves objects
   * in the order that it finds them, and that should be the order of their rows.
   */
  private final List<Logic> claimed = new ArrayList<>();

  /** By index, the entities that have logics to start. */
  private final BitSet waiting = new BitSet();

  Spawning(Wiring wiring, Builder builder) {
    this.wiring = wiring;
    this.builder = builder;
  }

  Entities run(int count) {
    try (var _ = wiring.host.hold()) {
      return wiring.host.spawn(count, this::blueprint, this::made);
    } finally {
      claimed.forEach(logic -> logic.stage = Logic.Stage.FREE);
    }
  }

  private Blueprint blueprint(int index) {
    Draft draft = new Draft(index);
    try {
      builder.build(draft);
    } finally {
      draft.finish();
    }
    List<StoredType.Value> keyed = new ArrayList<>(draft.logics.size() + 2);
    LogicList list = wiring.registry.empty;
    for (Logic logic : draft.logics) {
      LogicType type = wiring.registry.typeOf(logic);
      if (!list.types.contains(type)) {
        list = list.plus(type);
        if (type instanceof ClassType own) {
          claim(own, logic, draft);
          keyed.add(own.holding(logic));
        }
      }
    }
    list.mark(keyed);
    Attachments attached = draft.injected.isEmpty() ? null : new Attachments();
    for (int i = 0; attached != null && i < draft.injected.size(); i++) {
      Injector.checkFits(list, draft.injected.get(i), "the builder's entity");
      attached.remember(draft.injected.get(i));
    }
    if (!list.classes.isEmpty()) {
      keyed.add(wiring.attachments.holding(attached));
    }
    wiring.tags.stack(draft.tags, keyed);
    return new Blueprint(draft.prefabs, draft.parts, keyed);
  }

  private void claim(ClassType type, Logic logic, Draft draft) {
    Lifecycle.checkFree(type, logic);
    Injector.fill(type, logic, draft.injected);
    if (claimed.size() < MOST_FREED) {
      claimed.add(logic);
    }
    if (Lifecycle.claim(type, logic)) {
      waiting.set(draft.index());
    }
  }

  private void made(Entities entities) {
    claimed.clear();
    for (int i = waiting.nextSetBit(0); i >= 0; i = waiting.nextSetBit(i + 1)) {
      wiring.lifecycle.await(entities.get(i).bits());
    }
  }
}
