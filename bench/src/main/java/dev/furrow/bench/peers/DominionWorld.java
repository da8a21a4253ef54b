package dev.furrow.bench.peers;

import dev.dominion.ecs.api.Composition;
import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;
import dev.dominion.ecs.engine.EntityRepository;
import dev.dominion.ecs.engine.system.Config;
import dev.dominion.ecs.engine.system.Logging;
import dev.furrow.bench.model.Sample;
import dev.furrow.bench.model.Side;
import dev.furrow.bench.peers.Parts.Position;
import dev.furrow.bench.peers.Parts.Velocity;
import java.util.function.Consumer;

/** A Dominion with its default settings, and a prepared composition. */
abstract class DominionWorld implements Side {
  private static final int ROOT_LOGGING_SLOT = 0;

  static {
    System.setProperty("dominion.show-banner", "false");
  }

  final Dominion dominion = newDominion();
  private final Composition.Of2<Position, Velocity> particle =
      dominion.composition().of(Position.class, Velocity.class);

  /**
   * Builds what {@code Dominion.create()} builds. That call uses up one of 1,024 logging slots each
   * time, and timing fresh worlds needs more worlds than that.
   */
  static Dominion newDominion() {
    Config.DominionSize size = Config.DominionSize.MEDIUM;
    return new EntityRepository(
        "bench",
        size.classIndexBit(),
        size.chunkBit(),
        Config.DEFAULT_SYSTEM_TIMEOUT_SECONDS,
        new Logging.Context("bench", ROOT_LOGGING_SLOT));
  }

  final Entity spawn(int index) {
    return dominion.createPreparedEntity(
        particle.withValue(new Position().newborn(index), new Velocity().newborn(index)));
  }

  @Override
  public final void forEach(Consumer<Sample> action) {
    for (var found : dominion.findEntitiesWith(Position.class)) {
      action.accept(Parts.sample(found.entity()::get));
    }
  }

  @Override
  public final void close() {
    dominion.close();
  }
}
