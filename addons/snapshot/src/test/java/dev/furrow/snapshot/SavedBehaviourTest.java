package dev.furrow.snapshot;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.once;
import static dev.furrow.Systems.visit;
import static dev.furrow.snapshot.Saves.bytes;
import static dev.furrow.snapshot.Saves.load;
import static dev.furrow.snapshot.Saves.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.Commands;
import dev.furrow.Component;
import dev.furrow.Edit;
import dev.furrow.Entity;
import dev.furrow.EventReader;
import dev.furrow.Group;
import dev.furrow.Removed;
import dev.furrow.SystemSpec;
import dev.furrow.Transient;
import dev.furrow.World;
import dev.furrow.logic.Actor;
import dev.furrow.logic.Logic;
import dev.furrow.logic.Logics;
import dev.furrow.logic.Subscriber;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Logics, subscriptions and readers go on from a file. */
class SavedBehaviourTest {
  enum Mark {
    HOT,
    COLD,
    WET
  }

  enum Sign {
    COLD,
    WARM
  }

  record Count(int value) implements Component {}

  record Knock(int force) {}

  static final class Door extends Logic {
    int byLambda;
    int byReference;

    @Override
    protected void init(Actor self) {
      int gain = 10;
      self.subscribe(Knock.class, (_, knock) -> byLambda += gain * knock.force());
      self.subscribe(Knock.class, this::hear);
    }

    void hear(Actor self, Knock knock) {
      byReference += knock.force();
    }

    boolean goDeaf(Actor self) {
      return self.unsubscribe(Knock.class, this::hear);
    }
  }

  static final class Bell extends Logic {
    int rings;

    @Override
    protected void init(Actor self) {
      self.subscribe(Knock.class, this::hear);
    }

    void hear(Actor self, Knock knock) {
      rings++;
    }
  }

  static final class Chime extends Logic {
    long strokes;

    @Override
    protected void init(Actor self) {
      self.subscribe(Knock.class, this::hear);
    }

    void hear(Actor self, Knock knock) {
      strokes += 100;
    }
  }

  @Transient
  static final class Speaker extends Logic {
    int sounds;

    @Override
    protected void init(Actor self) {
      self.subscribe(Knock.class, (Subscriber<Knock>) (_, _) -> sounds++);
    }
  }

  private static final Logic COUNTING =
      Logic.of(each((Count count) -> new Count(count.value() + 1)).named("counting"));
  private static final Class<?>[] TYPES = {
    Mark.class, Count.class, Knock.class, Door.class, Bell.class, Speaker.class
  };

  private final World source = Saves.world(TYPES);
  private final World target = Saves.world(TYPES);
  private final Entity entity = source.spawn(new Count(0));
  private final Actor saved = Logics.of(source).actor(entity);
  private final Logics logics = Logics.of(target);

  @AfterEach
  void close() {
    source.close();
    target.close();
  }

  @Test
  void subscriptionsReachTheLoadedLogic() {
    saved.add(new Door());
    saved.send(new Knock(1));

    Actor actor = loaded(Migration.none());
    Door door = actor.logic(Door.class).orElseThrow();
    actor.send(new Knock(2));
    assertThat(door.goDeaf(actor)).isTrue();
    actor.send(new Knock(4));

    assertThat(List.of(door.byLambda, door.byReference)).containsExactly(70, 3);
  }

  @Test
  void subscriptionsComeBackWithTheirEntityInARestore() {
    Door door = new Door();
    saved.add(door);
    source.tick();
    try (Snapshot snapshot = Snapshot.of(source)) {
      saved.destroy();
      snapshot.restore(source);
    }

    saved.send(new Knock(1));

    assertThat(List.of(door.byLambda, door.byReference)).containsExactly(10, 1);
  }

  @Test
  void functionLogicMustHaveBeenMet() {
    saved.add(COUNTING);
    source.tick();
    refusal(target, bytes(source), Migration.none()).contains("counting", "has not met");

    logics.actor(target.spawn(new Count(9))).add(COUNTING);
    Actor actor = loaded(Migration.none());
    target.tick();

    assertThat(actor.get(Count.class)).isEqualTo(new Count(2));
  }

