package dev.furrow.bench;

import static dev.furrow.bench.jmh.Library.ARRAYS;
import static dev.furrow.bench.jmh.Library.ARRAY_DEQUE;
import static dev.furrow.bench.jmh.Library.ARTEMIS;
import static dev.furrow.bench.jmh.Library.ARTEMIS_POOLED;
import static dev.furrow.bench.jmh.Library.ASHLEY;
import static dev.furrow.bench.jmh.Library.DOMINION;
import static dev.furrow.bench.jmh.Library.DOUBLE_ARRAYS;
import static dev.furrow.bench.jmh.Library.FURROW;
import static dev.furrow.bench.jmh.Library.FURROW_2_THREADS;
import static dev.furrow.bench.jmh.Library.FURROW_CALLED;
import static dev.furrow.bench.jmh.Library.FURROW_FULL_SCAN;

import dev.furrow.bench.app.FiftyFeatures;
import dev.furrow.bench.app.FurrowApp;
import dev.furrow.bench.furrow.FirstTick;
import dev.furrow.bench.jmh.AddRemove;
import dev.furrow.bench.jmh.AddRemoveBatch;
import dev.furrow.bench.jmh.AddRemoveBulk;
import dev.furrow.bench.jmh.AppStart;
import dev.furrow.bench.jmh.Broadcast;
import dev.furrow.bench.jmh.Changed;
import dev.furrow.bench.jmh.Churn;
import dev.furrow.bench.jmh.Create;
import dev.furrow.bench.jmh.CreateBulk;
import dev.furrow.bench.jmh.CreateBulkFresh;
import dev.furrow.bench.jmh.CreateFresh;
import dev.furrow.bench.jmh.Destroy;
import dev.furrow.bench.jmh.Events;
import dev.furrow.bench.jmh.Fragmented;
import dev.furrow.bench.jmh.Frame;
import dev.furrow.bench.jmh.Hierarchy;
import dev.furrow.bench.jmh.HierarchyShuffled;
import dev.furrow.bench.jmh.Iterate;
import dev.furrow.bench.jmh.LennardJones;
import dev.furrow.bench.jmh.Library;
import dev.furrow.bench.jmh.Logic;
import dev.furrow.bench.jmh.LogicInTurn;
import dev.furrow.bench.jmh.LogicLists;
import dev.furrow.bench.jmh.ManySystems;
import dev.furrow.bench.jmh.Nbody;
import dev.furrow.bench.jmh.OneSystem;
import dev.furrow.bench.jmh.Operation;
import dev.furrow.bench.jmh.RandomGather;
import dev.furrow.bench.jmh.RandomGet;
import dev.furrow.bench.jmh.Rewind;
import dev.furrow.bench.jmh.RewindSparse;
import dev.furrow.bench.jmh.SaveLoad;
import dev.furrow.bench.jmh.SceneLoad;
import dev.furrow.bench.jmh.Toggle;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Each workload: what is measured, on which sides, and the target that Furrow must reach. */
enum Workload {
  ITERATE,
  FRAGMENTED,
  FRAME,
  CREATE,
  CREATE_BULK,
  DESTROY,
  ADD_REMOVE,
  ADD_REMOVE_BATCH,
  ADD_REMOVE_BULK,
  TOGGLE,
  RANDOM_GET,
  RANDOM_GATHER,
  MEMORY,
  CHURN,
  MANY_SYSTEMS,
  THREADS,
  CHANGED,
  HIERARCHY,
  EVENTS,
  LOGIC,
  APP_START,
  SCENE,
  BROADCAST,
  SNAPSHOT,
  SAVE_LOAD,
  NBODY,
  LENNARD_JONES,
  FLOCKING,
  SCHELLING,
  WOLF_SHEEP,
  BOIDS,
  INSPECTOR,
  TABLES,
  SWEEP,
  SYSTEMS,
  SCALAR,
  GROWTH,
  COLD,
  STARTUP,
  SCALING;

  static final int SMALL = 10_000;
  static final int LARGE = 1_000_000;
  static final int HUGE = 10_000_000;

