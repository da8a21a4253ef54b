package dev.furrow.world;

import static dev.furrow.Systems.chunks;
import static dev.furrow.Systems.each;
import static dev.furrow.Systems.measure;
import static dev.furrow.Systems.once;
import static dev.furrow.Systems.pairs;
import static dev.furrow.Systems.sync;
import static dev.furrow.Systems.visit;

import dev.furrow.Accumulate;
import dev.furrow.Chunk;
import dev.furrow.Column;
import dev.furrow.Commands;
import dev.furrow.Component;
import dev.furrow.Edit;
import dev.furrow.Entity;
import dev.furrow.EventReader;
import dev.furrow.EventWriter;
import dev.furrow.Lookup;
import dev.furrow.Removed;
import dev.furrow.Rng;
import dev.furrow.SystemSpec;
import dev.furrow.Tick;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The systems that {@link RandomSchedule} draws from. Each uses as little as it can, so that two
 * seldom have a second reason to stay in order that would hide the loss of the first.
 */
final class SystemPool {
  record Heat(float value) implements Component {}

  record Mass(int value) implements Component {}

  record Wear(long value) implements Component {}

  record Peer(Entity entity) implements Component {}

  /** Splits the entities, so that two systems can write one type and share no row. */
  record Red() implements Component {}

  /** Keeps pairs and sequential systems affordable. */
  record Few() implements Component {}

  /** Carries what a system saw into the checksum. */
  record Note(long value) implements Component {}

  record Ping(long value) {}

  record Pong(long value) {}

  record Level(long value) {}

  /** How long the slow systems take. */
  record Effort(int rounds) {}

  /** A mutable resource, which only commutative updates may share. */
  static final class Ledger {
    final AtomicLong total = new AtomicLong();
    final AtomicLong reads = new AtomicLong();
  }

  static final class Fault extends RuntimeException {
    private static final long serialVersionUID = 1;

    Fault(long value) {
      super("value=" + value);
    }
  }

  /** Systems that bear on one another. */
  enum Family {
    ROWS,
    SLOW,
    RANDOM,
    LOOKUPS,
    AMOUNTS,
    REDUCTIONS,
    PAIRS,
    EVENTS,
    COMMANDS,
    CHANGES,
    PARENTS,
    SERIAL,
    VOUCHED,
    FAILURES
  }

  private SystemPool() {}

  static List<SystemSpec> of(Family family) {
    return switch (family) {
      case ROWS -> rows();
      case SLOW -> slow();
      case RANDOM -> random();
      case LOOKUPS -> lookups();
      case AMOUNTS -> amounts();
      case REDUCTIONS -> reductions();
      case PAIRS -> pairings();
      case EVENTS -> events();
      case COMMANDS -> commands();
      case CHANGES -> changes();
      case PARENTS -> parents();
      case SERIAL -> serial();
      case VOUCHED -> vouched();
      case FAILURES -> failures();
    };
  }

  /** Depends on no other system, and so opens an early stage that later ones can overtake into. */
  static SystemSpec bystander() {
    return each((Note n) -> new Note(n.value() + 1)).named("bystander");
  }

  static long stir(long a, long b) {
    long bits = (a * 31 + b + 1) * 0x9E37_79B9_7F4A_7C15L;
    return bits ^ bits >>> 29;
  }

  static long digest(EventReader<?> events) {
    long hash = 0;
    for (int i = 0; i < events.size(); i++) {
      Object event = events.get(i);
      hash = stir(hash, event instanceof Ping ping ? ping.value() : ((Pong) event).value());
    }
    return hash;
  }

  private static List<SystemSpec> rows() {
    return List.of(
        each((Heat h, Tick t) -> new Heat(h.value() * 0.9f + t.dt())).named("cool").requireVector(),
        each((Mass m) -> new Mass(m.value() * 31 + 7)).named("grow").requireVector(),
        each((Wear w) -> new Wear(stir(w.value(), 1))).named("age"),
        each((Mass m) -> new Heat((m.value() & 1023) / 7f)).named("massToHeat"),
        each((Heat h, Wear w) -> new Wear(stir(w.value(), bits(h)))).named("heatToWear"),
        each((Wear w, Mass m) -> new Mass(m.value() ^ (int) w.value())).named("wearToMass"),
        each((Tick t) -> new Heat(t.number() + 0.1f)).named("resetHeat"),
        chunks(SystemPool::scaleByRow).writes(Mass.class).named("scaleByRow"));
  }

