package dev.furrow.app;

import static dev.furrow.Systems.once;
import static dev.furrow.app.Props.manual;
import static dev.furrow.app.Props.started;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.furrow.Edit;
import dev.furrow.Entity;
import dev.furrow.Group;
import dev.furrow.LimitException;
import dev.furrow.Name;
import dev.furrow.Prefab;
import dev.furrow.Runner;
import dev.furrow.SystemException;
import dev.furrow.World;
import dev.furrow.app.Creation.Reason;
import dev.furrow.app.Props.Aim;
import dev.furrow.app.Props.Lamp;
import dev.furrow.app.Props.Pins;
import dev.furrow.app.Props.Service;
import dev.furrow.app.Props.Size;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AuthoringTest {
  private final List<String> log = new ArrayList<>();
  private final App app = manual().build();
  private final Authoring authoring = app.authoring();

  /** Logs its calls, and throws in one of them. */
  final class Logging implements Converter {
    final String name;
    String failIn = "";
    boolean enabled = true;

    Logging(String name) {
      this.name = name;
    }

    @Override
    public void apply(Description entity) throws IOException {
      note("apply");
      entity.set(new Name(name));
    }

    @Override
    public void link(Entity entity, Edit edit) throws IOException {
      note("link");
    }

    @Override
    public void destroy(Entity entity, Edit edit) {
      log.add("destroy " + name);
    }

    @Override
    public boolean isEnabled() {
      return enabled;
    }

    void note(String call) throws IOException {
      if (failIn.equals(call)) {
        throw new IOException("injected");
      }
      log.add(call + " " + name);
    }
  }

  @AfterEach
  void stop() {
    app.close();
  }

  @Property(tries = 20, seed = "7")
  void batchHasOneOrderHoweverItsIntentsArrive(@ForAll long seed) {
    List<Provider> inOrder =
        List.of(
            Provider.of("a"),
            Provider.of("a", 0),
            Provider.of("a", 0).index(1),
            Provider.of("a", 0, 5),
            Provider.of("a", 2),
            Provider.of("a", 10),
            Provider.of("b"));
    List<Provider> shuffled = new ArrayList<>(inOrder);
    Collections.shuffle(shuffled, new Random(seed));
    try (App own = manual().build()) {
      shuffled.parallelStream().forEach(own.authoring()::add);
      own.start();

      assertThat(inOrder)
          .map(provider -> (int) provider.entity().bits())
          .containsExactly(0, 1, 2, 3, 4, 5, 6);
    }
  }

  @Test
  void wavesComeFirstAndThenLinksAndThenCallbacks() {
    Provider target = logged("b");
    Provider aimer =
        logged("a").after(target).convert(entity -> entity.set(new Aim(target.entity())));
    target.parent(aimer).from(Prefab.of("Big", new Size(9), new Lamp(1))).set(new Size(3));
    authoring.addAll(List.of(aimer, target));

    app.start();

    assertThat(log)
        .containsExactly(
            "apply b", "apply a", "link a", "link b", "created a of 2", "created b of 2");
    assertThat(app.world().get(aimer.entity(), Aim.class).target()).isEqualTo(target.entity());
    assertThat(app.world().parent(target.entity())).isEqualTo(aimer.entity());
    assertThat(app.world().get(target.entity(), Size.class)).isEqualTo(new Size(3));
    assertThat(app.world().has(target.entity(), Lamp.class)).isTrue();
  }

  @Test
  void providerWaitsForOneThatComesLater() {
    Provider needed = Provider.of("needed");
    Provider middle = Provider.of("middle").after(needed);
    Provider child = Provider.of("child").parent(middle);
    authoring.addAll(List.of(child, middle, Provider.of("free")));
    app.start();
    assertThat(authoring.pending()).containsExactly(child, middle);

    assertThat(authoring.create(needed)).isEqualTo(new Creation.Created(needed.entity()));
    app.world().tick();

    assertThat(app.world().count()).isEqualTo(4);
  }

  @Test
  void cycleIsNamed() {
    app.start();
    Provider a = Provider.of("a");
    Provider b = Provider.of("b", 1, 2).after(a);
    authoring.addAll(List.of(a.after(b), b));

    assertThatThrownBy(authoring::drain).hasMessageContaining("a after b/1/2 after a");
    assertThat(authoring.pending()).isEmpty();
  }

  @Test
  void intentsAreDrainedBeforeEachGroupEvenADisabledOne() {
    app.start();
    World world = app.world();
    Runnable step =
        () -> {
          log.add("sees " + world.count());
          authoring.add(
              Provider.of("p").onCreated((_, _) -> authoring.add(Provider.of("follower"))));
        };
    world.schedule(once(step::run));
    world.schedule(once(step::run).in(Group.CLEANUP));
    world.group(Group.LATE_UPDATE).disable();

    world.tick(0);

    assertThat(log).containsExactly("sees 0", "sees 2");
    assertThat(world.count()).isEqualTo(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"apply", "link", "created"})
  void failureAtAnyPositionRollsBackTheWholeBatch(String call) {
    app.start();
    World world = app.world();
    Entity old = world.spawn(new Size(0));
    Prefab family = Prefab.of("Family", new Size(1)).child(Prefab.of("Child", new Lamp(1)));
    for (int position = 0; position < 6; position++) {
      List<Provider> batch = new ArrayList<>();
      for (int i = 0; i < 6; i++) {
        Logging converter = new Logging("n" + i);
        converter.failIn = i == position ? call : "";
        Provider provider = Provider.of("batch", i).from(family).convert(converter);
        provider.onCreated((entity, edit) -> {
          edit.link(edit.spawn(new Lamp(2)), new Pins(), entity);
          edit.link(old, new Pins(), entity);
          edit.setParent(old, entity);
          assertThat(converter.failIn).isEmpty();
        });
        batch.add(i % 2 == 0 ? provider : provider.after(batch.getLast()));
      }
      authoring.addAll(batch);
      log.clear();

      SystemException failure = catchThrowableOfType(SystemException.class, world::tick);

      assertThat(((AuthoringException) failure.getCause()).provider())
          .contains(batch.get(position));
      assertThat(world.count()).isOne();
      assertThat(world.parent(old)).isEqualTo(Entity.NONE);
      assertThat(world.has(old, Pins.class)).isFalse();
      assertThat(batch).allMatch(provider -> provider.entity().equals(Entity.NONE));
      assertThat(named("destroy")).containsExactlyInAnyOrderElementsOf(named("apply"));
      world.tick();
    }
  }

  @Test
  void batchThatPassesTheMemoryLimitLeavesNothing() {
    try (App small = started(manual().world(World.builder().memoryLimit(1 << 17)))) {
      IntStream.range(0, 50_000)
          .forEach(i -> small.authoring().add(Provider.of("p", i).set(new Size(i))));

      assertThatThrownBy(small.authoring()::drain).hasCauseInstanceOf(LimitException.class);
      assertThat(small.world().count()).isZero();
      assertThat(small.authoring().create(Provider.of("fits").set(new Size(1))))
          .isInstanceOf(Creation.Created.class);
    }
  }

  @Test
  void immediatePathGivesItsReasons() throws Exception {
    Provider provider = Provider.of("p");
    assertThat(reason(provider)).isEqualTo(Reason.NOT_RUNNING);
    app.start();
    assertThat(reason(Provider.of("q").after(provider))).isEqualTo(Reason.WAITING);
    assertThat(reason(Provider.of("q").set(new Size(1), new Size(2)))).isEqualTo(Reason.FAILED);
    app.world().run(once(() -> assertThat(reason(provider)).isEqualTo(Reason.BUSY)));
    app.world()
        .run(
            once((Edit _) ->
                assertThat(CompletableFuture.supplyAsync(() -> reason(provider)).get())
                    .isEqualTo(Reason.BUSY)));
    assertThat(app.world().count()).isZero();

    authoring.add(provider);
    app.world()
        .run(
            once((Edit _) ->
                assertThat(authoring.create(provider)).isInstanceOf(Creation.Created.class)));
    app.world().tick();

    assertThat(reason(provider)).isEqualTo(Reason.TAKEN);
    assertThat(app.world().count()).isOne();
  }

  @Test
  void disabledConverterIsSkippedAndAnAppliedOneIsDestroyedOnceHoweverItsEntityDies() {
    Logging off = new Logging("off");
    off.enabled = false;
    Provider provider =
        Provider.of("p").convert(new Logging("a")).convert(off).convert(new Logging("b"));
    authoring.add(provider);
    app.start();
    off.enabled = true;

    app.world().destroy(provider.entity());
    assertThat(provider.entity()).isEqualTo(Entity.NONE);
    app.stop();

    assertThat(log)
        .containsExactly("apply a", "apply b", "link a", "link b", "destroy b", "destroy a");
  }

  @Test
  void removingAndAddingAgainMakesANewEntity() {
    Provider provider = Provider.of("p");
    authoring.add(provider);
    app.start();
    Entity before = provider.entity();
    app.world().link(app.world().spawn(), new Pins(), before);

    assertThat(authoring.remove(provider)).isTrue();
    authoring.add(provider);
    authoring.add(provider);
    authoring.drain();

    assertThat(app.world().isAlive(before)).isFalse();
    assertThat(app.world().isAlive(provider.entity())).isTrue();
    assertThat(app.world().count()).isEqualTo(2);
    assertThatThrownBy(() -> provider.set(new Size(1))).hasMessageContaining("has been added");
    assertThatThrownBy(() -> manual().build().authoring().add(provider))
        .hasMessageContaining("another world");
  }

  @Test
  void onlyPersistentIntentsSurviveARestart() {
    Provider kept = Provider.of("kept").persistent();
    Provider plain = Provider.of("plain");
    authoring.addAll(List.of(kept, plain));
    app.start();
    authoring.add(Provider.of("undrained"));

    app.start();
    assertThat(app.world().count()).isOne();
    assertThat(app.world().isAlive(kept.entity())).isTrue();
    assertThat(plain.entity()).isEqualTo(Entity.NONE);

    app.stop();
    assertThat(authoring.remove(kept)).isTrue();
    app.start();
    assertThat(app.world().count()).isZero();
  }

  @Test
  void subsystemIsHandedEntriesOfItsTypeAndToldWhenTheyGo() {
    Prefab post = Prefab.of("Post", new Size(1)).child(Prefab.of("Bulb", new Lamp(2)));
    Provider early = Provider.of("early").from(post);
    authoring.add(early);
    app.start();
    app.world().spawn(new Lamp(9));
    Service lights = new Service("lights", new ArrayList<>());
    lights.collect(
        Lamp.class,
        (_, lamp) -> log.add("+" + lamp.power()),
        (_, lamp) -> log.add("-" + lamp.power()));
    lights.collect(
        Logging.class,
        (_, found) -> log.add("+" + found.name),
        (_, found) -> log.add("-" + found.name));
    app.root().addChild(lights);

    authoring.create(Provider.of("late").set(new Lamp(3)).convert(new Logging("c")));
    authoring.create(
        Provider.of("failing")
            .set(new Lamp(4))
            .onCreated((_, edit) -> edit.get(Entity.NONE, Size.class)));
    authoring.remove(early);
    authoring.drain();
    app.stop();

    assertThat(log)
        .containsExactly(
            "+2.0",
            "apply c",
            "link c",
            "+3.0",
            "+c",
            "+4.0",
            "-4.0",
            "-2.0",
            "-c",
            "-3.0",
            "destroy c");
  }

  @Test
  void intentsFromOtherThreadsAreNeitherLostNorDoubled() throws InterruptedException {
    try (App running = started(App.builder().runner(world -> Runner.of(world, 1).unpaced()))) {
      CountDownLatch created = new CountDownLatch(4_000);
      IntStream.range(0, 4_000)
          .parallel()
          .forEach(i -> {
            Provider gone = Provider.of("gone", i);
            running.authoring().add(gone);
            running.authoring().remove(gone);
            running.authoring().add(Provider.of("p", i).onCreated((_, _) -> created.countDown()));
          });
      created.await();
      running.runner().step();

      assertThat(running.world().count()).isEqualTo(4_000);
    }
  }

  private Provider logged(String name) {
    return Provider.of(name)
        .convert(new Logging(name))
        .onCreated((_, edit) -> log.add("created " + name + " of " + edit.count()));
  }

  private List<String> named(String call) {
    return log.stream()
        .filter(line -> line.startsWith(call))
        .map(line -> line.substring(call.length()))
        .toList();
  }

  private Reason reason(Provider provider) {
    return ((Creation.Refused) authoring.create(provider)).reason();
  }

  @Test
  void otherThreadsAreRefusedWhileTheRunnerTicks() {
    try (App running = started(App.builder())) {
      assertThat(running.authoring().create(Provider.of("p")))
          .isInstanceOfSatisfying(
              Creation.Refused.class,
              refused -> assertThat(refused.reason()).isEqualTo(Reason.BUSY));
      assertThatThrownBy(() -> running.root().post("x")).hasMessageContaining("Pause it first");

      running.runner().pause();
      assertThat(running.authoring().create(Provider.of("p"))).isInstanceOf(Creation.Created.class);
    }
  }

  @Test
  void converterRespawnsItsProvider() {
    Provider phoenix = Provider.of("phoenix");
    authoring.add(
        phoenix.convert(
            new Converter() {
              @Override
              public void apply(Description entity) {}

              @Override
              public void destroy(Entity entity, Edit edit) {
                authoring.add(phoenix);
              }
            }));
    app.start();

    app.world().destroy(phoenix.entity());
    app.world().tick();

    assertThat(app.world().isAlive(phoenix.entity())).isTrue();
  }

  @Test
  void persistentProviderOfAFeatureIsNotMultipliedByRestarts() {
    try (App own =
        started(Props.scripted(self -> self.authoring().add(Provider.of("tree").persistent())))) {
      own.start();
      assertThat(own.world().count()).isOne();

      own.setEnabled(Props.First.class, false);
      own.start();
      assertThat(own.world().count()).isOne();
    }
  }

  @Test
  void subsystemThatLeavesIsHandedItsEntriesAnewAndToldOnce() {
    Provider lamp = Provider.of("lamp").set(new Lamp(1));
    authoring.add(lamp);
    app.start();
    Service lights = new Service("lights", new ArrayList<>());
    lights.collect(Lamp.class, (_, _) -> log.add("+"), (_, _) -> log.add("-"));
    app.root().removeChild(app.root().addChild(lights));
    app.root().addChild(lights);

    app.world().destroy(lamp.entity());

    assertThat(log).containsExactly("+", "+", "-");
  }
}
