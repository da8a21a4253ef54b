package dev.furrow.app;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.once;
import static dev.furrow.app.Props.idle;
import static dev.furrow.app.Props.manual;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.furrow.Component;
import dev.furrow.Edit;
import dev.furrow.Entity;
import dev.furrow.Group;
import dev.furrow.Runner;
import dev.furrow.SystemObject;
import dev.furrow.SystemSpec;
import dev.furrow.World;
import dev.furrow.app.Props.First;
import dev.furrow.app.Props.Rain;
import dev.furrow.app.Props.Size;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Fails a start at each stage, and looks for what is left. */
class RollbackTest {
  /** Takes something at every stage, and fails at one. */
  final class Greedy extends Feature {
    Greedy() {
      features.add(new WeakReference<>(this));
      reach(Stage.INSTANTIATE);
    }

    @Override
    protected List<Group> groups() {
      worlds.add(world());
      reach(Stage.CREATE_GROUPS);
      return List.of();
    }

    @Override
    protected void register() {
      reach(Stage.REGISTER);
    }

    @Override
    protected void preInitialize() {
      world().spawn(50_000, Size::new);
      world().run(each((Size size) -> new Size(size.value() + 1)));
      held.incrementAndGet();
      lifetime().own(held::decrementAndGet);
      lifetime().own(() -> reach(Stage.END_PREVIOUS));
      lifetime()
          .fork(
              "sleeper",
              () -> {
                threads.add(Thread.currentThread());
                Thread.sleep(Long.MAX_VALUE);
              });
      reach(Stage.PRE_INITIALIZE);
      held.incrementAndGet();
    }

    @Override
    protected void initialize() throws Exception {
      authoring()
          .add(
              Provider.of("own")
                  .persistent()
                  .convert(holder)
                  .onCreated((_, _) -> reach(Stage.AUTHOR)));
      schedule(new Holder());
      schedule(() -> {
        reach(Stage.INITIALIZE_SYSTEMS);
        return idle("idle");
      });
      await(Rain.class);
      reach(Stage.INITIALIZE);
    }

    @Override
    protected void deinitialize() {
      held.decrementAndGet();
    }
  }

  final class Holder implements Converter, SystemObject {
    @Override
    public void apply(Description entity) {
      held.incrementAndGet();
    }

    @Override
    public void destroy(Entity entity, Edit edit) {
      held.decrementAndGet();
    }

    @Override
    public void init(World world) {
      held.incrementAndGet();
    }

    @Override
    public SystemSpec system() {
      return once(() -> threads.add(Thread.currentThread()));
    }

    @Override
    public void destroy(World world) {
      held.decrementAndGet();
    }
  }

  static final class Unstorable extends Feature {
    record Loop(Loop next) implements Component {}
  }

  private final AtomicInteger held = new AtomicInteger();
  private final Holder holder = new Holder();
  private final Set<Thread> threads = ConcurrentHashMap.newKeySet();
  private final List<World> worlds = new ArrayList<>();
  private final List<WeakReference<Feature>> features = new ArrayList<>();
  private volatile Stage failAt;
  private volatile boolean cancels;

  @ParameterizedTest
  @EnumSource(value = Stage.class, mode = EnumSource.Mode.EXCLUDE, names = "CREATE_WORLD")
  void failureIsRecordedAndLeavesNothing(Stage stage) throws InterruptedException {
    try (App app = builder().build()) {
      app.start();
      Provider outside = Provider.of("outside").convert(holder);
      if (stage != Stage.END_PREVIOUS) {
        app.stop();
        app.authoring().add(outside);
      }
      failAt = stage;
      app.setEnabled(Unstorable.class, stage == Stage.DISCOVER);

      StartException failure = catchThrowableOfType(StartException.class, app::start);

      assertThat(failure.stage()).isEqualTo(stage);
      assertThat(failure.feature().orElse("none"))
          .isEqualTo(
              switch (stage) {
                case END_PREVIOUS, AUTHOR, START_RUNNER -> "none";
                case DISCOVER -> "Unstorable";
                default -> "Greedy";
              });
      assertThat(app.failure()).containsSame(failure);
      assertNothingIsLeft(app);

      failAt = null;
      app.setEnabled(Unstorable.class, false);
      app.start();
      app.runner().pause();
      assertThat(app.world().count()).isEqualTo(stage == Stage.END_PREVIOUS ? 50_001 : 50_002);
    }
  }

  @Test
  void contextThatCannotBeAResourceFailsTheWorld() throws InterruptedException {
    try (App app = builder().context(String.class, "text").build()) {
      assertThat(catchThrowableOfType(StartException.class, app::start).stage())
          .isEqualTo(Stage.CREATE_WORLD);
      assertNothingIsLeft(app);
    }
  }

  @ParameterizedTest
  @EnumSource(
      names = {
        "INSTANTIATE",
        "CREATE_GROUPS",
        "REGISTER",
        "PRE_INITIALIZE",
        "INITIALIZE",
        "INITIALIZE_SYSTEMS",
        "AUTHOR",
        "START_RUNNER"
      })
  void cancellationIsRecordedAndLeavesNothing(Stage stage) throws InterruptedException {
    failAt = stage;
    cancels = true;
    try (App app = builder().build()) {
      StartException failure = catchThrowableOfType(StartException.class, app::start);
      Thread.interrupted();

      assertThat(failure.stage()).isEqualTo(stage);
      assertThat(failure.outcome()).isEqualTo(StartException.Outcome.CANCELLED);
      assertThat(app.authoring().pending()).isEmpty();
      assertNothingIsLeft(app);
    }
  }

  @Test
  void stoppedAppKeepsNoFeatureAlive() throws InterruptedException {
    App app =
        manual()
            .feature(
                First.class,
                () ->
                    new First(self -> {
                      features.add(new WeakReference<>(self));
                      self.schedule(once(() -> self.post("tick")));
                      self.authoring().add(Provider.of("p").onCreated((_, _) -> self.post("made")));
                    }))
            .build();
    for (int i = 0; i < 200; i++) {
      app.start();
      app.world().tick();
    }
    app.stop();

    for (int i = 0; i < 50 && features.stream().anyMatch(feature -> feature.get() != null); i++) {
      System.gc();
      Thread.sleep(10);
    }

    assertThat(features).hasSize(200).allMatch(feature -> feature.get() == null);
    assertThat(app.isRunning()).isFalse();
  }

  private App.Builder builder() {
    return App.builder()
        .world(World.builder().threads(2))
        .feature(Greedy.class, Greedy::new)
        .feature(Unstorable.class)
        .disable(Unstorable.class)
        .feature(
            First.class,
            () ->
                new First(self -> {
                  threads.add(Thread.currentThread());
                  self.world().setResource(new Rain(1));
                }))
        .runner(world -> {
          reach(Stage.START_RUNNER);
          return Runner.of(world, 0.001);
        });
  }

  private void reach(Stage stage) {
    if (stage == failAt && cancels) {
      Thread.currentThread().interrupt();
    } else if (stage == failAt) {
      throw new IllegalStateException("injected");
    }
  }

  /** A world that refuses calls as closed has freed its entities, its memory and its pool. */
  private void assertNothingIsLeft(App app) throws InterruptedException {
    assertThat(app.isRunning()).isFalse();
    assertThat(held).hasValue(0);
    worlds.forEach(world -> assertThatThrownBy(world::memoryUsed).hasMessageContaining("closed"));
    for (Thread thread : threads) {
      assertThat(thread.equals(Thread.currentThread()) || thread.join(Duration.ofSeconds(10)))
          .isTrue();
    }
  }
}
