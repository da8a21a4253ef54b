package dev.furrow.snapshot;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.once;
import static dev.furrow.Systems.visit;

import dev.furrow.Commands;
import dev.furrow.Component;
import dev.furrow.Edit;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.EventReader;
import dev.furrow.Group;
import dev.furrow.Link;
import dev.furrow.MultiComponent;
import dev.furrow.Name;
import dev.furrow.Prefab;
import dev.furrow.Removed;
import dev.furrow.Rng;
import dev.furrow.Transient;
import dev.furrow.World;
import dev.furrow.logic.Actor;
import dev.furrow.logic.Inject;
import dev.furrow.logic.Logic;
import dev.furrow.logic.Logics;
import dev.furrow.logic.Tags;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The program that saved harbour-1.snapshot, with state of every kind. Never change it: that file
 * must load for good. Its code takes any values, so it also serves the fuzzer.
 */
final class Harbour {
  enum Flag implements Component {
    RED,
    BLUE
  }

  enum Notice {
    QUARANTINED,
    LATE
  }

  record Spot(float x, double y) {}

  record Berth(Spot at, boolean tied, byte deck, short draught, char dock, long tonnes, Flag flag)
      implements Component {}

  record Days(int count) implements Component {}

  record Pilot(Entity boat, @Nullable String name) implements Component {}

  record Moored() implements Component {}

  record Crate(int weight, Flag flag) implements MultiComponent {}

  record Tows(int metres) implements Link {}

  record Arrived(Entity ship, @Nullable String from) {}

  record Horn(int blasts) {}

  record Tide(double metres) {}

  @Transient
  record Sprite(int frame) implements Component {}

  static final class Papers implements Component {
    final List<Object> stamps = new ArrayList<>();
    @Nullable Papers copy;
  }

  /** Takes in all that the systems see. */
  static final class Log {
    long sum;
    @Nullable Object curios;

    void note(long value) {
      sum = sum * 31 + value;
    }
  }

  static final class Watch extends Logic {
    @Inject(optional = true)
    @Nullable Log log;

    int heard;

    @Override
    protected void init(Actor self) {
      self.subscribe(Horn.class, this::hear);
    }

    @Override
    protected void run(Actor self) {
      self.poll(Horn.class).forEach(horn -> heard += 100 * horn.blasts());
      if (log != null) {
        log.note(heard + self.tagCount(Notice.LATE));
      }
    }

    void hear(Actor self, Horn horn) {
      heard += horn.blasts();
    }
  }

  static final Prefab TUG =
      Prefab.of("Tug", new Days(0), Flag.RED).child(Prefab.of("Lamp", new Name("lamp")));

  static final List<Class<?>> TYPES =
      List.of(
          Flag.class,
          Notice.class,
          Berth.class,
          Days.class,
          Pilot.class,
          Moored.class,
          Crate.class,
          Tows.class,
          Arrived.class,
          Horn.class,
          Tide.class,
          Sprite.class,
          Papers.class,
          Watch.class);

  private Harbour() {}

  /** Returns a world with the program's code and types, and no entities. */
  static World empty(World.Builder settings, List<Class<?>> types) {
    World world = settings.threads(1).fixedStep(0.07).build();
    types.forEach(type -> {
      world.register(type);
      if (Component.class.isAssignableFrom(type)) {
        var _ = world.query(type).count();
      }
    });
    Logics logics = Logics.of(world);
    Log log = new Log();
    world.setResource(log);
    world.schedule(
        once((Commands commands) -> commands.spawn(new Days(-9))).named("open").in(Group.STARTUP));
    world.schedule(
        each((Days days) -> new Days(days.count() + 1))
            .named("age")
            .without(Moored.class)
            .in(Group.FIXED_UPDATE));
    world.schedule(visit((Entity e, Days days) -> {}).changed(Days.class).named("idle").every(7));
    world.schedule(
        once((EventReader<Arrived> all, Edit edit) ->
                all.forEach(one -> log.note(one.ship().bits() + Objects.hashCode(one.from()))))
            .typed(Arrived.class)
            .named("greet")
            .every(4));
    world.schedule(
        once((Removed<Days> all, Edit edit) -> all.forEach(one -> log.note(one.bits())))
            .typed(Days.class)
            .named("mourn")
            .every(4));
    world.schedule(once((Edit edit, Rng rng) -> traffic(logics, edit, rng, log)).named("traffic"));
    return world;
  }

  static World stocked() {
    World world = empty(World.builder().seed(7), TYPES);
    Logics logics = Logics.of(world);
    Entities tugs = world.spawn(TUG, 6);
    Papers papers = new Papers();
    papers.copy = papers;
    papers.stamps.addAll(
        List.of(
            "\ud800",
            "é".repeat(70),
            new int[] {1, 2},
            new Spot[] {new Spot(1, 2)},
            Optional.of('c')));
    world.set(
        tugs.get(0),
        new Berth(new Spot(Float.NaN, -0.0), true, (byte) -1, (short) 9, 'k', 1L << 40, Flag.BLUE));
    world.set(tugs.get(1), new Pilot(tugs.get(0), "Ada"), new Moored(), new Sprite(3), papers);
    world.set(tugs.get(2), new Crate(5, Flag.RED), new Crate(6, Flag.BLUE));
    world.link(tugs.get(2), new Tows(30), tugs.get(0));
    world.link(tugs.get(1), new Tows(40), tugs.get(0));
    world.disable(tugs.get(3));
    world.disable(tugs.get(4), Days.class);
    logics.actor(tugs.get(5)).add(new Watch());
    logics.actor(tugs.get(5)).addTag(Notice.LATE);
    logics.actor(tugs.get(5)).addTag(Notice.LATE);
    world.setResource(new Tide(1.5));
    world.resource(Log.class).curios =
        List.of(
            new TreeMap<>(Map.of("a", 1L, "b", 2L)),
            Set.of(Notice.LATE),
            Map.of(1, 2f),
            Days.class,
            world,
            new UUID(1, 2),
            new AtomicLong(4),
            papers);
    for (int i = 0; i < 6; i++) {
      world.tick(0.1);
    }
    logics.actor(tugs.get(5)).send(new Horn(2));
    logics.actor(tugs.get(0)).add(new Watch());
    world.destroy(world.spawn(TUG));
    return world;
  }

  /** Ticks, and returns all that was seen as one number. */
  static long run(World world, int ticks) {
    for (int i = 0; i < ticks; i++) {
      world.tick(0.1);
    }
    return world.resource(Log.class).sum;
  }

  private static void traffic(Logics logics, Edit edit, Rng rng, Log log) {
    Entity skiff = edit.spawn(new Days(rng.nextInt(100)));
    logics.world().send(new Arrived(skiff, "port " + rng.nextInt(9)));
    if (rng.chance(0.5)) {
      edit.destroy(skiff);
    }
    edit.query(Days.class)
        .entities()
        .forEach(one -> log.note(one.bits() + edit.get(one, Days.class).count()));
    edit.query()
        .with(Tags.of(Notice.LATE))
        .entities()
        .forEach(one -> logics.actor(one).send(new Horn(1)));
  }
}