  private static void scaleByRow(Chunk chunk) {
    Column.OfInt mass = chunk.ints(Mass.class, "value");
    for (int row = 0; row < chunk.size(); row++) {
      mass.set(row, mass.get(row) * 5 + row + chunk.size());
    }
  }

  private static List<SystemSpec> slow() {
    return List.of(
        each((Mass m, Effort e) -> new Mass((int) churn(m.value(), e))).named("slowMass"),
        each((Wear w, Effort e) -> new Wear(churn(w.value(), e))).named("slowWear"),
        measure((Heat h, Effort e) -> h.value() / (3.0 + (churn(bits(h), e) & 7)))
            .sum()
            .into(SystemPool::level)
            .named("slowSum"),
        visit((Peer p, Effort e, Accumulate<Heat> heat) ->
                heat.add(p.entity(), new Heat((churn(p.entity().bits(), e) & 63) / 7f)))
            .typed(Heat.class)
            .named("slowAmounts"),
        visit(
                (Entity self, Mass m, Effort e, EventWriter<Ping> out, Commands c) -> {
                  long value = churn(m.value(), e);
                  if (value % 8 == 0) {
                    out.send(new Ping(value));
                    c.spawn(new Note(self.bits()));
                  }
                })
            .named("slowSender"));
  }

  private static long churn(long value, Effort effort) {
    for (int round = 0; round < effort.rounds(); round++) {
      value = stir(value, round);
    }
    return value;
  }

  private static List<SystemSpec> random() {
    return List.of(
        each((Heat h, Rng r) -> new Heat(h.value() + (float) r.nextGaussian())).named("jitter"),
        each((Mass m, Rng r) -> new Mass(m.value() + r.nextInt(1000))).named(RandomSchedule.TWIN),
        each((Wear w, Rng r) -> new Wear(w.value() ^ r.nextLong())).named(RandomSchedule.TWIN),
        once((Rng r, Commands c) -> c.spawn(new Note(r.nextLong()))).named(RandomSchedule.TWIN));
  }

  private static List<SystemSpec> lookups() {
    return List.of(
        each(SystemPool::peerHeatToWear),
        each(SystemPool::peerMassToHeat),
        each((Tick t) -> new Heat(t.dt())).named("clearHeat"),
        each(SystemPool::diffuse).optional(Red.class, Peer.class),
        each(SystemPool::diffuse),
        each(SystemPool::diffuse).with(Red.class),
        each((Heat h) -> new Heat(h.value() + 1)).without(Red.class).named("warmOthers"));
  }

  private static Wear peerHeatToWear(Wear w, Peer p, Lookup<Heat> heat) {
    return new Wear(stir(w.value(), bits(heat.getOrDefault(p.entity(), new Heat(0)))));
  }

  private static Heat peerMassToHeat(Peer p, Lookup<Mass> mass) {
    return new Heat((mass.getOrDefault(p.entity(), new Mass(1)).value() & 255) / 3f);
  }

  private static Heat diffuse(Heat h, Peer p, Lookup<Heat> heat) {
    Heat other = p == null ? h : heat.getOrDefault(p.entity(), h);
    return new Heat(h.value() * 0.6f + other.value() * 0.3f);
  }

  private static List<SystemSpec> amounts() {
    return List.of(
        visit(SystemPool::giveHeat),
        visit(SystemPool::giveHeatByWear),
        visit(SystemPool::giveMass),
        each(SystemPool::shareHeat));
  }

  /** The amounts are ragged, so that their order shows in the rounding. */
  private static void giveHeat(Peer p, Mass m, Accumulate<Heat> heat) {
    heat.add(p.entity(), new Heat((m.value() & 4095) / 77f));
  }

