package dev.furrow.app;

import static java.util.Objects.requireNonNull;

import dev.furrow.Codec;
import dev.furrow.Runner;
import dev.furrow.World;
import dev.furrow.spi.Host;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One world of one run, with all that lives and ends with it. */
final class Realm {
  /** Each step is taken for every world before the next. */
  static final List<Consumer<Realm>> TEARDOWN =
      List.of(
          Realm::stopDraining,
          realm -> realm.lifetime.end(),
          realm -> realm.ifOpen(realm.tree::removeAllSystems),
          realm -> realm.ifOpen(realm.author()::destroyAll),
          realm -> realm.tree.deinitialize(realm.root.node, realm.run.failures),
          realm -> realm.ifOpen(() -> realm.world().close()),
          Realm::forget);

  private static final class Root extends Subsystem {}

  final Run run;
  final WorldPlan plan;
  final Authoring authoring;
  final Lifetime lifetime = new Lifetime(this);
  final Tree tree = new Tree(this);
  final Entries entries = new Entries(this);
  final Subsystem root = new Root();

  /** In the order of the tree. */
  final List<Feature> features = new ArrayList<>();

  private final Author author;
  private volatile @Nullable World world;
  private volatile @Nullable Runner runner;
  private @Nullable Host host;

  Realm(Run run, WorldPlan plan) {
    this.run = run;
    this.plan = plan;
    this.authoring = run.app.authoring(plan.name);
    this.author = new Author(this);
    root.node.attach(this);
  }

  World world() {
    return present(world, "world", Stage.CREATE_WORLD);
  }

  Host host() {
    return present(host, "world", Stage.CREATE_WORLD);
  }

  Runner runner() {
    return present(runner, "runner", Stage.START_RUNNER);
  }

  Author author() {
    return author;
  }

  void createWorld() {
    World made = plan.settings.build();
    host = Host.of(made);
    world = made;
    made.setResource(lifetime);
    made.setResource(authoring);
    run.plan.resources().forEach((type, value) -> publish(made, type, value));
    run.plan.contexts().forEach(type -> made.register(Codec.ofTransient(type)));
    made.register(author.codec());
    Host.of(made).atBoundaries(author);
    var _ = Host.of(made).extension(Author.class, _ -> author);
  }

  void createRunner() {
    Runner made =
        requireNonNull(
            plan.runner.apply(world()), "The runner is null. Return Runner.of(world, step).");
    runner = made;
    lifetime.useInbox();
    world().setResource(made);
  }

  void ifHasRunner(Consumer<Runner> action) {
    Runner made = runner;
    if (made != null) {
      action.accept(made);
    }
  }

  boolean isInSystem() {
    World made = world;
    return made != null && made.isInsideSystem();
  }

  /** Throws if another thread is in a tick, or may begin one at any moment. */
  void checkThread() {
    Runner made = runner;
    if (made != null && !isInSystem() && made.isRunning() && !made.isPaused()) {
      throw new IllegalStateException(
          "The world's runner is ticking on another thread. Pause it first, or make this call through the world's inbox, with commands.edit().");
    }
    if (host != null) {
      host.checkRead();
    }
  }

  void checkIdle() {
    ifOpen(this::checkThread);
  }

  private void ifOpen(Runnable step) {
    if (host != null && !host.isClosed()) {
      step.run();
    }
  }

  private void stopDraining() {
    authoring.close();
    authoring.intents.stopping();
  }

  private void forget() {
    author.forget();
    authoring.intents.stopped();
    root.node.subtree().forEach(node -> node.realm = null);
  }

  private static <T> void publish(World world, Class<T> type, Object value) {
    world.setResource(type, type.cast(value));
  }

  private static <T> T present(@Nullable T part, String name, Stage stage) {
    if (part == null) {
      throw new IllegalStateException(
          "There is no %s yet: it is made at %s. Ask for it later.".formatted(name, stage));
    }
    return part;
  }
}