  @Test
  void addOnMustHaveBeenStarted() {
    try (World bare = Saves.world(TYPES)) {
      refusal(bare, bytes(source), Migration.none()).contains("Logics.of(world)");
    }
  }

  @Test
  void renamedLogicKeepsItsFieldsAndSubscriptions() {
    saved.add(new Bell());
    saved.send(new Knock(1));

    Actor actor =
        loaded(
            Migration.none()
                .renameType(Bell.class.getName(), Chime.class)
                .renameField(Chime.class, "rings", "strokes"));
    actor.send(new Knock(1));

    assertThat(actor.logic(Chime.class).orElseThrow().strokes).isEqualTo(101);
  }

  @Test
  void droppedAndTransientLogicsTakeTheirSubscriptionsAlong() {
    List.of(new Door(), new Speaker(), new Bell()).forEach(saved::add);
    saved.send(new Knock(1));

    Actor actor = loaded(Migration.none().dropType(Door.class.getName()));
    actor.send(new Knock(1));
    target.tick();

    assertThat(actor.logics())
        .singleElement()
        .isInstanceOfSatisfying(Bell.class, bell -> assertThat(bell.rings).isEqualTo(2));
  }

  @Test
  void droppedEventTakesItsLettersAndSubscriptionsAlong() {
    saved.add(new Bell());
    saved.send(new Knock(1));

    Actor actor = loaded(Migration.none().dropType(Knock.class.getName()));
    actor.send(new Knock(1));

    assertThat(actor.logic(Bell.class).orElseThrow().rings).isEqualTo(1);
  }

  @Test
  void twoLogicsOfAnEntityCannotBecomeOne() {
    List.of(new Door(), new Bell()).forEach(saved::add);

    refusal(target, bytes(source), Migration.none().renameType(Door.class.getName(), Bell.class))
        .contains("would become");
  }

  @Test
  void tagsMatchByNameAndCanBeRenamedOrDropped() {
    List.of(Mark.HOT, Mark.HOT, Mark.COLD, Mark.WET).forEach(saved::addTag);
    Migration moved =
        Migration.none()
            .renameType(Mark.class.getName(), Sign.class)
            .renameConstant("HOT", Sign.WARM);
    refusal(target, bytes(source), moved).contains("Sign.WET");

    Actor actor = loaded(moved.dropType(Mark.class.getName() + ".WET"));
    assertThat(actor.tags()).containsExactlyInAnyOrder(Sign.WARM, Sign.COLD);
    assertThat(actor.tagCount(Sign.WARM)).isEqualTo(2);

    assertThat(loaded(Migration.none().dropType(Mark.class.getName())).tags()).isEmpty();
  }

  @Test
  void readersGivenToRunKeepTheirPlaces() {
    List<Object> seen = new ArrayList<>();
    List<SystemSpec> readers =
        List.of(
            once((EventReader<Knock> knocks, Edit edit) -> knocks.forEach(seen::add))
                .typed(Knock.class)
                .named("knocks"),
            once((Removed<Count> gone, Edit edit) -> gone.forEach(seen::add))
                .typed(Count.class)
                .named("gone"),
            visit((Count count, Edit edit) -> seen.add(count))
                .changed(Count.class)
                .named("changes"));
    Entity doomed = source.spawn(new Count(1));
    source.send(new Knock(1));
    readers.forEach(source::run);
    source.send(new Knock(2));
    source.destroy(doomed);
    source.spawn(new Count(3));
    seen.clear();

    load(target, bytes(source));
    target.tick();
    readers.forEach(target::run);

    assertThat(seen).containsExactly(new Knock(2), doomed, new Count(3));
  }

  @Test
  void startUpSystemRunsOnlyIfItHadYetTo() {
    for (World world : List.of(source, target)) {
      world.schedule(
          once((Commands commands) -> commands.spawn(new Count(1)))
              .named("first")
              .in(Group.STARTUP));
    }
    byte[] early = bytes(source);
    source.tick();

    for (byte[] file : List.of(bytes(source), early, bytes(source))) {
      load(target, file);
      target.tick();
      assertThat(target.count()).isEqualTo(2);
    }
  }

  private Actor loaded(Migration migration) {
    load(target, bytes(source), migration);
    return logics.actor(entity);
  }
}
