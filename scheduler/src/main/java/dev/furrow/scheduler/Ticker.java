package dev.furrow.scheduler;

import dev.furrow.Entity;
import dev.furrow.Group;
import dev.furrow.Tick;
import dev.furrow.scheduler.SectionRun.Decision;
import dev.furrow.spi.Boundary;
import dev.furrow.spi.Extension;
import dev.furrow.spi.Ticks;
import dev.furrow.spi.image.Counters;
import dev.furrow.storage.Gate;
import dev.furrow.storage.Gate.Phase;
import dev.furrow.storage.HeldObjects;
import dev.furrow.storage.Storage;
import dev.furrow.storage.Watch;
import dev.furrow.storage.events.Events;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs ticks and single systems, and applies their commands. Only the thread that holds the world
 * may call it.
 */
final class Ticker {
  private static final String ELAPSED = "elapsed";
  private static final List<String> LAST_TICK =
      List.of("last step", "last alpha", "last elapsed", "last number");

  private final Storage storage;
  private final Gate gate;
  private final Events events;
  private final CommandQueue queue;
  private final SectionExecutor executor;
  private final ObserverCalls observerCalls;
  final List<Boundary> boundaries = new ArrayList<>();
  private long completed;
  private double elapsed;

  /** The ticks before this one have been run before. */
  long replayUntil;

  /** Whether a file has been loaded, and no tick has begun since. */
  private boolean loaded;

  /** What a system is given now, or between ticks, the last tick's step. */
  private Tick current = Tick.of(0, 0);

  /**
   * The counters of the last tick, which stand for it after a restore so that that allocates
   * nothing.
   */
  private final long[] restored = new long[LAST_TICK.size()];

  private boolean isRestored;

  /** Null but in a tick that a watcher runs. */
  private @Nullable Hearing hearing;

  Ticker(Storage storage, Events events, CommandQueue queue, SectionExecutor executor) {
    this.storage = storage;
    this.gate = storage.gate();
    this.events = events;
    this.queue = queue;
    this.executor = executor;
    this.observerCalls = new ObserverCalls(storage, queue, () -> completed);
  }

  ObserverCalls observerCalls() {
    return observerCalls;
  }

  Tick current() {
    if (isRestored) {
      isRestored = false;
      current = tickOf(restored);
    }
    return current;
  }

  private void setCurrent(Tick tick) {
    current = tick;
    isRestored = false;
  }

  long completed() {
    return completed;
  }

  void save(Counters counters) {
    counters.put(Counters.TICKS, completed);
    counters.put(ELAPSED, Double.doubleToLongBits(elapsed));
    if (!isRestored) {
      restored[0] = Double.doubleToLongBits(current.seconds());
      restored[1] = Double.doubleToLongBits(current.alpha());
      restored[2] = Double.doubleToLongBits(current.elapsed());
      restored[3] = current.number();
    }
    for (int i = 0; i < restored.length; i++) {
      counters.put(LAST_TICK.get(i), restored[i]);
    }
  }

  /** Returns the last tick, or throws if there can have been none like it. */
  static Tick lastTickIn(Counters counters) {
    return tickOf(LAST_TICK.stream().mapToLong(counters::get).toArray());
  }

  private static Tick tickOf(long[] last) {
    return Tick.of(Double.longBitsToDouble(last[0]), last[3])
        .withAlpha(Double.longBitsToDouble(last[1]))
        .withElapsed(Double.longBitsToDouble(last[2]));
  }

  void restore(Counters counters, boolean isFromFile) {
    replayUntil = isFromFile ? 0 : Math.max(replayUntil, completed);
    loaded |= isFromFile;
    completed = counters.get(Counters.TICKS);
    elapsed = Double.longBitsToDouble(counters.get(ELAPSED));
    for (int i = 0; i < restored.length; i++) {
      restored[i] = counters.get(LAST_TICK.get(i));
    }
    isRestored = true;
  }