  private static void giveHeatByWear(Peer p, Wear w, Accumulate<Heat> heat) {
    heat.add(p.entity(), new Heat((w.value() & 4095) / 77f));
  }

  private static void giveMass(Peer p, Wear w, Accumulate<Mass> mass) {
    mass.add(p.entity(), new Mass((int) w.value()));
  }

  private static Heat shareHeat(Heat h, Peer p, Accumulate<Heat> heat) {
    heat.add(p.entity(), new Heat(h.value() / 3));
    return new Heat(h.value() / 2);
  }

  private static List<SystemSpec> reductions() {
    return List.of(
        measure((Heat h) -> h.value() / 3.0).sum().into(SystemPool::level).named("sumHeat"),
        measure((Mass m) -> m.value())
            .longSum()
            .into((Long sum) -> new Level(sum))
            .named("sumMass"),
        measure((Wear w) -> w.value())
            .reduce(0L, (Long a, Long b) -> stir(a, b))
            .into((Long hash) -> new Level(hash))
            .named("foldWear"),
        each((Wear w, Level l) -> new Wear(stir(w.value(), l.value()))).named("levelToWear"),
        once((Level l, Commands c) -> c.spawn(new Note(l.value()))).named("noteLevel"),
        each((Mass m) -> new Mass(m.value() + 3)).runIf(SystemPool::isHigh).named("growIfHigh"));
  }

  private static Level level(Double sum) {
    return new Level(Double.doubleToLongBits(sum));
  }

  static boolean isHigh(Level level) {
    return stir(level.value(), 0) < 0;
  }

  private static List<SystemSpec> pairings() {
    return List.of(
        pairs((Mass a, Mass b) -> new Heat(((a.value() - b.value()) & 15) / 700f))
            .with(Few.class)
            .named("rub"),
        pairs((Heat a, Heat b) -> new Heat((b.value() - a.value()) / 900))
            .with(Few.class)
            .named("conduct"));
  }

  private static List<SystemSpec> events() {
    return List.of(
        visit(SystemPool::pingMass),
        visit(SystemPool::pingWear),
        visit(SystemPool::sendEither),
        once(SystemPool::pingOnce),
        once(SystemPool::notePings),
        once(SystemPool::echo),
        each(SystemPool::countPongs));
  }

  private static void pingMass(Mass m, EventWriter<Ping> out) {
    if (m.value() % 4 == 0) {
      out.send(new Ping(m.value()));
    }
  }

  private static void pingWear(Wear w, EventWriter<Ping> out) {
    if (w.value() % 4 == 0) {
      out.send(new Ping(w.value()));
    }
  }

  private static void pingOnce(Tick tick, EventWriter<Ping> out) {
    out.send(new Ping(tick.number()));
  }

  private static void sendEither(Heat h, EventWriter<Record> out) {
    out.send(bits(h) % 2 == 0 ? new Ping(bits(h)) : new Pong(bits(h)));
  }

  private static void notePings(EventReader<Ping> pings, Commands commands) {
    commands.spawn(new Note(digest(pings)));
  }

  private static void echo(EventReader<Ping> pings, EventWriter<Pong> out) {
    out.send(new Pong(digest(pings)));
  }

  private static Wear countPongs(Wear w, EventReader<Pong> pongs) {
    return new Wear(stir(w.value(), pongs.size()));
  }

  private static List<SystemSpec> commands() {
    return List.of(visit(SystemPool::reshape), visit(SystemPool::toggle).includeDisabled(), sync());
  }

  private static void reshape(Entity self, Mass m, Commands commands) {
    switch ((int) (stir(m.value(), self.bits()) & 63)) {
      case 0 -> commands.destroy(self);
      case 1 -> commands.spawn(new Mass(m.value() + 1), new Heat(1), new Peer(self));
      case 2 -> commands.spawnThen(new Wear(m.value()), (made, c) -> c.set(self, new Peer(made)));
      case 3 -> commands.set(self, new Red());
      case 4 -> commands.remove(self, Red.class);
      case 5 -> commands.remove(self, Heat.class);
      case 6 -> commands.send(new Ping(self.bits()));
      default -> {}
    }
  }