  static final List<Library> MAIN_SIDES = List.of(FURROW, ARTEMIS, DOMINION);
  static final List<Library> POOLED_SIDES = List.of(FURROW, ARTEMIS, ARTEMIS_POOLED, DOMINION);
  static final List<Library> ALL_SIDES = List.of(FURROW, ARTEMIS, DOMINION, ASHLEY, ARRAYS);
  static final List<Library> CHANGED_SIDES = List.of(FURROW, FURROW_FULL_SCAN);
  static final List<Library> EVENT_SIDES = List.of(FURROW, ARRAY_DEQUE);
  static final List<Library> LOGIC_SIDES = List.of(FURROW, Library.OBJECTS);
  static final List<Library> BY_HAND_SIDES = List.of(FURROW, Library.FURROW_BY_HAND);
  static final List<Library> DOUBLE_SIDES = List.of(FURROW, DOUBLE_ARRAYS);

  static final List<Workload> WHOLE_RUNS = List.of(FLOCKING, SCHELLING, WOLF_SHEEP, BOIDS);
  static final List<Workload> IN_TURNS = List.of(INSPECTOR, TABLES, SWEEP);
  static final String ONE_THREAD = "furrow-1-thread";

  private static final String NANOS = "ns/entity";

  static Workload named(String label) {
    for (Workload workload : values()) {
      if (workload.label().equals(label)) {
        return workload;
      }
    }
    throw new IllegalArgumentException(
        "There is no workload named '%s'. Choose from: %s."
            .formatted(label, String.join(", ", Benchmarks.workloads())));
  }

  String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  List<Row> measure(Trials trials) throws IOException {
    return switch (this) {
      case ITERATE -> race(trials, new Iterate(), ALL_SIDES, 8, 4);
      case FRAGMENTED -> race(trials, new Fragmented(), MAIN_SIDES, 5, 4);
      case FRAME -> race(trials, new Frame(), ALL_SIDES, 6, 6);
      case CREATE -> creation(trials, new Create(), new CreateFresh(), 1.5);
      case CREATE_BULK -> creation(trials, new CreateBulk(), new CreateBulkFresh(), 6);
      case DESTROY -> race(trials, new Destroy(), MAIN_SIDES, 1.2, 1.2);
      case ADD_REMOVE -> race(trials, new AddRemove(), MAIN_SIDES, 0.4, 0.4);
      case ADD_REMOVE_BATCH -> race(trials, new AddRemoveBatch(), MAIN_SIDES, 1, 1);
      case ADD_REMOVE_BULK -> race(trials, new AddRemoveBulk(), POOLED_SIDES, 20, 20);
      case TOGGLE -> race(trials, new Toggle(), POOLED_SIDES, 5, 5);
      case RANDOM_GET -> race(trials, new RandomGet(), MAIN_SIDES, 0.35, 0.7);
      case RANDOM_GATHER -> race(trials, new RandomGather(), MAIN_SIDES, 0.35, 0.7);
      case MEMORY -> List.of(memory(trials, SMALL), memory(trials, LARGE));
      case CHURN -> race(trials, new Churn(), MAIN_SIDES, 3, 3);
      case MANY_SYSTEMS -> raceAt(trials, new ManySystems(), MAIN_SIDES, 100, "ns/tick", 1);
      case THREADS -> List.of(threads(trials));
      case CHANGED -> race(trials, new Changed(), CHANGED_SIDES, 10, 10);
      case HIERARCHY -> hierarchy(trials);
      case EVENTS -> race(trials, new Events(), EVENT_SIDES, 2, 2);
      case LOGIC -> logic(trials);
      case APP_START -> appStart(trials);
      case SCENE -> scene(trials);
      case BROADCAST -> raceAt(trials, new Broadcast(), LOGIC_SIDES, 1_000, "ns/node", 1);
      case SNAPSHOT -> snapshot(trials);
      case SAVE_LOAD -> race(trials, new SaveLoad(), List.of(FURROW, Library.KRYO), 3, 3);
      case NBODY -> raceAt(trials, new Nbody(), DOUBLE_SIDES, 4_096, "ns/pair", 2);
      case LENNARD_JONES -> raceAt(trials, new LennardJones(), DOUBLE_SIDES, 100_000, "ns/atom", 1);
      case FLOCKING -> new AgentRows(label(), trials).race(StandardModel.FLOCKING);
      case SCHELLING -> new AgentRows(label(), trials).race(StandardModel.SCHELLING);
      case WOLF_SHEEP -> new AgentRows(label(), trials).race(StandardModel.WOLF_SHEEP);
      case BOIDS -> new AgentRows(label(), trials).boids();
      case INSPECTOR -> inspector(trials.effort());
      case TABLES -> TablesFork.rows(label(), trials.effort());
      case SWEEP -> List.of(SweepFork.row(label(), trials.effort()));
      case SYSTEMS -> systems(trials);
      case SCALAR -> scalar(trials);
      case GROWTH -> List.of(GrowthFork.row(label(), trials.effort()));
      case COLD -> List.of(ColdFork.row(label(), trials.effort()));
      case STARTUP -> List.of(startup(trials));
      case SCALING -> List.of(scaling(trials));
    };
  }