  void tick(double seconds, Schedule schedule, Mailbox mailbox, @Nullable Hearing heard) {
    Tick tick =
        Tick.of(seconds, completed).withElapsed(elapsed).withReplay(completed < replayUntil);
    schedule.checkOrder();
    if (loaded) {
      loaded = false;
      Watch.stopUnclaimed(storage);
      events.dropUnclaimed();
    }
    Flight.TickRun flight = Flight.beginTick();
    boolean recorded = Flight.recordsSystems();
    setCurrent(tick);
    storage.settle();
    Phase outer = gate.switchTo(Phase.TICKING);
    try {
      if (heard == null) {
        for (int batches = mailbox.size(); batches > 0; batches--) {
          deliver(mailbox.take());
        }
      } else {
        hearing = heard;
        heard.input(
            Ticks.INBOX,
            !heard.batches().isEmpty(),
            () -> heard.batches().forEach(batch -> deliver(mailbox.take(batch))));
      }
      schedule.checkResources();
      List<BoundGroup> groups = schedule.groups();
      for (int i = 0; i < groups.size(); i++) {
        crossBoundary(groups.get(i), 0);
        tick = run(groups.get(i), tick, recorded);
      }
      crossBoundary(null, 0);
      events.endTick();
      List<Extension> extensions = storage.extensions().inOrderMade();
      for (int i = 0; i < extensions.size(); i++) {
        extensions.get(i).endTick();
      }
      completed++;
      elapsed += seconds;
    } finally {
      setCurrent(tick);
      hearing = null;
      leave(outer);
    }
    if (flight != null) {
      flight.end(completed - 1, storage.count());
    }
  }

  /**
   * Runs a system whatever its place and conditions say. Inside another, its commands join that
   * one's.
   */
  void run(BoundSystem system) {
    Section section = new Section(List.of(system));
    boolean inTick = gate.phase() != Phase.IDLE;
    Frame frame =
        new Frame(
            "",
            inTick
                ? current()
                : Tick.of(current().seconds(), completed)
                    .withElapsed(elapsed)
                    .withAlpha(current().alpha()),
            completed,
            Flight.recordsSystems());
    if (!gate.isDirect()) {
      runNested(system, section, frame);
      return;
    }
    Tick before = current();
    setCurrent(frame.tick());
    Phase outer = gate.switchTo(Phase.TICKING);
    try {
      execute(section, frame, Decision.RUNS);
      apply();
    } finally {
      setCurrent(before);
      leave(outer);
    }
  }

  /** Returns the tick for later groups. */
  private Tick run(BoundGroup group, Tick tick, boolean recorded) {
    FixedClock clock = group.clock;
    if (clock == null) {
      pass(group, tick, recorded);
      return tick;
    }
    int steps = group.enabled ? clock.advance(tick.seconds()) : 0;
    if (group.isEmpty()) {
      clock.take(steps);
    }
    for (int step = 0; step < steps && !group.isEmpty(); step++) {
      crossBoundary(group, step + 1);
      pass(group, clock.next().withReplay(tick.isReplay()), recorded);
      clock.take(1);
    }
    return group.name.equals(Group.FIXED_UPDATE.name()) ? tick.withAlpha(clock.alpha()) : tick;
  }

  private void pass(BoundGroup group, Tick tick, boolean recorded) {
    if (!group.sections().isEmpty() && group.isStartup()) {
      group.spend(false);
    }
    List<Section> sections = group.sections();
    setCurrent(tick);
    if (sections.isEmpty() || !asks(group, tick)) {
      return;
    }

    Hearing tracer = tracer();
    if (tracer != null || replaceObservedObjects(sections)) {
      sections = Section.singly(sections);
    }
    Frame frame = new Frame(group.name, tick, completed, recorded);
    for (int i = 0; i < sections.size(); i++) {
      BoundSystem first = sections.get(i).systems.getFirst();
      Decision decision =
          !first.asksAlone && !first.syncs
              ? Decision.OPEN
              : asks(first, tick) ? Decision.RUNS : Decision.SKIPS;
      if (first.syncs && decision == Decision.RUNS) {
        apply(group);
      }
      execute(sections.get(i), frame, decision);
      if (tracer != null) {
        tracer.afterSystem(first);
      }
      if (first.syncs && decision == Decision.RUNS) {
        apply(group);
      }
    }
    apply(group);
    group.runs++;
  }