  private static void toggle(Entity self, Wear w, Commands commands) {
    switch ((int) (w.value() & 15)) {
      case 0 -> commands.disable(self, Red.class);
      case 1 -> commands.enable(self, Red.class);
      case 2 -> commands.disable(self, Heat.class);
      case 3 -> commands.enable(self, Heat.class);
      case 4 -> commands.disable(self);
      case 5, 6 -> commands.enable(self);
      default -> {}
    }
  }

  private static List<SystemSpec> changes() {
    return List.of(
        each((Mass m) -> new Mass(m.value() % 3 == 0 ? m.value() + 1 : m.value())).named("nudge"),
        each((Wear w) -> new Wear(stir(w.value(), 2))).changed(Mass.class).named("onMass"),
        each((Mass m) -> new Mass(m.value() + 2)).changed(Heat.class).named("onHeat"),
        each((Wear w) -> new Wear(stir(w.value(), 3))).added(Red.class).named("onRed"),
        once(SystemPool::noteRemovals));
  }

  private static void noteRemovals(Removed<Heat> removed, Commands commands) {
    commands.spawn(new Note(removed.isEmpty() ? 0 : removed.get(removed.size() - 1).bits()));
  }

  private static List<SystemSpec> parents() {
    return List.of(
        each((Mass own, Mass parent) -> new Mass(own.value() * 3 + parent.value()))
            .fromParent(Mass.class)
            .named("inheritMass"),
        each((Wear own, Heat parent) -> new Wear(stir(own.value(), bits(parent))))
            .fromParent(Heat.class)
            .named("parentHeatToWear"),
        each((Mass parent) -> new Heat(parent.value() & 63))
            .fromParent(Mass.class)
            .named("parentMassToHeat"));
  }

  private static List<SystemSpec> serial() {
    return List.of(
        visit(SystemPool::trade).with(Few.class),
        visit(SystemPool::trade).with(Few.class).shuffled().named("shuffledTrade"),
        visit((Mass m, Ledger l) -> l.total.set(stir(l.total.get(), m.value()))).named("audit"));
  }

  private static void trade(Entity self, Mass m, Peer p, Edit edit) {
    if (edit.has(p.entity(), Mass.class)) {
      int theirs = edit.get(p.entity(), Mass.class).value();
      edit.set(p.entity(), new Mass(theirs * 3 + m.value()));
    } else {
      edit.set(self, new Peer(edit.spawn(m, new Heat(2))));
    }
    if (m.value() % 32 == 0) {
      edit.destroy(p.entity());
    }
  }

  private static List<SystemSpec> vouched() {
    return List.of(
        visit((Mass m, Ledger l) -> l.total.addAndGet(m.value())).parallel().named("deposit"),
        each(
                (Wear w, Ledger l) -> {
                  l.reads.incrementAndGet();
                  return new Wear(stir(w.value(), l.total.get()));
                })
            .parallel()
            .named("withdraw"));
  }

  private static List<SystemSpec> failures() {
    return List.of(
        each((Mass m, Tick t) -> new Mass((int) orFault(m.value(), t))).named("massFault"),
        visit((Wear w, Tick t) -> orFault(w.value(), t)).named("wearFault"),
        each((Mass m, Tick t) -> new Wear(1000 / (t.number() < 3 ? 1 : m.value() & 31)))
            .named("divide"),
        once((Level l, Tick t) -> orFault(l.value() & 63, t)).named("levelFault"));
  }

  /** Spares the first ticks, in which the executor has no timings and so cuts nothing finer. */
  private static long orFault(long value, Tick tick) {
    if (tick.number() >= 3 && stir(value, tick.number()) % 16 == 0) {
      throw new Fault(value);
    }
    return value + 1;
  }

  private static long bits(Heat heat) {
    return Float.floatToIntBits(heat.value());
  }
}