  private List<Row> race(
      Trials trials, Operation operation, List<Library> sides, double mustSmall, double mustLarge)
      throws IOException {
    trials.check(operation, sides, SMALL, LARGE);
    return List.of(
        row(label(), trials, operation, sides, SMALL, new Target.Lead(mustSmall)),
        row(label(), trials, operation, sides, LARGE, new Target.Lead(mustLarge)));
  }

  private List<Row> raceAt(
      Trials trials, Operation operation, List<Library> sides, int size, String unit, double must)
      throws IOException {
    trials.check(operation, sides, size, size);
    return List.of(row(label(), trials, operation, sides, size, new Target.Lead(must)).in(unit));
  }

  private List<Row> creation(Trials trials, Operation used, Operation fresh, double must)
      throws IOException {
    List<Row> rows = new ArrayList<>(race(trials, used, POOLED_SIDES, must, must));
    rows.addAll(variant(trials, fresh, "-fresh", MAIN_SIDES, new Target.None()));
    return rows;
  }

  private List<Row> hierarchy(Trials trials) throws IOException {
    List<Row> rows = new ArrayList<>(race(trials, new Hierarchy(), MAIN_SIDES, 2, 2));
    rows.addAll(
        variant(trials, new HierarchyShuffled(), "-shuffled", MAIN_SIDES, new Target.None()));
    return rows;
  }

  private List<Row> logic(Trials trials) throws IOException {
    List<Row> rows = new ArrayList<>(race(trials, new Logic(), LOGIC_SIDES, 2, 2));
    rows.addAll(variant(trials, new LogicLists(), "-lists", LOGIC_SIDES, new Target.Lead(2)));
    rows.addAll(variant(trials, new LogicInTurn(), "-in-turn", LOGIC_SIDES, new Target.None()));
    return rows;
  }

  private List<Row> snapshot(Trials trials) throws IOException {
    List<Library> sides = List.of(FURROW, Library.SEGMENT_COPY);
    List<Row> rows = new ArrayList<>(race(trials, new Rewind(), sides, 0.5, 0.5));
    rows.addAll(variant(trials, new RewindSparse(), "-sparse", sides, new Target.None()));
    return rows;
  }

  private List<Row> appStart(Trials trials) throws IOException {
    int size = FiftyFeatures.ALL.size();
    Target none = new Target.None();
    trials.check(new AppStart(), BY_HAND_SIDES, size, size);
    return List.of(
        row(label(), trials, new AppStart(), BY_HAND_SIDES, size, none).in("ns/feature"),
        new Row(
            label() + "-cold",
            size,
            "s",
            trials.startup(FurrowApp.class),
            Map.of(),
            Map.of(),
            null,
            none));
  }

  private List<Row> scene(Trials trials) throws IOException {
    trials.check(new SceneLoad(), BY_HAND_SIDES, SMALL, 10 * SMALL);
    Row small = row(label(), trials, new SceneLoad(), BY_HAND_SIDES, SMALL, new Target.None());
    Target linear = new Target.Growth(small.furrow(), 2);
    return List.of(small, row(label(), trials, new SceneLoad(), BY_HAND_SIDES, 10 * SMALL, linear));
  }

