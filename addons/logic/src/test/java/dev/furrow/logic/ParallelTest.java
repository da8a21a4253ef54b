package dev.furrow.logic;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.visit;
import static dev.furrow.logic.Fixtures.NOTHING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.furrow.Commands;
import dev.furrow.Component;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.SystemException;
import dev.furrow.SystemSpec;
import dev.furrow.World;
import dev.furrow.logic.Fixtures.Drift;
import dev.furrow.logic.Fixtures.First;
import dev.furrow.logic.Fixtures.Position;
import dev.furrow.logic.Fixtures.Status;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ParallelTest extends InWorld {
  static final class Jitter extends Logic {
    @Override
    protected void run(Actor self) {
      if (!self.hasTag(Status.STUNNED)) {
        nudge(self, self.rng().nextFloat() - self.rng().nextFloat(2));
      }
    }

    private static void nudge(Actor actor, float by) {
      actor.set(new Position(actor.getOrCreate(Position.class).x() + by));
    }
  }

  static final class Copycat extends Logic {
    Drift model;

    @Override
    protected void run(Actor self) {
      self.set(new Position(model.runs));
    }
  }

  static class Fails extends Logic {
    boolean fails;

    @Override
    protected void run(Actor self) {
      if (fails) {
        throw new IllegalStateException("no");
      }
    }
  }

  static final class FailsLater extends Fails {}

  static Position twice(Position p) {
    return new Position(p.x() * 2);
  }

  record Motto(String text) implements Component {}

  @Test
  void functionWhoseReplacedObjectsAnObserverWouldMissIsRefused() {
    SystemSpec shout = each((Motto motto) -> new Motto(motto.text() + "!"));
    logics.spawn(draft -> draft.set(new Motto("on")).add(Logic.of(shout)));
    world.tick();
    world.onReplace(Motto.class, (_, _, _) -> {});
    assertThatThrownBy(world::tick).hasMessageContaining("onReplace would not hear");
  }

  @Test
  void explainSaysHowEachListRunsAndWhy() {
    logics.spawn(
        2,
        draft ->
            draft
                .set(new Position(0))
                .add(new Jitter())
                .add(new Drift())
                .add(Logic.of(each(ParallelTest::twice).requireVector())));
    spawn(new Drift());
    spawn(new Copycat());
    spawn(new First(NOTHING));

    assertThat(world.explain())
        .contains(
            "[Jitter, Drift, ParallelTest::twice] runs in parallel. 2 entities.",
            "ParallelTest::twice is vector",
            "in Drift, it may add Position.",
            "in Copycat, it reads Drift.runs, which may be another entity's (ParallelTest.java:",
            "in First, it calls Consumer.accept");
  }

  @Test
  void parallelRunsGiveWhatTakingTurnsDoes() {
    List<Long> checksums = new ArrayList<>();
    for (int threads : new int[] {0, 1, 3}) {
      try (World other = World.builder().threads(Math.max(1, threads)).seed(5).build()) {
        if (threads == 0) {
          other.onSet(Position.class, (_, _, _) -> {});
        }
        Entities all =
            Logics.of(other)
                .spawn(
                    30_000,
                    draft ->
                        draft
                            .set(new Position(1))
                            .add(new Jitter())
                            .add(Logic.of(each(ParallelTest::twice)))
                            .add(new Drift()));
        for (int i = 0; i < all.size(); i += 37) {
          other.disable(all.get(i));
          Logics.of(other).actor(all.get(i + 1)).addTag(Status.STUNNED);
        }
        for (int tick = 0; tick < 4; tick++) {
          other.tick();
        }
        assertThat(other.explain()).contains(threads == 0 ? "has an observer" : "runs in parallel");
        checksums.add(other.checksum());
      }
    }

    assertThat(checksums).containsOnly(checksums.getFirst());
  }

  @Test
  void failureIsTheOneThatTakingTurnsMeetsFirst() {
    Entities all = logics.spawn(20_000, draft -> draft.add(new Fails()).add(new FailsLater()));
    logics.actor(all.get(19_000)).logic(Fails.class).orElseThrow().fails = true;
    logics.actor(all.get(5_010)).logic(Fails.class).orElseThrow().fails = true;
    logics.actor(all.get(5_005)).logic(FailsLater.class).orElseThrow().fails = true;

    SystemException failure = catchThrowableOfType(SystemException.class, world::tick);

    assertThat(world.explain()).contains("runs in parallel");
    assertThat(List.of(failure.system(), failure.entity()))
        .containsExactly("FailsLater::run", all.get(5_005));
  }

  @Test
  void whatParallelLogicsWriteCountsAsChanged() {
    Entities all = logics.spawn(3_000, draft -> draft.set(new Position(0)).add(new Jitter()));
    SystemSpec reader =
        visit((Entity entity) -> log.add(entity.toString())).changed(Position.class);
    all.stream().skip(1).forEach(entity -> logics.actor(entity).addTag(Status.STUNNED));
    world.run(reader);
    log.clear();

    world.tick();
    world.run(reader);

    assertThat(log).containsExactly(all.get(0).toString());
  }

  @Test
  void functionLogicIsRemovedByItsMethodAndRefusedIfItCannotRunAlone() {
    Actor actor =
        logics.spawn(draft -> draft.set(new Position(1)).add(Logic.of(each(ParallelTest::twice))));
    world.tick();

    assertThat(actor.add(Logic.of(each(ParallelTest::twice)))).isFalse();
    assertThat(actor.removeLogic(Logic.of(each(ParallelTest::twice)))).isTrue();
    world.tick();

    assertThat(actor.get(Position.class)).isEqualTo(new Position(2));
    assertThatThrownBy(() -> actor.add(Logic.of(visit((Entity e, Commands c) -> c.destroy(e)))))
        .hasMessageContaining("takes Commands");
    assertThatThrownBy(() ->
            logics.spawn(
                2,
                draft -> {
                  int own = draft.index();
                  draft.add(Logic.of(each((Position p) -> new Position(p.x() + own))));
                }))
        .hasMessageContaining("what that captured");
  }
}
