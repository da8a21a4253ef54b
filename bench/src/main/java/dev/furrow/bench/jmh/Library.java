package dev.furrow.bench.jmh;

import dev.furrow.bench.app.FurrowApp;
import dev.furrow.bench.app.FurrowBroadcast;
import dev.furrow.bench.app.FurrowScene;
import dev.furrow.bench.app.HandLoading;
import dev.furrow.bench.app.HandWiring;
import dev.furrow.bench.app.Village;
import dev.furrow.bench.furrow.FurrowCluster;
import dev.furrow.bench.furrow.FurrowEvents;
import dev.furrow.bench.furrow.FurrowHierarchy;
import dev.furrow.bench.furrow.FurrowLiquid;
import dev.furrow.bench.furrow.FurrowLogics;
import dev.furrow.bench.furrow.FurrowMirror;
import dev.furrow.bench.furrow.FurrowRewind;
import dev.furrow.bench.furrow.FurrowSaveLoad;
import dev.furrow.bench.furrow.FurrowSimulation;
import dev.furrow.bench.furrow.FurrowSpecimen;
import dev.furrow.bench.furrow.FurrowStore;
import dev.furrow.bench.model.Atoms;
import dev.furrow.bench.model.Cast;
import dev.furrow.bench.model.Cluster;
import dev.furrow.bench.model.Forest;
import dev.furrow.bench.model.Heatable;
import dev.furrow.bench.model.Scene;
import dev.furrow.bench.model.Simulation;
import dev.furrow.bench.model.Store;
import dev.furrow.bench.model.Task;
import dev.furrow.bench.model.Touches;
import dev.furrow.bench.peers.ArraysCluster;
import dev.furrow.bench.peers.ArraysLiquid;
import dev.furrow.bench.peers.ArraysSimulation;
import dev.furrow.bench.peers.ArtemisHierarchy;
import dev.furrow.bench.peers.ArtemisSimulation;
import dev.furrow.bench.peers.ArtemisStore;
import dev.furrow.bench.peers.AshleySimulation;
import dev.furrow.bench.peers.DequeEvents;
import dev.furrow.bench.peers.DominionHierarchy;
import dev.furrow.bench.peers.DominionSimulation;
import dev.furrow.bench.peers.DominionStore;
import dev.furrow.bench.peers.KryoSaveLoad;
import dev.furrow.bench.peers.ObjectBehaviours;
import dev.furrow.bench.peers.ObjectBroadcast;
import dev.furrow.bench.peers.PooledArtemisPopulation;
import dev.furrow.bench.peers.SegmentRewind;
import dev.furrow.bench.systems.Specimen;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The sides that can be measured. All but one run on a single thread. */
public enum Library {
  FURROW,
  FURROW_2_THREADS,
  FURROW_FULL_SCAN,
  FURROW_CALLED,
  FURROW_SCALAR,
  FURROW_BY_HAND,
  ARTEMIS,
  ARTEMIS_POOLED,
  DOMINION,
  ASHLEY,
  ARRAYS,
  DOUBLE_ARRAYS,
  ARRAY_DEQUE,
  OBJECTS,
  SEGMENT_COPY,
  KRYO,
  MASON;

  private static final String COMPILE = "dev.furrow.compile";

  /** Returns the name used in reports. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Returns the flags of this side's JVM. */
  public List<String> jvmFlags() {
    List<String> flags = new ArrayList<>(Operation.jvmFlags());
    if (this == FURROW_CALLED) {
      flags.add("-D" + COMPILE + "=false");
    }
    flags.removeIf(flag -> this == FURROW_SCALAR && flag.endsWith("jdk.incubator.vector"));
    return flags;
  }

  /** Opens a world filled with a scene. */
  public Simulation simulation(Scene scene, int size) {
    return switch (this) {
      case FURROW, FURROW_SCALAR -> new FurrowSimulation(scene, size, 1);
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

  /** Opens entities that have three behaviours each. */
  public Task logics(Cast cast, int size) {
    return switch (this) {
      case FURROW -> new FurrowLogics(cast, size);
      case OBJECTS -> new ObjectBehaviours(cast, size);
      default -> throw lacking("FURROW or OBJECTS");
    };
  }

  /** Opens a program of fifty parts, which each run starts and stops. */
  public Task program() {
    return switch (this) {
      case FURROW -> new FurrowApp();
      case FURROW_BY_HAND -> new HandWiring();
      default -> throw lacking("FURROW or FURROW_BY_HAND");
    };
  }

  /** Opens a world and a scene file, which each run loads and unloads. */
  public Task sceneFile(int size) {
    return switch (this) {
      case FURROW -> new FurrowScene(new Village(size));
      case FURROW_BY_HAND -> new HandLoading(new Village(size));
      default -> throw lacking("FURROW or FURROW_BY_HAND");
    };
  }

  /** Opens a tree of this many listeners. */
  public Task broadcast(int size) {
    return switch (this) {
      case FURROW -> new FurrowBroadcast(size);
      case OBJECTS -> new ObjectBroadcast(size);
      default -> throw lacking("FURROW or OBJECTS");
    };
  }

  /** Opens entities that each run changes, captures, changes again and restores. */
  public Task rewind(Touches touches) {
    return switch (this) {
      case FURROW -> new FurrowRewind(touches);
      case SEGMENT_COPY -> new SegmentRewind(touches);
      default -> throw lacking("FURROW or SEGMENT_COPY");
    };
  }

  /** Opens entities that each run saves to a file on the disk, and loads. */
  public Task saveLoad(int size) {
    return switch (this) {
      case FURROW -> new FurrowSaveLoad(size);
      case KRYO -> new KryoSaveLoad(size);
      default -> throw lacking("FURROW or KRYO");
    };
  }

  /** Opens a cluster of this many bodies. */
  public Cluster cluster(int size) {
    return switch (this) {
      case FURROW -> new FurrowCluster(size);
      case DOUBLE_ARRAYS -> new ArraysCluster(size);
      default -> throw lacking("FURROW or DOUBLE_ARRAYS");
    };
  }

  /** Opens atoms whose forces each run finds. */
  public Task liquid(Atoms atoms) {
    return switch (this) {
      case FURROW -> new FurrowLiquid(atoms);
      case DOUBLE_ARRAYS -> new ArraysLiquid(atoms);
      default -> throw lacking("FURROW or DOUBLE_ARRAYS");
    };
  }

  /** Opens a world with one specimen, if this JVM runs systems in this side's way. */
  public Task specimen(Specimen specimen, int size) {
    if (this != FURROW && this != FURROW_CALLED) {
      throw lacking("FURROW or FURROW_CALLED");
    }
    boolean calls = "false".equals(System.getProperty(COMPILE));
    if (calls != (this == FURROW_CALLED)) {
      throw new IllegalArgumentException(
          "%s needs a JVM started %s -D%s=false."
              .formatted(this, calls ? "without" : "with", COMPILE));
    }
    return new FurrowSpecimen(specimen, size);
  }

  boolean isFurrow() {
    return name().startsWith(FURROW.name());
  }

  private IllegalArgumentException lacking(String choices) {
    return new IllegalArgumentException(this + " lacks this operation. Choose " + choices + ".");
  }
}
