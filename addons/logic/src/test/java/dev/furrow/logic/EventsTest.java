package dev.furrow.logic;

import static dev.furrow.Systems.visit;
import static dev.furrow.logic.Fixtures.NOTHING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Commands;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.Group;
import dev.furrow.SystemException;
import dev.furrow.logic.Fixtures.First;
import dev.furrow.logic.Fixtures.Health;
import dev.furrow.logic.Fixtures.Hit;
import dev.furrow.logic.Fixtures.Marker;
import dev.furrow.logic.Fixtures.Ping;
import dev.furrow.logic.Fixtures.Second;
import dev.furrow.logic.Fixtures.Team;
import dev.furrow.logic.Fixtures.Third;
import java.io.IOException;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class EventsTest extends InWorld {
  final class Armour extends Logic {
    @Override
    protected void init(Actor self) {
      self.subscribe(Hit.class, this::onHit);
    }

    void onHit(Actor self, Hit hit) {
      log.add("hit " + hit.damage());
      if (hit.damage() == 0) {
        log.add("left " + self.unsubscribe(Hit.class, this::onHit));
      }
    }
  }

  /** Keeps to its own entity. */
  static final class Bleed extends Logic {
    @Override
    protected void run(Actor self) {
      for (Hit hit : self.poll(Hit.class)) {
        self.set(new Health(self.get(Health.class).points() - hit.damage()));
      }
    }
  }

  static final class Fixed extends First {
    Fixed(Consumer<Actor> onRun) {
      super(onRun);
    }

    @Override
    protected Group group() {
      return Group.FIXED_UPDATE;
    }
  }

  private Consumer<Actor> polling(String name) {
    return self -> self.poll(Hit.class).forEach(hit -> log.add(name + " " + hit.damage()));
  }

  @Test
  void methodReferenceUnsubscribesAlthoughItIsANewObject() {
    Actor actor = spawn(new Armour());
    Actor other = spawn(new Armour());

    actor.send(new Hit(1));
    actor.send(new Hit(0));
    actor.send(new Hit(2));
    other.send(new Hit(3));

    assertThat(log).containsExactly("hit 1", "hit 0", "left true", "hit 3");
  }

  @Test
  void subscribersAreCalledInOrderAndChangesDuringDeliveryAreSafe() {
    Actor actor = spawn();
    Subscriber<Record> dropped = (_, _) -> log.add("dropped");
    actor.subscribe(
        Hit.class,
        (self, _) -> {
          log.add("first");
          self.unsubscribe(Record.class, dropped);
          self.subscribe(Hit.class, (_, _) -> log.add("added"));
        });
    logics.subscribe(Hit.class, (_, _) -> log.add("of all"));
    actor.subscribe(Record.class, dropped);
    actor.subscribe(Record.class, (_, _) -> log.add("last"));

    actor.send(new Hit(1));
    assertThat(drained()).containsExactly("first", "of all", "last");
    actor.send(new Hit(1));
    assertThat(drained()).containsExactly("first", "of all", "last", "added");
  }

  @Test
  void subscriptionsEndWithTheirLogicAlsoOnAnotherEntity() {
    Actor boss = spawn(new Armour());
    Entities watchers =
        logics.spawn(
            100,
            draft ->
                draft.add(
                    new First(NOTHING)
                        .init(self ->
                            self.other(boss.entity())
                                .subscribe(Hit.class, (_, _) -> log.add("seen by " + self)))));
    world.tick();

    boss.removeLogic(Armour.class);
    for (int i = 1; i < watchers.size(); i++) {
      Actor watcher = logics.actor(watchers.get(i));
      assertThat(i % 2 == 0 ? watcher.destroy() : watcher.removeLogic(First.class)).isTrue();
    }
    boss.send(new Hit(1));

    assertThat(log).containsExactly("seen by " + watchers.get(0));
  }

  @Test
  void subscriptionBelongsToTheLogicThatItCapturedWhoeverMakesIt() {
    Actor target = spawn();
    Armour armour = new Armour();
    Actor listener = spawn(armour);
    spawn(
        new First(self -> {
          target.subscribe(Hit.class, armour::onHit);
          self.destroy();
        }));
    world.tick();

    target.send(new Hit(1));
    listener.destroy();
    target.send(new Hit(2));

    assertThat(log).containsExactly("hit 1");
  }

  @Test
  void observersSubscriptionDoesNotEndWithTheLogicThatSetItOff() {
    world.onAdd(
        Marker.class,
        (entity, _, commands) ->
            Logics.change(
                commands, entity, actor -> actor.subscribe(Hit.class, (_, _) -> log.add("hit"))));
    spawn(
        new First(self -> {
          self.spawn(draft -> draft.set(new Marker()));
          self.destroy();
        }));
    world.tick();

    logics.actor(world.query(Marker.class).single()).send(new Hit(1));

    assertThat(log).containsExactly("hit");
  }

  @Test
  void eventsFromInitsStartNothingEarlyAndAreNotMissed() {
    Entities all =
        logics.spawn(
            1_000,
            draft ->
                draft
                    .add(
                        new First(NOTHING)
                            .init(self -> {
                              self.other(new Entity(self.entity().bits() + 1)).send(new Hit(1));
                              self.addTag(Team.RED);
                              self.set(new Health(5));
                            }))
                    .add(new Second(NOTHING).init(self -> self.get(Health.class)))
                    .add(new Armour()));

    world.tick();

    assertThat(log).hasSize(all.size() - 1).containsOnly("hit 1");
  }

  @Test
  void laterLogicsPollAnEventAndThenItIsGone() {
    Actor actor =
        spawn(
            new First(polling("earlier")),
            new Second(self -> {
              if (self.tick().number() == 0) {
                self.send(new Hit(1));
              }
            }),
            new Third(polling("later")));

    world.tick();
    assertThat(actor.poll(Hit.class)).isEmpty();
    world.tick();

    assertThat(log).containsExactly("later 1");
  }

  @Test
  void eventIsPolledOnceWhetherItsEntityHasHadItsTurnOrNot() {
    Actor[] all = new Actor[3];
    all[0] = spawn(new First(polling("before")));
    all[1] =
        spawn(
            new First(self -> {
              all[0].send(new Hit((int) self.tick().number()));
              all[2].send(new Hit((int) self.tick().number()));
            }));
    all[2] = spawn(new First(polling("after")));

    world.tick();
    assertThat(drained()).containsExactly("after 0");
    world.tick();
    assertThat(drained()).containsExactly("before 0", "after 1");
  }

  @Test
  void fixedStepLogicPollsAnEventOnceWhetherATickHasNoStepOrThree() {
    Actor actor = spawn(new Fixed(polling("fixed")), new First(polling("update")));
    actor.send(new Hit(1));

    world.tick(0.001);
    world.tick(0.001);
    world.tick(0.05);
    world.tick(0.05);

    assertThat(log).containsExactly("update 1", "fixed 1");
  }

  @Test
  void systemsAndOtherThreadsSendThroughCommandsAndParallelLogicsPoll() throws Exception {
    Entities all = logics.spawn(5_000, draft -> draft.set(new Health(100)).add(new Bleed()));
    world.schedule(
        visit((Entity entity, Commands commands) -> Logics.send(commands, entity, new Hit(1)))
            .requireParallel());
    Thread other =
        Thread.ofPlatform().start(() -> Logics.send(world.inbox(), all.get(7), new Hit(20)));
    other.join();

    world.tick();
    world.tick();
    world.tick();

    assertThat(world.explain()).contains("[Bleed] runs in parallel");
    assertThat(world.get(all.get(7), Health.class)).isEqualTo(new Health(78));
    assertThat(all.stream().filter(entity -> world.get(entity, Health.class).points() == 98))
        .hasSize(4_999);
  }

  @Test
  void serialSystemSendsAtOnceOrWhenTheLogicHasStarted() {
    spawn(new Armour());
    world.tick();
    spawn(new Armour());

    world.run(visit((Entity entity) -> log.add("sent " + logics.actor(entity).send(new Hit(4)))));

    assertThat(drained()).containsExactly("hit 4", "sent true", "sent true");
    world.tick();
    assertThat(drained()).containsExactly("hit 4");
  }

  @Test
  void eventsThatAnswerEachOtherForEverAreStoppedByName() {
    Actor actor = spawn();
    actor.subscribe(Hit.class, (self, _) -> self.send(new Ping(0)));
    actor.subscribe(Ping.class, (self, _) -> self.send(new Hit(0)));

    assertThatThrownBy(() -> actor.send(new Hit(0)))
        .isInstanceOf(SystemException.class)
        .hasMessageContaining("keep answering each other")
        .hasMessageContaining("Hit, Ping");

    world.tick();
    assertThat(spawn().send(new Hit(0))).isTrue();
  }

  @Test
  void subscriberThatThrowsIsNamedWithItsLogic() {
    Actor actor =
        spawn(
            new Second(NOTHING)
                .init(self ->
                    self.subscribe(
                        Hit.class,
                        (_, _) -> {
                          throw new IOException("no");
                        })));

    assertThatThrownBy(() -> actor.send(new Hit(0)))
        .hasMessageContaining("Second's lambda at EventsTest.java")
        .hasMessageContaining("on entity " + actor)
        .hasCauseInstanceOf(IOException.class);
  }

  @Test
  void fatalEventReachesOnlyTheSubscribersOfAllEntities() {
    Actor actor = spawn();
    actor.subscribe(Hit.class, (self, _) -> self.destroy());
    actor.subscribe(Hit.class, (_, _) -> log.add("too late"));
    logics.subscribe(Hit.class, (self, _) -> log.add("alive " + self.isAlive()));

    assertThat(actor.send(new Hit(0))).isTrue();
    assertThat(actor.send(new Hit(0))).isFalse();

    assertThat(log).containsExactly("alive false");
  }
}
