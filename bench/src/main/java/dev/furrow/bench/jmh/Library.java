package dev.furrow.bench.jmh;

import dev.furrow.bench.furrow.FurrowEvents;
import dev.furrow.bench.furrow.FurrowHierarchy;
import dev.furrow.bench.furrow.FurrowMirror;
import dev.furrow.bench.furrow.FurrowSimulation;
import dev.furrow.bench.furrow.FurrowStore;
import dev.furrow.bench.model.Forest;
import dev.furrow.bench.model.Heatable;
import dev.furrow.bench.model.Scene;
import dev.furrow.bench.model.Simulation;
import dev.furrow.bench.model.Store;
import dev.furrow.bench.model.Task;
import dev.furrow.bench.peers.ArraysSimulation;
import dev.furrow.bench.peers.ArtemisHierarchy;
import dev.furrow.bench.peers.ArtemisSimulation;
import dev.furrow.bench.peers.ArtemisStore;
import dev.furrow.bench.peers.AshleySimulation;
import dev.furrow.bench.peers.DequeEvents;
import dev.furrow.bench.peers.DominionHierarchy;
import dev.furrow.bench.peers.DominionSimulation;
import dev.furrow.bench.peers.DominionStore;
import dev.furrow.bench.peers.PooledArtemisPopulation;
import java.util.Locale;

/** The sides that can be measured. All but one run on a single thread. */
public enum Library {
  FURROW,
  FURROW_2_THREADS,
  FURROW_FULL_SCAN,
  ARTEMIS,
  ARTEMIS_POOLED,
  DOMINION,
  ASHLEY,
  ARRAYS,
  ARRAY_DEQUE;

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
      default -> throw lacking("FURROW, FURROW_2_THREADS, ARTEMIS, DOMINION, ASHLEY or ARRAYS");
    };
  }

  /** Opens an empty world for creating, heating and destroying this many entities. */
  public Heatable population(int size) {
    return this == ARTEMIS_POOLED ? new PooledArtemisPopulation(size) : store(size);
  }

  /** Opens an empty world for operations on this many entities. */
  public Store store(int size) {
    return switch (this) {
      case FURROW -> new FurrowStore(size);
      case ARTEMIS -> new ArtemisStore(size);
      case DOMINION -> new DominionStore(size);
      default -> throw lacking("FURROW, ARTEMIS or DOMINION");
    };
  }

  /** Opens a world whose positions are mirrored outside it. */
  public Task mirror(int size) {
    return switch (this) {
      case FURROW -> FurrowMirror.watching(size);
      case FURROW_FULL_SCAN -> FurrowMirror.scanning(size);
      default -> throw lacking("FURROW or FURROW_FULL_SCAN");
    };
  }

  /** Opens a world filled with a forest of transforms. */
  public Task hierarchy(Forest forest) {
    return switch (this) {
      case FURROW -> new FurrowHierarchy(forest);
      case ARTEMIS -> new ArtemisHierarchy(forest);
      case DOMINION -> new DominionHierarchy(forest);
      default -> throw lacking("FURROW, ARTEMIS or DOMINION");
    };
  }

  /** Opens a channel that carries this many events a run. */
  public Task events(int size) {
    return switch (this) {
      case FURROW -> new FurrowEvents(size);
      case ARRAY_DEQUE -> new DequeEvents(size);
      default -> throw lacking("FURROW or ARRAY_DEQUE");
    };
  }

  boolean isFurrow() {
    return this == FURROW || this == FURROW_2_THREADS || this == FURROW_FULL_SCAN;
  }

  private IllegalArgumentException lacking(String choices) {
    return new IllegalArgumentException(this + " lacks this operation. Choose " + choices + ".");
  }
}