  private void execute(Section section, Frame frame, Decision decision) {
    if (!storage.observers().seeObjects() || !replacesObservedObjects(section)) {
      executor.run(section, frame, decision);
      return;
    }
    try (var _ = HeldObjects.open(storage)) {
      executor.run(section, frame, decision);
    }
    queue.throwFailure();
  }

  /** Such systems run one at a time, or an object that one makes and the next drops is missed. */
  private boolean replaceObservedObjects(List<Section> sections) {
    return storage.observers().seeObjects()
        && sections.stream().anyMatch(this::replacesObservedObjects);
  }

  private boolean replacesObservedObjects(Section section) {
    return section.systems.stream()
        .flatMap(system -> system.body.access().writes().stream())
        .anyMatch(storage.observers()::seeObjectsOf);
  }

  private void deliver(CommandBuffer batch) {
    queue.add(Ticks.INBOX, batch);
    apply();
  }

  /**
   * @param next null after the last group
   * @param step from 1 before a fixed step; else 0
   */
  private void crossBoundary(@Nullable BoundGroup next, int step) {
    if (hearing == null) {
      runBoundaries();
    } else {
      hearing.input(
          next == null
              ? "after the last group"
              : "before " + next.name + (step == 0 ? "" : ", step " + step),
          boundaries.stream().anyMatch(Boundary::isDue),
          this::runBoundaries);
    }
  }

  private @Nullable Hearing tracer() {
    return hearing != null && hearing.listener().isTracing() ? hearing : null;
  }

  private void runBoundaries() {
    for (int i = 0; i < boundaries.size(); i++) {
      Boundary boundary = boundaries.get(i);
      if (boundary.isDue()) {
        queue.callEditing(boundary.name(), Entity.NONE, completed, boundary::run);
        queue.throwFailure();
        apply();
      }
    }
  }

  /** Tests conditions as a serial system would. */
  private boolean asks(Member member, Tick tick) {
    if (!member.hasTurn(tick) || member.conditions.isEmpty()) {
      return member.hasTurn(tick);
    }
    boolean[] holds = {false};
    queue.callSerially(
        member.name, Entity.NONE, completed, (_, _) -> holds[0] = member.conditionsHold(tick));
    queue.throwFailure();
    return holds[0];
  }

  private void apply(BoundGroup group) {
    apply();
    if (group.isStartup()) {
      group.spend(true);
    }
  }

  private void apply() {
    Hearing tracer = tracer();
    if (tracer == null || gate.isInEdit()) {
      queue.apply(completed);
    } else {
      queue.applyTraced(completed, tracer::afterCommands);
    }
    queue.clear();
    observerCalls.reset();
  }

  @SuppressWarnings("ReachabilityFenceUsage") // Its callers are finally blocks.
  private void leave(Phase outer) {
    gate.switchTo(outer);
    queue.clear();
    observerCalls.reset();
    // Keeps the cleaner of a world that nobody holds from freeing it in mid-tick.
    Reference.reachabilityFence(storage);
  }

  private void runNested(BoundSystem system, Section section, Frame frame) {
    if (system.syncs) {
      throw new IllegalStateException(
          system.name
              + " changes entities at once, so it cannot run inside a system that has no Edit. Use Commands.");
    }
    storage.markPendingChanges();
    int mark = queue.mark();
    try {
      execute(section, frame, Decision.RUNS);
    } catch (RuntimeException | Error e) {
      // The outer system may catch this and go on.
      queue.dropAfter(mark);
      throw e;
    }
  }
}
