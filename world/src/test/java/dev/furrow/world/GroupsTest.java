package dev.furrow.world;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.once;
import static dev.furrow.Systems.sync;
import static dev.furrow.Systems.visit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Commands;
import dev.furrow.Entity;
import dev.furrow.EventReader;
import dev.furrow.EventWriter;
import dev.furrow.Group;
import dev.furrow.Scheduled;
import dev.furrow.SystemObject;
import dev.furrow.SystemSpec;
import dev.furrow.Tick;
import dev.furrow.World;
import dev.furrow.world.Parts.Position;
import dev.furrow.world.Parts.Rank;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class GroupsTest {
  enum Screen {
    MENU,
    GAME
  }

  record Ping(long step) {}

  private final World world = World.builder().fixedStep(1).maxCatchUp(3).build();
  private final List<String> log = new ArrayList<>();

  @AfterEach
  void close() {
    world.close();
  }

  private SystemSpec says(String name) {
    List<String> to = log;
    return once(() -> to.add(name)).named(name);
  }

  private String tick(double seconds) {
    log.clear();
    world.tick(seconds);
    return String.join(" ", log);
  }

  @Test
  void groupsRunInOrderAndStartUpOnlyOnce() {
    world.schedule(says("cleanup").in(Group.CLEANUP));
    world.schedule(says("own").in(Group.named("Own")));
    world.schedule(says("input").in(Group.named("Input").before(Group.FIXED_UPDATE)));
    world.schedule(says("sync").in(Group.named("Sync").after(Group.FIXED_UPDATE)));
    world.schedule(says("late").in(Group.LATE_UPDATE));
    world.schedule(says("update"));
    world.schedule(says("fixed").in(Group.FIXED_UPDATE));
    world.schedule(says("start").in(Group.STARTUP));
    assertThat(tick(1)).isEqualTo("start input fixed sync update own late cleanup");
    world.schedule(says("newcomer").in(Group.STARTUP));
    assertThat(tick(0)).isEqualTo("newcomer input sync update own late cleanup");
  }

  @Test
  void commandsApplyAtTheEndOfAGroupOrAtASyncPoint() {
    SystemSpec spawn = once((Commands commands) -> commands.spawn(new Rank(0)));
    SystemSpec count = once(() -> log.add("" + world.count()));
    List.of(spawn, count, sync(), count, spawn, count, count.in(Group.LATE_UPDATE))
        .forEach(world::schedule);
    assertThat(tick(1)).isEqualTo("0 1 1 2");
  }

  @Test
  void startUpCanSetTheResourcesOfLaterGroupsAndRunsAgainIfItsCommandsWereDropped() {
    world.schedule(
        once((Commands commands) -> commands.setResource(Screen.GAME)).in(Group.STARTUP));
    world.schedule(once((Tick tick) -> log.add("" + 1 / (int) tick.seconds())).in(Group.STARTUP));
    world.schedule(once((Screen screen) -> log.add(screen.name())));
    assertThatThrownBy(() -> tick(0)).hasCauseInstanceOf(ArithmeticException.class);
    assertThat(tick(1)).isEqualTo("1 GAME");
    assertThat(tick(1)).isEqualTo("GAME");
  }

  @Test
  void startUpSystemRunsOnceDespiteAFailureAndKeepsItsSyncPoint() {
    world.schedule(says("load").in(Group.STARTUP));
    world.schedule(once((Tick tick) -> log.add("" + 1 / (int) tick.seconds())).in(Group.STARTUP));
    world.schedule(
        once((Commands c) -> c.spawn(new Rank(0)))
            .in(Group.STARTUP)
            .runIf((Tick t) -> t.number() == 1));
    world.schedule(sync().in(Group.STARTUP));
    world.schedule(
        visit((Rank r) -> log.add("seen")).in(Group.STARTUP).runIf((Tick t) -> t.number() == 1));
    assertThatThrownBy(() -> tick(0)).hasCauseInstanceOf(ArithmeticException.class);
    assertThat(List.of(tick(1), tick(1), tick(1))).containsExactly("1", "seen", "");
    assertThat(world.explain()).isEqualTo("No systems are scheduled.\n");
  }

  @Test
  void resourceMayComeFromACommandThatAppliesInTime() {
    world.schedule(once((Commands commands) -> commands.setResource(Screen.GAME)));
    world.schedule(once((Screen screen) -> log.add(screen.name())).order(2));
    assertThatThrownBy(world::tick).isInstanceOf(NoSuchElementException.class);
    world.schedule(sync().order(1));
    assertThat(tick(0)).isEqualTo("GAME");
  }

  @Test
  void groupThatIsAbsentOrRemovedStillOrdersItsNeighbours() {
    Group physics = Group.named("Physics").after(Group.LATE_UPDATE);
    Group middle = Group.named("Middle").after(physics);
    world.schedule(says("last").in(Group.named("Last").after(middle)));
    world.schedule(says("physics").in(physics));
    assertThat(tick(0)).isEqualTo("physics last");
    world.group(middle).remove();
    assertThat(tick(0)).isEqualTo("physics last");
  }

  @Test
  void fixedStepsCatchUpToALimitAndLeaveAFraction() {
    world.schedule(once((Tick t) -> log.add(t.number() + ":" + t.dt())).in(Group.FIXED_UPDATE));
    world.schedule(once((Tick t) -> log.add("alpha " + t.alpha())));
    assertThat(tick(0.5)).isEqualTo("alpha 0.5");
    assertThat(tick(1.75)).isEqualTo("0:1.0 1:1.0 alpha 0.25");
    assertThat(tick(100.25)).isEqualTo("2:1.0 3:1.0 4:1.0 alpha 0.5");
    world.group(Group.FIXED_UPDATE).disable();
    assertThat(tick(5)).isEqualTo("alpha 0.5");
    world.group(Group.FIXED_UPDATE).enable();
    assertThat(tick(0.5)).isEqualTo("5:1.0 alpha 0.0");
  }

  @Test
  void byDefaultFixedStepsCoverAllTheTimeThatATickIsGiven() {
    try (World plain = World.create()) {
      Scheduled physics = plain.schedule(once(() -> {}).in(Group.FIXED_UPDATE));
      plain.tick();
      assertThat(physics.runs()).isEqualTo(60);
      plain.tick(10);
      assertThat(physics.runs()).isEqualTo(660);
    }
  }

  @Test
  void elapsedTimeAddsUpTheStepsOfEachKind() {
    world.schedule(once((Tick t) -> log.add("fixed " + t.elapsed())).in(Group.FIXED_UPDATE));
    world.schedule(once((Tick t) -> log.add("at " + t.elapsed())));
    assertThat(List.of(tick(0.25), tick(2), tick(0)))
        .containsExactly("at 0.0", "fixed 0.0 fixed 1.0 at 0.25", "at 2.25");
  }

  @Test
  void roundingLosesNoStep() {
    Scheduled slow = world.schedule(once(() -> {}).in(Group.FIXED_UPDATE));
    Scheduled quick = world.schedule(once(() -> {}).in(Group.named("Quick").fixedStep(1.0 / 30)));
    for (int tick = 1; tick <= 10_000; tick++) {
      world.tick(0.1);
      assertThat(List.of(slow.runs(), quick.runs())).containsExactly(tick / 10L, tick * 3L);
    }
  }

  @Test
  void readersSeeEachEventOnceWhetherAFixedGroupRunsNoTimesOrThree() {
    List<Long> inFixed = new ArrayList<>();
    List<Long> inUpdate = new ArrayList<>();
    world.schedule(
        once((Tick t, EventWriter<Ping> out) -> out.send(new Ping(t.number())))
            .in(Group.FIXED_UPDATE));
    world.schedule(
        once((EventReader<Ping> in) -> in.forEach(p -> inFixed.add(p.step())))
            .typed(Ping.class)
            .in(Group.FIXED_UPDATE));
    world.schedule(
        once((EventReader<Ping> in) -> in.forEach(p -> inUpdate.add(p.step()))).typed(Ping.class));
    world.send(new Ping(-1));
    List.of(0, 0, 0, 3, 0, 1).forEach(world::tick);
    assertThat(inFixed).containsExactly(-1L, 0L, 1L, 2L, 3L).isEqualTo(inUpdate);
  }

  @Test
  void theSystemThatAsksIsTheOneThatMoves() {
    SystemSpec b = says("b");
    List.of(
            says("a").after("d"),
            b,
            says("c"),
            says("d"),
            says("e").before(b),
            says("f").order(-1),
            says("g").order(5).before("c"))
        .forEach(world::schedule);
    assertThat(tick(0)).isEqualTo("f e b g c d a");
    assertThat(world.systems())
        .extracting(Scheduled::name)
        .containsExactly("f", "e", "b", "g", "c", "d", "a");
  }

  @Test
  void cycleIsRefusedByNameAndChangesNothing() {
    world.schedule(says("aim").after("fire"));
    world.schedule(says("load").after("aim"));
    assertThatThrownBy(() -> world.schedule(says("fire").after("load")))
        .hasMessageContaining("cycle: aim after fire after load after aim");
    assertThatThrownBy(world::tick)
        .hasMessageContaining("aim asks to run before or after fire, but no other system");
    Scheduled fire = world.schedule(says("fire"));
    assertThat(tick(0)).isEqualTo("fire aim load");
    fire.remove();
    assertThat(tick(0)).isEqualTo("aim load");
    assertThatThrownBy(
            () -> world.group(Group.named("Odd").after(Group.CLEANUP).before(Group.LATE_UPDATE)))
        .hasMessageContainingAll("Groups ask to run in a cycle", "Odd after Cleanup");
    world.schedule(says("late").in(Group.LATE_UPDATE).before("aim"));
    assertThatThrownBy(world::tick)
        .hasMessageContaining("late is in LateUpdate, so it cannot run before aim");
  }

  @Test
  void conditionsAndPeriodsDecideEachTurn() {
    world.setResource(Screen.MENU);
    world.schedule(says("third").every(3));
    world.schedule(says("game").runIf((Screen screen) -> screen == Screen.GAME));
    world.schedule(says("after").runIf(() -> log.contains("game")));
    world.schedule(says("odd").in(Group.named("Odd").runIf((Tick t) -> t.number() % 2 == 1)));
    assertThat(List.of(tick(0), tick(0), tick(0))).containsExactly("third", "odd", "");
    world.setResource(Screen.GAME);
    assertThat(tick(0)).isEqualTo("third game after odd");
  }

  @Test
  void conditionOfAParallelSystemSeesEarlierSystemsAndGuardsItsResources() {
    Entity entity = world.spawn(new Rank(0), new Position(0, 0));
    world.schedule(each((Rank r) -> new Rank(r.value() + 1)));
    world.schedule(
        each((Position p) -> new Position(p.x() + 1, 0))
            .runIf(() -> world.get(entity, Rank.class).value() == 2));
    world.schedule(
        visit((Rank r, Screen missing) -> {}).runIf(() -> world.hasResource(Screen.class)));
    world.schedule(
        each((Position p) -> new Position(p.x(), 1))
            .runIf((Tick t) -> 1 / (2 - t.number()) > 5)
            .named("divides"));
    world.tick();
    world.tick();
    assertThat(world.get(entity, Position.class)).isEqualTo(new Position(1, 0));
    assertThatThrownBy(world::tick).hasMessageContaining("System divides failed in tick 2");
  }

  @Test
  void systemsAndGroupsChangeBetweenTicksOnly() {
    Group own = Group.named("Own");
    Scheduled a = world.schedule(says("a"));
    Scheduled b = world.schedule(says("b").in(own));
    a.disable();
    assertThat(tick(0)).isEqualTo("b");
    a.enable();
    world.group(own).remove();
    assertThat(tick(0)).isEqualTo("a");
    assertThat(b.isEnabled()).isFalse();
    assertThatThrownBy(b::enable).hasMessageContaining("has been removed");
    assertThatThrownBy(() -> world.run(once(a::disable))).hasMessageContaining("between ticks");
    assertThatThrownBy(() -> world.group(Group.named("Update")))
        .hasMessageContaining("different group named Update");
  }

  private final class Device implements SystemObject {
    private final String name;

    Device(String name) {
      this.name = name;
    }

    @Override
    public void init(World world) {
      log.add("+" + name + world.spawn().bits() % 4);
    }

    @Override
    public SystemSpec system() {
      return name.equals("bad") ? says(name).requireVector() : says(name);
    }

    @Override
    public void destroy(World world) {
      log.add("-" + name + world.count());
      if (name.startsWith("x")) {
        throw new IllegalStateException(name);
      }
    }
  }

  @Test
  void objectsAreDestroyedOnceInReverseWhicheverThrows() {
    world.schedule(new Device("x"));
    Scheduled removed = world.schedule(new Device("b"));
    world.schedule(new Device("xx"));
    assertThatThrownBy(() -> world.schedule(new Device("bad")))
        .hasMessageContaining("requireVector");
    removed.remove();
    removed.remove();
    assertThatThrownBy(world::close)
        .hasMessage("xx")
        .hasSuppressedException(new IllegalStateException("x"));
    assertThat(log).containsExactly("+x0", "+b1", "+xx2", "+bad3", "-bad4", "-b4", "-xx4", "-x4");
    assertThatThrownBy(world::count).hasMessageContaining("closed");
  }
}
