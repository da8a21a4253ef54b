package dev.furrow.world;

import static dev.furrow.Systems.once;

import dev.furrow.Commands;
import dev.furrow.Entity;
import dev.furrow.Name;
import dev.furrow.Subscription;
import dev.furrow.World;
import dev.furrow.world.ModelObservers.Moment;
import dev.furrow.world.ModelParts.Waypoint;
import dev.furrow.world.Parts.Frozen;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/** One random sequence of steps, taken on a world and on the {@link Model}. */
final class ModelRun {
  private final World world;
  private final Model model = new Model();
  private final ModelDice dice;

  /** What the world's systems and observers were given since the last comparison. */
  private final List<Object> seen = new ArrayList<>();

  private final ModelEdits edits;
  private final ModelSpawns spawns;
  private final ModelQueries queries;
  private final ModelSystems systems;
  private final ModelComparison comparison;
  private final ModelSnapshots snapshots;
  private final List<ModelSystem> runBefore = new ArrayList<>();
  private final List<ModelSystem> scheduled = new ArrayList<>();
  private final Deque<List<ModelOperation.Deferred>> inbox = new ArrayDeque<>();
  private final List<Subscription> subscriptions = new ArrayList<>();
  private final List<String> history = new ArrayList<>();

  ModelRun(World world, long seed, boolean large) {
    this.world = world;
    this.dice = new ModelDice(seed, large, model);
    this.edits = new ModelEdits(world, model, dice);
    this.spawns = new ModelSpawns(world, model, dice, seen);
    this.queries = new ModelQueries(world, model, dice);
    this.systems = new ModelSystems(model, dice, seen);
    this.comparison = new ModelComparison(world, model, seen);
    this.snapshots = new ModelSnapshots(world, model, dice);
    world.setResource(model.wind);
  }

  /** Returns the checksum after each step. */
  List<Long> run(int steps) {
    List<Long> checksums = new ArrayList<>();
    try (snapshots) {
      while (checksums.size() < steps) {
        // Comparing brings the tables up to date, which a second change in a row must do itself.
        do {
          step();
        } while (dice.oneIn(3));
        comparison.checkAll();
        checksums.add(world.checksum());
      }
      model.order.everIssued.forEach(comparison::check);
    } catch (AssertionError | RuntimeException e) {
      List<String> latest = history.subList(Math.max(0, history.size() - 8), history.size());
      throw new AssertionError(
          "Step " + checksums.size() + " failed, after:\n" + String.join("\n", latest), e);
    }
    return checksums;
  }

  /** Takes entities back and forth between two tables, by whole query and by runs of commands. */
  void runBetweenLargeTables() {
    ModelSystem reader = systems.gainsOf(Frozen.class);
    reader.start().run();
    ModelFilter all = ModelFilter.everything(false);
    for (int round = 0; round < 4; round++) {
      check(spawns.movers(1024 + dice.below(600)));
      run(reader);
      Stream<Entity> some = model.order.all().stream().filter(_ -> dice.oneIn(3));
      runCommands(some.flatMap(e -> edits.set(e, new Frozen()).deferred().stream()).toList());
      run(reader);
      comparison.checkAll();
      check(
          round % 2 == 0
              ? queries.set(all, world.query(), new Frozen())
              : queries.remove(all, world.query(), Frozen.class));
      comparison.checkAll();
    }
  }

  private void step() {
    if (model.entities.size() < (dice.large ? 1500 : 5)) {
      check(spawns.many(dice.large ? 1000 + dice.below(1500) : 10));
    }
    switch (dice.below(20)) {
      case 0, 1, 2, 3, 4 -> callDirectly(stretch());
      case 5, 6, 7 -> runCommands(batch());
      case 8 -> post(batch());
      case 9 -> check(queries.read());
      case 10 -> check(dice.uses(Name.class) ? queries.find() : queries.read());
      case 11 -> observe();
      case 12 -> tick();
      case 13, 14, 15, 16 -> snapshot();
      default -> runSystem();
    }
  }

