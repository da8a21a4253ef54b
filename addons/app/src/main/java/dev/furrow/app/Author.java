package dev.furrow.app;

import static dev.furrow.spi.Internals.INTERNALS;

import dev.furrow.Codec;
import dev.furrow.Entity;
import dev.furrow.spi.Boundary;
import dev.furrow.spi.Extension;
import dev.furrow.spi.Host;
import dev.furrow.spi.view.Fact;
import dev.furrow.spi.view.Facts;
import java.util.List;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Drains intents into one world, for one run. */
final class Author implements Boundary, Extension {
  final Ledger ledger;
  final Scenes scenes;

  private final Realm realm;
  private final Intents intents;
  private final Reunion reunion;
  private boolean draining;

  Author(Realm realm) {
    this.realm = realm;

    this.intents = realm.authoring.intents;
    this.ledger = new Ledger(realm);
    this.scenes = new Scenes(realm);
    this.reunion = new Reunion(realm, ledger);
  }

  @Override
  public String name() {
    return "authoring";
  }

  @Override
  public boolean isDue() {
    return intents.isDue();
  }

  @Override
  public void run() {
    if (draining) {
      return;
    }
    draining = true;
    Failures failures = new Failures();
    try {
      destroyWithdrawn(failures);
      createBatch(failures);
    } finally {
      draining = false;
    }
    failures.report();
  }

  @Override
  public void restoring(long tick, LongPredicate lasts) {
    ledger.releaseUnless(tick, lasts);
  }

  @Override
  public void loading(@Nullable Object form) {
    reunion.beforeLoad(form instanceof Roster roster ? roster : Roster.EMPTY);
  }

  @Override
  public void restored() {
    reunion.complete();
  }

  @Override
  public List<Fact> describe(Facts facts) {
    return Overview.of(realm, facts);
  }

  Codec<Author, Roster> codec() {
    return Codec.ofMutable(
        Author.class,
        Roster.class,
        _ -> ledger.roster(),
        () -> this,
        (_, roster) -> reunion.expect(roster));
  }

  void drain() {
    realm.checkThread();
    Host host = realm.host();
    try (Host.Hold _ = host.hold()) {
      if (!host.isDirect()) {
        throw new IllegalStateException(
            "A system that has no Edit cannot call drain(). Leave it to the end of the group.");
      }
      run();
    }
  }

  Creation create(Provider provider) {
    Host host = realm.host();
    Host.Hold hold;
    try {
      realm.checkThread();
      hold = host.hold();
    } catch (IllegalStateException e) {
      return busy(Failures.describe(e));
    }
    try (hold) {
      return host.isDirect()
          ? createHeld(provider)
          : busy("This system has no Edit. Call add() instead.");
    }
  }

  /** Destroys every provider's entity, last first. */
  void destroyAll() {
    Failures failures = realm.run.failures;
    try (Host.Hold _ = realm.host().hold()) {
      failures.attempt(() ->
          destroy(
              ledger.inOrderMade().reversed().stream().map(authored -> authored.entity).toList()));
      scenes.departed(scenes.takeAll(), failures);
    }
  }

  /** Comes after the world has closed. */
  void forget() {
    scenes.takeAll().forEach(Scene::end);
    ledger.clear(realm.run.failures);
  }

  private Creation createHeld(Provider provider) {
    boolean wasKept = intents.keeps(provider);
    Creation.Refused refusal = intents.take(provider, Run.isInside(realm.authoring));
    if (refusal != null) {
      return refusal;
    }
    try {
      return new Creation.Created(new Batch(realm, Waves.of(provider)).create());
    } catch (AuthoringException e) {
      if (!wasKept) {
        intents.remove(provider);
      }
      return new Creation.Refused(Creation.Reason.FAILED, Failures.describe(e), e.getCause());
    }
  }

  private void destroyWithdrawn(Failures failures) {
    List<Scene> leaving;
    List<Entity> doomed;
    synchronized (intents) {
      leaving = scenes.takeLeaving();
      doomed = intents.takeWithdrawn();
    }
    failures.attempt(() -> destroy(doomed));
    scenes.departed(leaving, failures);
  }

  private void createBatch(Failures failures) {
    List<Scene> arriving;
    Waves waves;
    synchronized (intents) {
      arriving = scenes.takeArriving();
      waves = intents.takeBatch();
    }
    try {
      if (!waves.all().isEmpty()) {
        var _ = new Batch(realm, waves).create();
      }
    } catch (AuthoringException e) {
      failures.add(e);
      scenes.failed(arriving);
      return;
    }
    scenes.arrived(arriving, failures);
  }

  private void destroy(List<Entity> entities) {
    if (!entities.isEmpty()) {
      realm
          .host()
          .destroy(
              INTERNALS.listed(
                  entities.stream().mapToLong(Entity::bits).toArray(), entities.size()));
    }
  }

  private static Creation busy(String message) {
    return new Creation.Refused(Creation.Reason.BUSY, message, null);
  }
}
