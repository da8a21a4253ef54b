package dev.furrow.logic;

import static dev.furrow.Systems.once;
import static dev.furrow.logic.Fixtures.NOTHING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.furrow.Commands;
import dev.furrow.Edit;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.Group;
import dev.furrow.SystemException;
import dev.furrow.logic.Fixtures.Drift;
import dev.furrow.logic.Fixtures.First;
import dev.furrow.logic.Fixtures.Health;
import dev.furrow.logic.Fixtures.Hit;
import dev.furrow.logic.Fixtures.Marker;
import dev.furrow.logic.Fixtures.Position;
import dev.furrow.logic.Fixtures.Second;
import dev.furrow.logic.Fixtures.Team;
import dev.furrow.logic.Fixtures.Third;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class LifecycleTest extends InWorld {
  static final class Late extends First {
    Late(Consumer<Actor> onRun) {
      super(onRun);
    }

    @Override
    protected Group group() {
      return Group.LATE_UPDATE;
    }
  }

  @Test
  void logicsStartOnceRunInTheOrderAddedAndEndLastFirst() {
    Actor actor = spawn(traced(new Second(NOTHING), "b"), traced(new First(NOTHING), "a"));

    world.tick();
    world.tick();
    actor.destroy();
    world.close();

    assertThat(log)
        .containsExactly(
            "init b", "init a", "run b", "run a", "run b", "run a", "destroy a", "destroy b");
  }

  @Test
  void logicRunsInItsOwnGroupAmongSystems() {
    spawn(new Late(say("late")), new First(say("update")));
    world.schedule(once(() -> log.add("after")));
    world.schedule(once(() -> log.add("before")).before("logics in Update"));

    world.tick();

    assertThat(log).containsExactly("before", "update", "after", "late");
  }

  @Test
  void groupOfTheUsersOwnMustBeNamedFirst() {
    Group physics = Group.named("Physics").fixedStep(0.25);
    Builder builder =
        draft ->
            draft.add(
                new First(self -> log.add("" + self.tick().dt())) {
                  @Override
                  protected Group group() {
                    return physics;
                  }
                });
    assertThatThrownBy(() -> logics.spawn(builder))
        .hasMessageContaining("Physics")
        .hasMessageContaining("runIn()");

    logics.runIn(physics);
    logics.spawn(builder);
    world.tick(0.5);

    assertThat(log).containsExactly("0.25", "0.25");
  }

  @Test
  void addingATypeTwiceChangesNothing() {
    First kept = new First(say("kept"));
    Actor actor = spawn(kept, new First(say("in the builder")));

    assertThat(actor.add(new First(say("later")))).isFalse();
    assertThat(actor.add(kept)).isFalse();
    world.tick();

    assertThat(log).containsExactly("kept");
    assertThat(actor.logics()).containsExactly(kept);
    assertThat(actor.logic(First.class)).containsSame(kept);
    assertThat(actor.logic(Second.class)).isEmpty();
  }

  @Test
  void oneObjectCannotServeTwoEntities() {
    Drift shared = new Drift();

    assertThatThrownBy(() -> logics.spawn(2, draft -> draft.add(shared)))
        .hasMessageContaining("This Drift")
        .hasMessageContaining("Pass a new one");

    assertThat(world.count()).isZero();
    assertThat(spawn(shared).logics()).containsExactly(shared);
  }

  @Test
  void logicAddedInItsEntitysTurnWaitsAndOneRemovedDoesNotRun() {
    spawn(
        new First(self -> {
          if (self.tick().number() == 0) {
            self.removeLogic(Second.class);
            self.add(traced(new Third(NOTHING), "third"));
            self.add(traced(new Second(NOTHING), "new second"));
          }
        }),
        traced(new Second(NOTHING), "old second"));

    world.tick();
    assertThat(drained())
        .containsExactly("init old second", "destroy old second", "init third", "init new second");
    world.tick();
    assertThat(drained()).containsExactly("run third", "run new second");
  }

  @Test
  void writesAndNewComponentsAreSeenByTheNextLogic() {
    spawn(
        new First(self -> self.set(new Health(self.getOrCreate(Health.class).points() + 1))),
        new Second(self -> log.add("" + self.get(Health.class).points())));

    world.tick();
    world.tick();

    assertThat(log).containsExactly("11", "12");
  }

  @Test
  void entityDestroyedByItsOwnLogicRunsNoMoreAndEachDestroyIsCalledOnce() {
    spawn(
        traced(new First(Actor::destroy), "a"),
        traced(new Second(NOTHING), "b").destroy(say("destroy b").andThen(Actor::destroy)));

    world.tick();
    world.tick();

    assertThat(log).containsExactly("init a", "init b", "run a", "destroy b", "destroy a");
    assertThat(world.count()).isZero();
  }

  @Test
  void destroyIsCalledOnAWholeEntityHoweverItDiesAndMaySpawn() {
    List<Consumer<Entity>> ways =
        List.of(
            world::destroy,
            entity -> world.destroy(world.parent(entity)),
            _ -> world.query(Health.class).destroy(),
            entity -> world.run(once((Commands commands) -> commands.destroy(entity))),
            entity -> world.run(once((Edit edit) -> edit.destroy(entity))));
    for (Consumer<Entity> way : ways) {
      Actor actor =
          spawn(
              new First(NOTHING)
                  .destroy(self ->
                      self.spawn(loot -> loot.set(new Position(self.get(Health.class).points())))));
      actor.set(new Health(7));
      world.setParent(actor.entity(), world.spawn());
      world.tick();

      way.accept(actor.entity());

      assertThat(actor.isAlive()).isFalse();
      assertThat(world.get(world.query(Position.class).single(), Position.class))
          .isEqualTo(new Position(7));
      world.clear();
    }
  }

  @Test
  void commandsAfterADestroyThatEditsStillApplyInOrder() {
    Actor dying =
        spawn(new First(NOTHING).destroy(self -> self.spawn(draft -> draft.set(new Health(1)))));
    world.onAdd(
        Health.class,
        (_, health, commands) -> {
          log.add("health " + health.points());
          commands.spawn(new Position(health.points()));
        });
    world.onAdd(Position.class, (_, position, _) -> log.add("position " + (int) position.x()));
    world.tick();

    world.run(
        once((Commands commands) -> {
          commands.spawn(new Health(0));
          commands.destroy(dying.entity());
          commands.spawn(new Health(2));
        }));

    assertThat(log)
        .containsExactly(
            "health 0", "health 1", "position 1", "health 2", "position 0", "position 2");
  }

  @Test
  void destroyThatThrowsStopsNeitherTheOthersNorTheDeath() {
    Actor actor =
        spawn(
            traced(new First(NOTHING), "a"),
            new Second(NOTHING)
                .destroy(_ -> {
                  throw new IllegalStateException("no");
                }));
    world.tick();

    assertThatThrownBy(actor::destroy)
        .isInstanceOf(SystemException.class)
        .hasMessageContaining("Second::destroy failed on entity " + actor);

    assertThat(log).endsWith("destroy a");
    assertThat(actor.isAlive()).isFalse();
  }

  @Test
  void closingEndsEveryLogicThatStarted() {
    spawn(traced(new First(NOTHING), "started"));
    world.tick();
    spawn(traced(new First(NOTHING), "waiting"));

    world.close();

    assertThat(log).containsExactly("init started", "run started", "destroy started");
  }

  @Test
  void logicWhoseInitThrowsIsRemovedAndTheOthersGoOn() {
    Actor actor =
        spawn(
            traced(new First(NOTHING), "a")
                .init(_ -> {
                  throw new IllegalStateException("no");
                }),
            traced(new Second(NOTHING), "b"));

    assertThatThrownBy(world::tick)
        .hasMessageContaining("First::init failed on entity " + actor + " in tick 0");
    world.tick();

    assertThat(log).containsExactly("init b", "run b");
  }

  @Test
  void logicThatThrowsIsNamedWithItsEntityAndTick() {
    Actor actor = spawn(new Drift());
    actor.set(new Position(0));
    world.tick();
    actor.remove(Position.class);

    SystemException failure = catchThrowableOfType(SystemException.class, world::tick);

    assertThat(List.of(failure.system(), failure.entity(), failure.tick()))
        .containsExactly("Drift::run", actor.entity(), 1L);
    assertThat(failure.getCause()).hasMessageContaining("has no Position");
  }

  @Test
  void fieldsTagsAndSubscriptionsFollowTheirEntityWhenRowsMove() {
    Entities all =
        logics.spawn(3_000, draft -> draft.set(new Position(0)).add(new Drift()).addTag(Team.RED));
    Actor last = logics.actor(all.get(2_999));
    last.logic(Drift.class).orElseThrow().runs = 100;
    last.addTag(Team.RED);
    last.subscribe(Hit.class, (target, _) -> log.add(target.toString()));

    world.destroy(all.get(0));
    world.tick();
    last.set(new Marker());
    world.query(Position.class).set(new Health());
    world.tick();
    all.forEach(entity -> logics.actor(entity).send(new Hit(1)));

    assertThat(last.get(Position.class)).isEqualTo(new Position(101 + 102));
    assertThat(world.get(all.get(1), Position.class)).isEqualTo(new Position(1 + 2));
    assertThat(last.tagCount(Team.RED)).isEqualTo(2);
    assertThat(log).containsExactly(last.toString());
  }

  @Test
  void handleThatALogicKeepsStaysOnItsEntity() {
    final class Keeper extends Logic {
      Actor kept;

      @Override
      protected void run(Actor self) {
        kept = self;
      }
    }
    Entities all = logics.spawn(3, draft -> draft.add(new Keeper()));

    world.tick();

    assertThat(
            all.stream()
                .map(
                    entity -> logics.actor(entity).logic(Keeper.class).orElseThrow().kept.entity()))
        .containsExactlyElementsOf(all);
  }

  @Test
  void disabledEntityAndNewbornWait() {
    Actor disabled = spawn(new First(say("disabled")));
    spawn(new First(self -> self.spawn(draft -> draft.add(new Second(say("newborn"))))));
    world.disable(disabled.entity());

    world.tick();
    assertThat(drained()).isEmpty();
    world.tick();
    assertThat(drained()).containsExactly("newborn");
  }

  @Test
  void entityWithLogicObjectsCannotBeCopied() {
    Actor actor = spawn(new Drift());

    assertThatThrownBy(() -> world.copy(actor.entity())).hasMessageContaining("Builder");

    actor.removeLogic(Drift.class);
    actor.addTag(Team.RED);
    assertThat(logics.actor(world.copy(actor.entity())).hasTag(Team.RED)).isTrue();
  }

  @Test
  void checksumCoversLogicsFields() {
    Drift drift = new Drift();
    spawn(drift);
    long before = world.checksum();

    drift.runs++;
    assertThat(world.checksum()).isNotEqualTo(before);
    drift.runs--;
    assertThat(world.checksum()).isEqualTo(before);
  }

  @Test
  void destroysThatSetEachOtherOffForEverAreStopped() {
    Builder[] phoenix = new Builder[1];
    final class Reborn extends Logic {
      @Override
      protected void destroy(Actor self) {
        log.add("ended");
        if (phoenix[0] != null) {
          self.spawn(phoenix[0]).destroy();
        }
      }
    }
    phoenix[0] = draft -> draft.add(new Reborn());

    assertThatThrownBy(logics.spawn(phoenix[0])::destroy)
        .hasMessageContaining("keep setting each other off");

    assertThat(world.count()).isEqualTo(1);
    phoenix[0] = null;
    world.clear();
    assertThat(log).hasSize(65);
  }

  @Test
  void partsThatEachDestroyTheirDyingParentAllEnd() {
    Entity parent = world.spawn();
    logics
        .spawn(
            300,
            draft ->
                draft.add(
                    new First(NOTHING)
                        .destroy(say("ended").andThen(self -> self.other(parent).destroy()))))
        .forEach(part -> world.setParent(part, parent));
    world.tick();

    world.destroy(parent);

    assertThat(log).hasSize(300);
    assertThat(world.count()).isZero();
  }
}
