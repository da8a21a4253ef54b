package dev.furrow.app;

import static dev.furrow.Systems.once;
import static dev.furrow.app.Props.failure;
import static dev.furrow.app.Props.idle;
import static dev.furrow.app.Props.manual;
import static dev.furrow.app.Props.scripted;
import static dev.furrow.app.Props.started;
import static dev.furrow.app.Props.systemNames;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Component;
import dev.furrow.Edit;
import dev.furrow.Entity;
import dev.furrow.Group;
import dev.furrow.Runner;
import dev.furrow.SystemException;
import dev.furrow.SystemSpec;
import dev.furrow.World;
import dev.furrow.app.Props.First;
import dev.furrow.app.Props.Rain;
import dev.furrow.app.Props.Service;
import dev.furrow.app.Props.Size;
import dev.furrow.app.Props.Third;
import dev.furrow.app.Props.Wind;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class FeatureTest {
  static final Group PHYSICS = Group.named("Physics").before(Group.UPDATE);

  static final class Shared extends Feature {
    record OfShared() implements Component {}

    @AutoSchedule static final SystemSpec FOUND = idle("found");

    int starts;

    @Override
    protected List<Group> groups() {
      return List.of(PHYSICS);
    }

    @Override
    protected void register() {
      world().register(Rain.class);
    }

    @Override
    protected void initialize() {
      starts++;
      schedule(idle("late").order(5));
      schedule(once(() -> world().setResource(new Wind(1))).named("step").in(PHYSICS));
    }
  }

  static final class Left extends Feature {
    Left() {
      nest(Shared.class);
    }

    @Override
    protected void initialize() {
      schedule(idle("left"));
    }
  }

  static final class Right extends Feature {
    Right() {
      nest(Shared.class);
      nest(Left.class);
    }
  }

  @Test
  void nestedFeatureIsMadeOnceAndBringsItsTypesGroupsAndSystems() {
    try (App app = started(manual().feature(Left.class).feature(Right.class))) {
      assertThat(app.root().children()).map(Subsystem::name).containsExactly("Left", "Right");
      assertThat(app.root().find(Shared.class).orElseThrow().parent())
          .containsInstanceOf(Left.class);
      assertThat(systemNames(app.world())).containsExactly("step", "left", "found", "late");
      assertThat(app.world().catalogue().types())
          .contains(Shared.OfShared.class, Rain.class, Size.class);
    }
  }

  @Test
  void disabledFeatureLeavesNoTraceUntilItIsEnabledForTheNextStart() {
    try (App app = started(manual().feature(Left.class).disable(Shared.class))) {
      assertThat(systemNames(app.world())).containsExactly("left");
      assertThat(app.world().catalogue().types()).doesNotContain(Shared.OfShared.class);

      app.setEnabled(Shared.class, true);
      app.start();

      assertThat(systemNames(app.world())).contains("found");
    }
  }

  @Test
  void disabledGroupKeepsItsSystemsAndDoesNotRunThem() {
    try (App app = started(manual().feature(Shared.class).disable(PHYSICS))) {
      app.world().tick();
      assertThat(app.world().hasResource(Wind.class)).isFalse();

      app.world().group(PHYSICS).enable();
      app.world().tick();
      assertThat(app.world().hasResource(Wind.class)).isTrue();
    }
  }

  @Test
  void eachStartHasNewFeaturesAndANewWorld() {
    try (App app = started(manual().feature(Shared.class))) {
      World before = app.world();
      Shared old = app.root().child(Shared.class).orElseThrow();
      before.spawn(new Size(1));

      app.start();

      assertThat(app.root().child(Shared.class).orElseThrow().starts).isOne();
      assertThat(app.world().count()).isZero();
      assertThatThrownBy(before::count).hasMessageContaining("closed");
      assertThatThrownBy(old::world).hasMessageContaining("Shared is not in a running app");
    }
  }

  @Test
  void featureThatIsHandedOutTwiceIsRefused() {
    Shared kept = new Shared();
    try (App app = started(manual().feature(Shared.class, () -> kept))) {
      assertThatThrownBy(app::start).hasMessageContaining("Shared has been in a start already");
    }
  }

  @Test
  void mistakesInTheListNameTheirRemedy() {
    assertThatThrownBy(() -> manual().feature(Left.class).feature(Left.class))
        .hasMessageContaining("Left is added twice");
    assertThatThrownBy(() -> App.builder().world("a").world("a"))
        .hasMessageContaining("a name of its own");
    assertThat(failure(manual().feature(First.class)))
        .hasMessageContaining("in First: First has no constructor without parameters");
    assertThat(failure(scripted(self -> self.nest(Left.class))))
        .hasMessageContaining("Call nest() in the constructor");
    assertThatThrownBy(() -> manual().build().world()).hasMessageContaining("Call start() first");
    assertThatThrownBy(() -> manual().build().world("x"))
        .hasMessageContaining("no world named x. It has default");
  }

  @Test
  void namedWorldsHaveTheirOwnFeaturesAndShareTheContextWhichNoneCloses() {
    AtomicBoolean closed = new AtomicBoolean();
    Closeable context = () -> closed.set(true);
    App.Builder builder =
        App.builder()
            .manual()
            .context(Closeable.class, context)
            .configuration(new Rain(3))
            .world("server")
            .world(World.builder().seed(7))
            .feature(Shared.class)
            .world("client")
            .feature(Third.class, () -> new Third(self -> self.schedule(idle("draw"))));
    try (App app = started(builder)) {
      assertThat(app.world().seed()).isEqualTo(7);
      assertThat(systemNames(app.world("client"))).containsExactly("draw");
      assertThat(app.world("client").resource(Rain.class)).isEqualTo(new Rain(3));
      assertThat(app.world("server").resource(Closeable.class)).isEqualTo(context);
      assertThat(app.world("server").resource(Lifetime.class))
          .isNotSameAs(app.world("client").resource(Lifetime.class));
      app.world("server").removeResource(Closeable.class);
    }
    assertThat(closed).isFalse();
  }

  @Test
  void runTicksUntilASystemStopsTheApp() {
    AtomicInteger ticks = new AtomicInteger();
    List<String> log = new ArrayList<>();
    App app =
        scripted(self ->
                self.schedule(
                    once(() -> {
                      if (ticks.incrementAndGet() == 3) {
                        self.app().stop();
                      }
                    })))
            .subsystem(() -> new Service("a", log))
            .runner(world -> Runner.of(world, 1).unpaced())
            .build();

    app.run();

    assertThat(ticks).hasValue(3);
    assertThat(log).endsWith("end a");
    assertThat(app.isRunning()).isFalse();
  }

  @Test
  void tickThatThrowsInOneWorldEndsTheRunOfAll() {
    App app =
        App.builder()
            .world("calm")
            .world("wild")
            .feature(
                First.class,
                () ->
                    new First(self ->
                        self.schedule(
                            once(() -> {
                              throw new IOException("broken");
                            }))))
            .build();

    assertThatThrownBy(app::run).isInstanceOf(SystemException.class).hasRootCauseMessage("broken");
    app.close();
  }

  @Test
  void restartsWhileASystemKeepsAskingToStop() {
    App.Builder builder =
        App.builder()
            .runner(world -> Runner.of(world, 1).unpaced())
            .feature(
                First.class, () -> new First(self -> self.schedule(once(() -> self.app().stop()))));
    try (App app = builder.build()) {
      for (int i = 0; i < 50; i++) {
        app.start();
      }
      assertThat(app.failure()).isEmpty();
    }
  }

  @Test
  void worldsThatStopTheAppFromParallelSystemsDoNotWaitForEachOther() {
    CountDownLatch bothTicking = new CountDownLatch(2);
    App.Builder builder = App.builder();
    for (String name : List.of("a", "b")) {
      builder
          .world(name)
          .feature(
              First.class,
              () ->
                  new First(self ->
                      self.schedule(
                          once(() -> {
                            bothTicking.countDown();
                            bothTicking.await();
                            Thread.startVirtualThread(self.lifetime()::cancel).join();
                          }))));
    }
    App app = builder.build();

    app.run();

    assertThat(app.isRunning()).isFalse();
  }

  @Test
  void tickThatThrowsAfterStartCancelsTheApp() throws InterruptedException {
    App app =
        App.builder()
            .world("calm")
            .world("wild")
            .feature(
                First.class,
                () ->
                    new First(self ->
                        self.schedule(once((Edit edit) -> edit.get(Entity.NONE, Size.class)))))
            .build();
    app.start();

    app.runner("calm").join();

    assertThat(app.isRunning()).isFalse();
    assertThatThrownBy(app::stop).isInstanceOf(SystemException.class);
  }
}
