package dev.furrow.scheduler;

import dev.furrow.query.Access;
import dev.furrow.scheduler.BoundSystem.Trust;
import dev.furrow.scheduler.crew.Crew;
import dev.furrow.spi.Engine;
import dev.furrow.spi.Host;
import dev.furrow.storage.Gate;
import dev.furrow.storage.Gate.Phase;
import dev.furrow.storage.Storage;
import dev.furrow.storage.TableChunk;
import java.lang.constant.ConstantDescs;
import java.util.List;
import java.util.function.IntFunction;

/** Decides how many threads a section is worth, and how finely to cut it. */
final class SectionExecutor {
  /** Shorter stages are not cut finer than chunks. */
  private static final long NANOS_TO_SLICE = 1_000_000;

  private static final int SLICE = Long.SIZE;
  private static final int TASKS_A_THREAD = 4;

  private final Storage storage;
  private final Gate gate;
  private final CommandQueue queue;
  private final IntFunction<Worker> parallelWorkers;
  private final Helpers helpers;
  private final Crew crew;
  private final int threads;
  private int depth;
  private boolean sharedBefore;

  SectionExecutor(Storage storage, CommandQueue queue, Engine.Settings settings) {
    this.storage = storage;
    this.gate = storage.gate();
    this.queue = queue;
    this.parallelWorkers = queue::parallel;
    this.threads = settings.threads();
    this.helpers = new Helpers(gate, threads, settings.pool());
    this.crew = new Crew(helpers, threads);
  }

  /**
   * @param first whether its first system runs, if that has been decided
   */
  void run(Section section, Frame frame, SectionRun.Decision first) {
    storage.settle();
    section.run.begin(frame, first);
    List<Stage> stages = section.fused(storage.toggles().version());
    for (int i = 0; i < stages.size(); i++) {
      stages.get(i).refresh(storage.tables(), TableChunk.MAX_ROWS);
    }
    if (section.trust == Trust.NONE) {
      runSerial(section, stages);
    } else {
      runParallel(section, stages);
    }
  }

  /** Runs an add-on's tasks, from inside a sequential system. */
  void share(int tasks, Host.Task task) {
    List<SharedTasks> jobs = List.of(new SharedTasks(tasks, task));
    Phase outer = gate.switchTo(Phase.PARALLEL);
    try {
      if (threads == 1) {
        Crew.runAlone(jobs);
      } else {
        crew.probe(jobs, threads, () -> sharedBefore = sharedBefore || isOutsideInitialiser());
      }
    } finally {
      gate.switchTo(outer);
    }
  }

  /** Returns how many serial systems are in progress. */
  int depth() {
    return depth;
  }

  void close() {
    helpers.close();
  }

  /** A system that runs inside another must leave that one's workspace as it was. */
  private void runSerial(Section section, List<Stage> stages) {
    BoundSystem system = section.systems.getFirst();
    Worker worker = queue.serial(depth++);
    Phase outer = system.syncs ? gate.beginEdit() : gate.switchTo(Phase.SERIAL);
    String outerSystem = queue.recordFor(system.syncs ? null : system.name);
    try {
      section.run.use(_ -> worker, false);
      Crew.runAlone(stages);
    } finally {
      depth--;
      if (system.syncs) {
        gate.endEdit(outer);
        storage.settle();
      } else {
        gate.switchTo(outer);
      }
      queue.recordFor(outerSystem);
      section.run.end();
    }
  }

  private void runParallel(Section section, List<Stage> stages) {
    Phase outer = gate.switchTo(Phase.PARALLEL);
    String outerSystem = queue.recordFor(null);
    setContended(section, true);
    try {
      if (threads == 1 || (stages.size() == 1 && stages.getFirst().tasks() == 0)) {
        runAlone(section, stages);
      } else {
        runTimed(section, stages);
      }
    } finally {
      setContended(section, false);
      queue.collect();
      gate.switchTo(outer);
      queue.recordFor(outerSystem);
      section.run.end();
    }
  }

  private void runAlone(Section section, List<Stage> stages) {
    section.run.use(parallelWorkers, false);
    Crew.runAlone(stages);
  }

  private void runTimed(Section section, List<Stage> stages) {
    double nanos = 0;
    long tasks = 0;
    for (int i = 0; i < stages.size(); i++) {
      nanos += stages.get(i).nanos();
      tasks += stages.get(i).tasks();
    }
    // Systems that the user has marked parallel() are taken to be slow until they are timed.
    boolean probes =
        Double.isNaN(nanos) && !(section.trust == Trust.VOUCHED && section.systems.size() > 1);
    int hands =
        Double.isNaN(nanos) ? threads : (int) Math.min(threads, nanos / Crew.NANOS_A_THREAD);
    if (probes && tasks > 1) {
      section.run.use(parallelWorkers, true);
      crew.probe(stages, hands, () -> mayShare(section));
    } else if (!probes && hands > 1 && mayShare(section)) {
      List<Stage> finer = cutFor(hands, section, stages);
      section.run.use(parallelWorkers, true);
      crew.run(finer, hands);
    } else {
      runAlone(section, stages);
    }
  }

  /** Where chunks are few, systems run side by side, and slow ones on slices of a chunk. */
  private List<Stage> cutFor(int hands, Section section, List<Stage> fused) {
    boolean few = false;
    for (Stage stage : fused) {
      few |=
          stage.tasks() < (long) hands * TASKS_A_THREAD
              && stage.tasks() > 0
              && !(stage.nanos() < Crew.NANOS_A_THREAD);
    }
    if (!few) {
      return fused;
    }
    List<Stage> apart = section.apart(storage.toggles().version());
    for (Stage stage : apart) {
      stage.refresh(storage.tables(), TableChunk.MAX_ROWS);
      if (stage.tasks() < (long) hands * TASKS_A_THREAD && stage.nanos() >= NANOS_TO_SLICE) {
        stage.refresh(storage.tables(), SLICE);
      }
    }
    return apart;
  }

  /** Only systems that the user vouched for can call the world, and so read rows not their own. */
  private void setContended(Section section, boolean contended) {
    for (int i = 0; section.trust == Trust.VOUCHED && i < section.systems.size(); i++) {
      Access access = section.systems.get(i).body.access();
      access.writes().forEach(type -> storage.catalog().store(type).setContended(contended));
      access.amounts().forEach(type -> storage.catalog().store(type).setContended(contended));
    }
  }

  /**
   * Inside a static initialiser, a helper that touched the class would wait for the caller, which
   * waits for it. Looking is slow, so it stops once a section has been seen outside one.
   */
  private static boolean mayShare(Section section) {
    section.seenOutsideInitialiser = section.seenOutsideInitialiser || isOutsideInitialiser();
    return section.seenOutsideInitialiser;
  }

  private static boolean isOutsideInitialiser() {
    return StackWalker.getInstance()
        .walk(frames ->
            frames.noneMatch(f -> f.getMethodName().equals(ConstantDescs.CLASS_INIT_NAME)));
  }
}
