package dev.furrow.app;

import static java.util.Objects.requireNonNull;

import dev.furrow.Group;
import dev.furrow.World;
import dev.furrow.app.discovery.Discovery;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Takes one run through the {@link Stage}s, and rolls it back if one does not complete. */
final class Start {
  @FunctionalInterface
  private interface Step<T> {
    void take(T subject) throws Exception;
  }

  private final Run run;

  /** Classes of features, and groups. */
  private final Set<Object> disabled;

  private final boolean manual;
  private final Map<Realm, Discovery> discoveries = new HashMap<>();

  Start(Run run, Set<Object> disabled, boolean manual) {
    this.run = run;
    this.disabled = disabled;
    this.manual = manual;
  }

  /** Throws a {@link StartException}, and nothing else. */
  void take() {
    run.realms.forEach(realm -> realm.authoring.intents.starting());
    run.within(this::takeStages);
    StartException failure = run.settle();
    failure = failure != null || manual ? failure : startRunners();
    if (failure != null) {
      run.rollBack(failure);
      throw failure;
    }
    run.realms.forEach(realm -> realm.authoring.intents.started());
  }

  /**
   * Comes once the start is settled, so that a first tick that cancels the run does not fail it.
   */
  private @Nullable StartException startRunners() {
    try {
      run.realms.forEach(realm -> realm.runner().start());
      return null;
    } catch (Throwable cause) {
      return new StartException(Stage.START_RUNNER, null, cause);
    }
  }

  private void takeStages() {
    stage(Stage.INSTANTIATE, this::instantiate);
    stage(Stage.CREATE_WORLD, Realm::createWorld);
    stage(Stage.CREATE_GROUPS, this::createGroups);
    stage(Stage.DISCOVER, this::discover);
    stage(Stage.REGISTER, this::register);
    stage(Stage.PRE_INITIALIZE, realm -> realm.tree.prepare(realm.root, this::prepare));
    if (run.enter(Stage.INITIALIZE)) {
      run.turns.takeAll(
          run.realms.stream().flatMap(realm -> realm.root.node.subtree().stream()).toList());
    }
    stage(Stage.INITIALIZE_SYSTEMS, this::initializeSystems);
    stage(Stage.AUTHOR, this::author);
    stage(Stage.START_RUNNER, Realm::createRunner);
  }

  private void stage(Stage stage, Step<Realm> step) {
    for (Realm realm : run.realms) {
      if (run.enter(stage)) {
        run.attempt(null, () -> step.take(realm));
      }
    }
  }

  /** Stops at the first failure, which it puts down to the feature. */
  private void eachFeature(Realm realm, Step<Feature> step) {
    for (Feature feature : realm.features) {
      run.attempt(feature.name(), () -> step.take(feature));
    }
  }

  private void instantiate(Realm realm) throws Exception {
    Set<Class<?>> claimed = new HashSet<>(realm.plan.features.keySet());
    realm.plan.features.values().forEach(entry -> instantiate(realm, realm.root, entry, claimed));
    for (Callable<? extends Subsystem> maker : realm.plan.subsystems) {
      run.attempt(null, () -> realm.root.addChild(fresh(maker.call())));
    }
  }

  private void instantiate(
      Realm realm, Subsystem parent, FeatureEntry entry, Set<Class<?>> claimed) {
    if (disabled.contains(entry.type())) {
      return;
    }
    run.attempt(
        entry.type().getSimpleName(),
        () -> {
          Feature feature = fresh(entry.make());
          parent.node.link(feature.node);
          realm.features.add(feature);
          for (FeatureEntry nested : feature.takeNested()) {
            if (claimed.add(nested.type())) {
              instantiate(realm, feature, nested, claimed);
            } else if (nested.maker() != null) {
              throw nested.givenTwice();
            }
          }
        });
  }

  private static <S extends Subsystem> S fresh(S made) {
    requireNonNull(made, "The function returned null. Return a new object.");
    if (made.node.wasInApp) {
      throw new IllegalArgumentException(
          made.name()
              + " has been in a start already, and would carry its state over. Make a new one each time.");
    }
    return made;
  }

  private void createGroups(Realm realm) {
    World world = realm.world();
    realm.plan.groups.forEach(world::group);
    eachFeature(realm, feature -> feature.groups().forEach(world::group));
    disabled.stream()
        .filter(Group.class::isInstance)
        .map(Group.class::cast)
        .sorted(Comparator.comparing(Group::name))
        .forEach(group -> world.group(group).disable());
  }

  private void discover(Realm realm) {
    Discovery discovery =
        Discovery.of(
            realm.features.stream().<Class<?>>map(Object::getClass).toList(), Feature.class);
    discoveries.put(realm, discovery);
    eachFeature(realm, feature -> discovery.register(feature.getClass(), realm.world()));
  }

  private void register(Realm realm) {
    realm.plan.registrars.forEach(registrar -> registrar.accept(realm.world()));
    eachFeature(realm, Feature::register);
    realm.authoring.open(realm.author());
  }

  private void prepare(Node node) {
    Tree tree = node.realm().tree;
    run.attempt(
        node.owner.name(),
        () -> {
          tree.setRank(tree.rank() + 1);
          tree.preInitialize(node);
        });
    run.throwIfCancelled();
  }

  private void initializeSystems(Realm realm) {
    realm.lifetime.deliver();
    Discovery discovery = requireNonNull(discoveries.get(realm));
    for (Node node : realm.root.node.subtree()) {
      run.attempt(
          node.owner.name(),
          () -> {
            if (node.owner instanceof Feature feature) {
              node.systems.addAll(discovery.systems(feature.getClass()));
            }
            realm.tree.setRank(node.rank);
            realm.tree.scheduleSystems(node);
          });
    }
    run.throwIfCancelled();
    realm.tree.finishStart();
  }

  private void author(Realm realm) {
    realm.plan.scenes.forEach(scene -> scene.accept(realm.authoring));
    realm.authoring.drain();
  }
}
