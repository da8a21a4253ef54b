package dev.furrow.bench.soak;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.once;
import static dev.furrow.Systems.visit;

import dev.furrow.Commands;
import dev.furrow.Component;
import dev.furrow.Edit;
import dev.furrow.Entity;
import dev.furrow.EventReader;
import dev.furrow.EventWriter;
import dev.furrow.Link;
import dev.furrow.Multi;
import dev.furrow.MultiComponent;
import dev.furrow.Name;
import dev.furrow.Removed;
import dev.furrow.Rng;
import dev.furrow.Tick;
import dev.furrow.World;
import dev.furrow.logic.Actor;
import dev.furrow.logic.Logic;
import dev.furrow.logic.Logics;
import dev.furrow.spatial.Field;
import dev.furrow.spatial.Grid;
import dev.furrow.spatial.Neighbours;
import dev.furrow.spatial.Space;

/** A model with every kind of state. Each animal that dies is replaced, under a new name. */
final class Herd {
  private static final int SIDE = 64;

  record Position(float x, float y) implements Component {}

  record Cell(int x, int y) implements Component {}

  record Life(int ticks) implements Component {}

  record Crowd(int near) implements Component {}

  record Thirsty() implements Component {}

  record Bell(int pitch) implements Component {}

  record Grass(float height) implements Component {}

  record Step(float x, float y) implements MultiComponent {}

  record Follows(int since) implements Link {}

  record Died(Entity animal) {}

  record Startled(int loudness) {}

  enum Mood {
    WARY,
    CALM
  }

  /** The resource that the readers and observers write to. */
  static final class Tally {
    long births;
    long news;
  }

  /** Keeps to its entity, so its lists run in parallel. */
  static final class Graze extends Logic {
    private float stride = 0.125f;

    @Override
    protected void run(Actor self) {
      Position at = self.get(Position.class);
      stride = -stride;
      self.set(new Position(at.x() + stride, at.y()));
    }
  }

  /** Changes tags and sends events, so its lists run in turn. */
  static final class Watch extends Logic {
    @Override
    protected void init(Actor self) {
      self.subscribe(Startled.class, this::startle);
    }

    @Override
    protected void run(Actor self) {
      switch (self.rng().nextInt(16)) {
        case 0 -> self.send(new Startled(1));
        case 1 -> self.clearTag(Mood.WARY);
        default -> {}
      }
    }

    private void startle(Actor self, Startled event) {
      self.addTag(event.loudness() > 0 ? Mood.WARY : Mood.CALM);
    }
  }

  private Herd() {}

  /** Returns a world with no animals yet, which has the given number after its first tick. */
  static World create(int animals, int threads) {
    World world = World.builder().threads(threads).eventBacklog(1000).build();
    world.register(Position.class, Cell.class, Life.class, Crowd.class, Thirsty.class, Bell.class);
    world.register(Step.class, Follows.class, Died.class, Startled.class, Mood.class);
    world.register(Graze.class, Watch.class);
    world.setResource(new Tally());
    var _ = Space.of(Position.class, 2).periodic(SIDE, SIDE).in(world);
    var _ = Grid.of(Cell.class, SIDE, SIDE).periodic().in(world);
    world.schedule(Field.of(new Grass(1), SIDE, SIDE).periodic().in(world).diffuse(0.1));
    Logics logics = Logics.of(world);
    world.schedule(
        once((Edit edit, Rng rng, Tally t) -> breed(logics, edit, rng, t, animals)).named("breed"));
    world.schedule(each(Herd::roam));
    world.schedule(each(Herd::age));
    world.schedule(each(Herd::count));
    world.schedule(visit(Herd::walk).with(Bell.class));
    world.schedule(visit(Herd::remember));
    world.schedule(visit(Herd::drink).changed(Crowd.class));
    world.schedule(once(Herd::bury));
    world.schedule(once(Herd::bury).named("never reads")).disable();
    world.onRemove(Bell.class, (_, _, _) -> world.resource(Tally.class).news++);
    world.onAdd(
        Bell.class,
        (animal, bell, commands) -> {
          commands.spawnThen(
              bell.pitch() > 0 ? new Name("clapper") : new Thirsty(),
              (part, then) -> then.setParent(part, animal));
        });
    return world;
  }

  private static void breed(Logics logics, Edit edit, Rng rng, Tally tally, int animals) {
    Entity elder = Entity.NONE;
    for (long n = edit.query(Life.class).includeDisabled().count(); n < animals; n++) {
      long birth = tally.births++;
      Cell cell = new Cell(rng.nextInt(SIDE), rng.nextInt(SIDE));
      Entity born =
          logics
              .spawn(draft -> {
                draft.set(new Position(cell.x(), cell.y())).add(new Graze());
                if (birth % 3 == 0) {
                  draft.add(new Watch());
                }
              })
              .entity();
      edit.set(born, cell, new Life(1 + rng.nextInt(60)), new Crowd(0), new Step(0, 0));
      edit.set(born, new Name("animal " + birth));
      if (birth % 5 == 0) {
        edit.set(born, new Bell(rng.nextInt(2)));
      }
      if (edit.isAlive(elder)) {
        edit.link(born, new Follows((int) birth), elder);
      }
      elder = born;
    }
  }

  private static Position roam(Position at, Rng rng, Tick tick) {
    return new Position(at.x() + (rng.nextFloat() - 0.5f), at.y() + tick.dt());
  }

  private static Life age(Entity animal, Life life, EventWriter<Died> deaths) {
    if (life.ticks() <= 0) {
      deaths.send(new Died(animal));
    }
    return new Life(life.ticks() - 1);
  }

  private static Crowd count(Entity animal, Space<Position> space, Position unused) {
    Neighbours near = space.around(animal, 2);
    return new Crowd(near.count());
  }

  private static void walk(Entity animal, Cell cell, Grid<Cell> grid, Rng rng, Edit unused) {
    grid.move(animal, grid.mooreStep(cell, rng));
  }

  private static void remember(Position at, Multi<Step> trail) {
    if (trail.size() > 20) {
      trail.clear();
    }
    trail.add(new Step(at.x(), at.y()));
  }

  private static void drink(Entity animal, Crowd crowd, Commands commands) {
    switch (crowd.near() % 8) {
      case 0 -> commands.set(animal, new Thirsty());
      case 1 -> commands.remove(animal, Thirsty.class);
      case 2 -> commands.disable(animal, Step.class);
      case 3 -> commands.enable(animal, Step.class);
      default -> {}
    }
  }

  private static void bury(
      EventReader<Died> deaths, Removed<Thirsty> watered, Tally tally, Commands commands) {
    deaths.forEach(death -> commands.destroy(death.animal()));
    tally.news += watered.size();
  }
}