  private List<Row> inspector(Effort effort) throws IOException {
    List<Row> rows = new ArrayList<>(InspectorFork.rows(label(), LARGE, 1, effort));
    rows.addAll(InspectorFork.rows(label(), LARGE, 2, effort));
    return rows;
  }

  private List<Row> scalar(Trials trials) throws IOException {
    List<Library> sides = List.of(Library.FURROW_SCALAR, ARTEMIS, DOMINION, ASHLEY);
    List<Row> rows =
        new ArrayList<>(variant(trials, new Iterate(), "-iterate", sides, new Target.Lead(2)));
    rows.addAll(variant(trials, new Frame(), "-frame", sides, new Target.Lead(2)));
    return rows;
  }

  private List<Row> systems(Trials trials) throws IOException {
    List<Library> sides = List.of(FURROW, FURROW_CALLED);
    List<Row> rows = new ArrayList<>();
    for (String specimen : trials.checkedSpecimens(SMALL)) {
      String name = label() + "/" + specimen;
      rows.add(row(name, trials.brief(), OneSystem.of(specimen), sides, SMALL, new Target.Lead(1)));
    }
    return rows;
  }

  private List<Row> variant(
      Trials trials, Operation operation, String suffix, List<Library> sides, Target must)
      throws IOException {
    trials.check(operation, sides, SMALL, LARGE);
    return List.of(
        row(label() + suffix, trials, operation, sides, SMALL, must),
        row(label() + suffix, trials, operation, sides, LARGE, must));
  }

  private static Row row(
      String name, Trials trials, Operation operation, List<Library> sides, int size, Target must)
      throws IOException {
    List<Trials.Entrant> entrants = sides.stream().map(s -> new Trials.Entrant(s, size)).toList();
    List<Timing> timings = trials.time(operation, entrants);
    List<Double> nanos = timings.stream().map(Timing::nanos).toList();
    return Row.of(name, size, NANOS, sides, nanos, timings.getFirst().bytes(), must);
  }

  private Row memory(Trials trials, int size) throws IOException {
    List<Double> bytes = new ArrayList<>();
    for (Library side : MAIN_SIDES) {
      bytes.add(trials.footprint(side, size));
    }
    return Row.of(label(), size, "B/entity", MAIN_SIDES, bytes, null, new Target.Lead(2));
  }

  private Row threads(Trials trials) throws IOException {
    List<Library> sides = List.of(FURROW_2_THREADS, FURROW);
    trials.check(new Frame(), sides, LARGE, LARGE);
    Row row = row(label(), trials, new Frame(), sides, LARGE, new Target.Lead(1.6));
    Map<String, Double> rival = Map.of(ONE_THREAD, row.peers().values().iterator().next());
    return new Row(
        label(), LARGE, NANOS, row.furrow(), rival, Map.of(), row.bytesPerOp(), row.must());
  }

  private Row startup(Trials trials) throws IOException {
    double seconds = trials.startup(FirstTick.class);
    Target must = new Target.Under(1.5);
    return new Row(label(), FirstTick.ENTITIES, "s", seconds, Map.of(), Map.of(), null, must);
  }

  private Row scaling(Trials trials) throws IOException {
    trials.check(new Iterate(), List.of(FURROW, ARRAYS), LARGE, HUGE);
    List<Timing> timings =
        trials.time(
            new Iterate(),
            List.of(
                new Trials.Entrant(FURROW, HUGE),
                new Trials.Entrant(ARRAYS, HUGE),
                new Trials.Entrant(FURROW, LARGE)));
    Timing huge = timings.getFirst();
    double large = timings.getLast().nanos();
    Map<String, Double> baselines =
        Map.of(ARRAYS.label(), timings.get(1).nanos(), "furrow-1m", large);
    Target must = new Target.Growth(large, 1.3);
    return new Row(label(), HUGE, NANOS, huge.nanos(), Map.of(), baselines, huge.bytes(), must);
  }
}
