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
import dev.furrow.Tick;
import dev.furrow.World;
import dev.furrow.logic.Actor;
import dev.furrow.logic.Inject;
import dev.furrow.logic.Logic;
import dev.furrow.logic.Logics;
import dev.furrow.logic.Tags;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A small program that has state of every kind, and changes all of it each tick. */
final class Farm {
  enum Mood implements Component {
    CALM,
    CROSS
  }

  enum Status {
    ITCHY
  }

  record Point(float x, double y) {}

  record Place(Point at, boolean indoors) implements Component {}

  record Age(int ticks) implements Component {}

  record Friend(Entity other, String nickname) implements Component {}

  record Asleep() implements Component {}

  record Meal(short grams, Mood taste) implements MultiComponent {}

  record Owes(int coins) implements Link {}

  record Born(Entity calf, String note) {}

  record Poke(int force) {}

  record Weather(long seed) {}

  static final class Diary implements Component {
    final List<String> lines = new ArrayList<>();
    final int[] counts = new int[3];
  }

  /** Takes in all that readers see, so that a difference in any shows in the checksum. */
  static final class Ledger {
    long sum;
    final Map<String, Integer> tally = new LinkedHashMap<>();

    void note(String what, long value) {
      sum = sum * 31 + value + tally.merge(what, 1, Integer::sum);
    }
  }

  static final class Fidget extends Logic {
    @Inject Ledger ledger;
    private final float gain;
    int pokes;

    Fidget(float gain) {
      this.gain = gain;
    }

    @Override
    protected void init(Actor self) {
      self.subscribe(Poke.class, (_, poke) -> pokes += poke.force());
    }

    @Override
    protected void run(Actor self) {
      self.poll(Poke.class).forEach(poke -> ledger.note("polled", poke.force()));
      if (self.rng().chance(gain)) {
        self.addTag(Status.ITCHY);
      } else {
        self.removeTag(Status.ITCHY);
      }
      ledger.note("pokes", pokes);
    }
  }

  static final Prefab CALF =
      Prefab.of("Calf", new Age(0), Mood.CALM, new Place(new Point(0, 0), false))
          .child(Prefab.of("Bell", new Name("bell")));

  private Farm() {}

  /** Returns a world with the program's code and types, and no entities. */
  static World empty(World.Builder settings) {
    World world = settings.fixedStep(0.07).build();
    world.register(
        Mood.class,
        Status.class,
        Place.class,
        Age.class,
        Friend.class,
        Asleep.class,
        Meal.class,
        Owes.class,
        Born.class,
        Poke.class,
        Weather.class,
        Diary.class,
        Fidget.class);
    Logics logics = Logics.of(world);
    world.setResource(new Ledger());
    world.schedule(
        once((Commands commands) -> commands.spawn(new Age(-5))).named("first").in(Group.STARTUP));
    world.schedule(each(Farm::wander).without(Asleep.class).in(Group.FIXED_UPDATE));
    world.schedule(each((Age age) -> new Age(age.ticks() + 1)).named("grow").with(Mood.class));
    world.schedule(
        visit((Entity e, Age age, Ledger ledger) -> ledger.note("changed", e.bits() + age.ticks()))
            .changed(Age.class)
            .named("watch")
            .every(3));
    world.schedule(once(Farm::readBirths).every(2));
    world.schedule(once(Farm::readDeaths).every(4));
    world.schedule(once((Edit edit, Rng rng) -> stir(world, logics, edit, rng)).named("stir"));
    world.schedule(
        once((Ledger ledger, Commands commands) -> commands.setResource(new Weather(ledger.sum)))
            .named("sum")
            .in(Group.CLEANUP));
    return world;
  }

  static World stocked(World.Builder settings, int count) {
    World world = empty(settings);
    world.spawn(CALF, count, i -> new Place(new Point(i, world.rng().nextDouble()), i % 2 == 0));
    return world;
  }

  /** Ticks, and returns each checksum. */
  static List<Long> run(World world, int ticks) {
    List<Long> sums = new ArrayList<>();
    for (int i = 0; i < ticks; i++) {
      world.tick(0.1);
      sums.add(world.checksum());
    }
    return sums;
  }

  private static Place wander(Place place, Rng rng, Tick tick) {
    return new Place(
        new Point(place.at().x() + rng.nextFloat(), place.at().y() + tick.elapsed()),
        !place.indoors());
  }

  private static void readBirths(EventReader<Born> births, Ledger ledger) {
    births.forEach(born -> ledger.note(born.note(), born.calf().bits()));
  }

  private static void readDeaths(Removed<Age> deaths, Ledger ledger) {
    deaths.forEach(entity -> ledger.note("died", entity.bits()));
  }

  private static void stir(World world, Logics logics, Edit edit, Rng rng) {
    Entities all = edit.query(Mood.class).includeDisabled().entities();
    for (int i = 0; i < 24; i++) {
      Entity one = all.size() == 0 ? Entity.NONE : all.get(rng.nextInt(all.size()));
      Entity other = all.size() == 0 ? Entity.NONE : all.get(rng.nextInt(all.size()));
      int choice = edit.isAlive(one) && edit.isAlive(other) ? rng.nextInt(14) : 0;
      switch (choice) {
        case 0, 1 -> world.send(new Born(edit.spawn(CALF), "calf " + rng.nextInt(3)));
        case 2, 3 -> edit.destroy(one);
        case 4 -> edit.set(one, new Friend(other, "pal " + i), Mood.CROSS);
        case 5 -> edit.set(one, new Asleep());
        case 6 -> edit.remove(one, Asleep.class);
        case 7 -> {
          edit.add(one, Meal.class);
          edit.multi(one, Meal.class).add(new Meal((short) i, Mood.CROSS));
        }
        case 8 -> edit.link(one, new Owes(i), other);
        case 9 -> edit.disable(one, Age.class);
        case 10 -> edit.disable(one);
        case 11 -> {
          edit.add(one, Diary.class);
          Diary diary = edit.get(one, Diary.class);
          diary.lines.add("day " + diary.counts[i % 3]++);
          world.resource(Ledger.class).note("diary", diary.lines.hashCode());
        }
        case 12 -> logics.actor(one).add(new Fidget(rng.nextFloat()));
        default ->
            edit.query()
                .with(Tags.of(Status.ITCHY))
                .entities()
                .forEach(e -> logics.actor(e).send(new Poke(choice)));
      }
    }
  }
}