  /** Returns operations of one kind, which the world may make together when they are commands. */
  private List<ModelOperation> stretch() {
    int length = 1 + dice.below(dice.large && dice.oneIn(2) ? 1200 : 6);
    return switch (dice.below(14)) {
      case 0, 1 -> List.of(spawns.any());
      case 2 -> {
        var types = dice.partTypes();
        yield Stream.generate(() -> spawns.one(dice.parts(types))).limit(length).toList();
      }
      case 3, 4, 5, 6 -> List.of(queries.change());
      case 7 -> List.of(dice.oneIn(2) ? queries.send() : queries.setResource());
      default -> {
        List<Entity> all = model.order.all();
        Stream<Entity> entities =
            dice.oneIn(dice.large ? 2 : 3)
                ? all.stream().skip(dice.below(all.size() + 1))
                : Stream.generate(dice::entity);
        yield entities.limit(length).map(edits.any()).toList();
      }
    };
  }

  /** Gives up after a few refusals, since each costs two checksums. */
  private void callDirectly(List<ModelOperation> operations) {
    for (int i = 0, refusals = 0; i < operations.size() && refusals < 6; i++) {
      refusals += check(operations.get(i)) ? 0 : 1;
    }
  }

  private List<ModelOperation.Deferred> batch() {
    List<ModelOperation.Deferred> batch = new ArrayList<>();
    for (int stretches = 1 + dice.below(4); stretches > 0; stretches--) {
      List<ModelOperation> stretch = stretch();
      stretch.stream()
          .findFirst()
          .ifPresent(first -> history.add("record " + stretch.size() + " like: " + first.name()));
      stretch.forEach(operation -> operation.deferred().ifPresent(batch::add));
    }
    return batch;
  }

  private void runCommands(List<ModelOperation.Deferred> batch) {
    check(
        ModelOperation.doing(
            "apply",
            () -> world.run(once((Commands commands) -> record(batch, commands))),
            () -> batch.forEach(command -> command.queueIn(model))));
  }

  private void post(List<ModelOperation.Deferred> batch) {
    history.add("post");
    world.inbox().submit(commands -> record(batch, commands));
    inbox.add(batch);
  }

  private static void record(List<ModelOperation.Deferred> batch, Commands commands) {
    batch.forEach(deferred -> deferred.command().accept(commands));
  }

  private void runSystem() {
    boolean isNew = runBefore.size() < 8 && (runBefore.isEmpty() || dice.oneIn(2));
    ModelSystem system = isNew ? systems.any() : dice.oneOf(runBefore);
    if (isNew) {
      runBefore.add(system);
      snapshots.forget();
      system.start().run();
    }
    run(system);
  }

  private void run(ModelSystem system) {
    check(
        ModelOperation.doing(
            "run " + system.name(), () -> world.run(system.spec()), system.reading()));
  }

  private void tick() {
    while (scheduled.size() < 6 && dice.oneIn(2)) {
      ModelSystem system = systems.any();
      scheduled.add(system);
      snapshots.forget();
      system.start().run();
      world.schedule(system.spec());
    }
    check(
        ModelOperation.doing(
            "tick " + scheduled.stream().map(ModelSystem::name).toList(),
            world::tick,
            () -> {
              while (!inbox.isEmpty()) {
                inbox.pop().forEach(command -> command.queueIn(model));
                model.commands.apply();
              }
              scheduled.forEach(system -> system.reading().run());
              model.commands.apply();
              model.news.endTick();
            }));
  }

  private void snapshot() {
    // The model's memory has what is expected, so that must be empty.
    comparison.checkSeen();
    history.add(snapshots.step());
  }

  private void observe() {
    if (!subscriptions.isEmpty() && dice.oneIn(3)) {
      int index = dice.below(subscriptions.size());
      subscriptions.remove(index).cancel();
      model.observers.listeners.remove(index);
      return;
    }
    for (var type : dice.upTo(dice.uses(ModelDice.Feature.OBSERVERS) ? 3 : 0, dice::type)) {
      for (Moment moment :
          dice.upTo(type == Waypoint.class ? 0 : 6, () -> dice.oneOf(List.of(Moment.values())))) {
        var listener = new ModelObservers.Listener(dice.below(1000), moment, type, dice.oneIn(6));
        model.observers.listeners.add(listener);
        subscriptions.add(listener.subscribe(world, seen));
      }
    }
  }

  private boolean check(ModelOperation operation) {
    history.add(operation.name());
    boolean accepted = operation.check(world, model);
    comparison.check(dice.entity());
    return accepted;
  }
}
