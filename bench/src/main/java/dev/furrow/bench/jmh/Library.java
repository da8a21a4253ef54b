package dev.furrow.bench.jmh;

import dev.furrow.bench.furrow.FurrowSimulation;
import dev.furrow.bench.furrow.FurrowStore;
import dev.furrow.bench.model.Population;
import dev.furrow.bench.model.Scene;
import dev.furrow.bench.model.Simulation;
import dev.furrow.bench.model.Store;
import dev.furrow.bench.peers.ArraysSimulation;
import dev.furrow.bench.peers.ArtemisSimulation;
import dev.furrow.bench.peers.ArtemisStore;
import dev.furrow.bench.peers.AshleySimulation;
import dev.furrow.bench.peers.DominionSimulation;
import dev.furrow.bench.peers.DominionStore;
import dev.furrow.bench.peers.PooledArtemisPopulation;
import java.util.Locale;

/** The sides that can be measured. All but one run on a single thread. */
public enum Library {
  FURROW,
  FURROW_2_THREADS,
  ARTEMIS,
  ARTEMIS_POOLED,
  DOMINION,
  ASHLEY,
  ARRAYS;

  /** Returns the name used in reports. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Opens a world filled with a scene. */
  public Simulation simulation(Scene scene, int size) {
    return switch (this) {
      case FURROW -> new FurrowSimulation(scene, size, 1);
      case FURROW_2_THREADS -> new FurrowSimulation(scene, size, 2);
      case ARTEMIS -> new ArtemisSimulation(scene, size);
      case DOMINION -> new DominionSimulation(scene, size);
      case ASHLEY -> new AshleySimulation(scene, size);
      case ARRAYS -> new ArraysSimulation(scene, size);
      case ARTEMIS_POOLED ->
          throw new IllegalArgumentException(this + " only creates and destroys. Choose ARTEMIS.");
    };
  }

  /** Opens an empty world for creating and destroying this many entities. */
  public Population population(int size) {
    return this == ARTEMIS_POOLED ? new PooledArtemisPopulation(size) : store(size);
  }

  /** Opens an empty world for operations on this many entities. */
  public Store store(int size) {
    return switch (this) {
      case FURROW -> new FurrowStore(size);
      case ARTEMIS -> new ArtemisStore(size);
      case DOMINION -> new DominionStore(size);
      case FURROW_2_THREADS, ARTEMIS_POOLED, ASHLEY, ARRAYS ->
          throw new IllegalArgumentException(
              this + " lacks this operation. Choose FURROW, ARTEMIS or DOMINION.");
    };
  }

  boolean isFurrow() {
    return this == FURROW || this == FURROW_2_THREADS;
  }
}
