package dev.furrow.world;

import static dev.furrow.Systems.chunks;
import static dev.furrow.Systems.each;
import static dev.furrow.Systems.once;
import static dev.furrow.Systems.visit;

import dev.furrow.Bundle;
import dev.furrow.ChildOf;
import dev.furrow.Chunk;
import dev.furrow.Column;
import dev.furrow.Commands;
import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.EventReader;
import dev.furrow.EventWriter;
import dev.furrow.Multi;
import dev.furrow.Removed;
import dev.furrow.SystemSpec;
import dev.furrow.world.ModelParts.Badge;
import dev.furrow.world.ModelParts.Label;
import dev.furrow.world.ModelParts.Mood;
import dev.furrow.world.ModelParts.Ping;
import dev.furrow.world.ModelParts.Waypoint;
import dev.furrow.world.ModelParts.Wind;
import dev.furrow.world.Parts.Position;
import dev.furrow.world.Parts.Rank;
import dev.furrow.world.Parts.Target;
import dev.furrow.world.Parts.Velocity;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;

/** Random systems of each kind. Those that write often give back the value that they were given. */
record ModelSystems(Model model, ModelDice dice, List<Object> seen) {
  ModelSystem any() {
    if (dice.uses(ModelDice.Feature.READERS) && dice.oneIn(5)) {
      return dice.oneIn(3) ? events() : removals(dice.type());
    }
    if (dice.uses(ChildOf.class) && dice.oneIn(5)) {
      return ModelSystem.of(inherit(dice.oneIn(2)), true, model, dice);
    }
    List<ModelSystem.Rows> kinds =
        new ArrayList<>(
            List.of(
                witness(),
                witness(),
                move(),
                blow(),
                rankByChunk(),
                ping(),
                command(2 + dice.below(4), dice.below(4))));
    if (dice.uses(Label.class)) {
      kinds.addAll(List.of(rebadge(), labelByChunk()));
    }
    if (dice.uses(Waypoint.class)) {
      kinds.add(patrol());
    }
    return ModelSystem.of(dice.oneOf(kinds), false, model, dice);
  }

  ModelSystem gainsOf(Class<? extends Component> type) {
    var watch = new ModelNews.Watch(type, false, new HashSet<>());
    return ModelSystem.of(witness(), false, List.of(watch), ModelFilter.everything(false), model);
  }

  private ModelSystem events() {
    return reader(once((EventReader<Ping> events) -> events.forEach(seen::add)), Ping.class);
  }

  private ModelSystem removals(Class<?> type) {
    return reader(once((Removed<?> removed) -> removed.forEach(seen::add)), type);
  }

  private ModelSystem reader(SystemSpec spec, Class<?> type) {
    List<Object> unread = new ArrayList<>();
    return new ModelSystem(
        "read " + type,
        spec.typed(type),
        () -> model.news.start(unread, type),
        () -> {
          model.news.expected.addAll(unread);
          unread.clear();
        });
  }

  private ModelSystem.Rows witness() {
    return new ModelSystem.Rows(
        visit((Entity e) -> seen.add(e)).named("witness"),
        List.of(),
        (e, _) -> model.news.expected.add(e));
  }

  private ModelSystem.Rows move() {
    return new ModelSystem.Rows(
        each(ModelSystems::moved).requireVector().named("move"),
        List.of(Position.class, Velocity.class),
        (e, _) -> write(e, moved(model.get(e, Position.class), model.get(e, Velocity.class))));
  }

  private static Position moved(Position p, Velocity v) {
    return new Position(p.x() + v.x(), p.y() < 0 ? -p.y() : p.y() - v.y());
  }

  private ModelSystem.Rows blow() {
    return new ModelSystem.Rows(
        each(ModelSystems::blown).optional(Velocity.class).requireVector().named("blow"),
        List.of(Position.class),
        List.of(Velocity.class),
        List.of(),
        (e, filter) ->
            write(
                e,
                blown(
                    model.get(e, Position.class), orNull(e, Velocity.class, filter), model.wind)));
  }

  private static Position blown(Position p, Velocity v, Wind wind) {
    return new Position(p.x() + (v == null ? wind.speed() : v.x()), p.y());
  }

  private ModelSystem.Rows rebadge() {
    return new ModelSystem.Rows(
        each(ModelSystems::rebadged).named("rebadge"),
        List.of(Label.class, Mood.class),
        (e, _) -> write(e, rebadged(model.get(e, Label.class), model.get(e, Mood.class))));
  }

  private static Badge rebadged(Label label, Mood mood) {
    return mood == Mood.CALM
        ? new Badge(label, Mood.ANGRY)
        : new Badge(new Label("label 1", label.size()), mood);
  }

  private ModelSystem.Rows inherit(boolean optional) {
    SystemSpec spec = each(ModelSystems::inherited).fromParent(Position.class).named("inherit");
    return new ModelSystem.Rows(
        optional ? spec.optional(Position.class) : spec,
        List.of(Position.class),
        List.of(),
        optional ? List.of() : List.of(Position.class),
        (e, filter) ->
            write(
                e,
                inherited(
                    model.get(e, Position.class),
                    orNull(model.links.parent(e), Position.class, filter))));
  }

  private static Position inherited(Position own, Position parent) {
    return new Position(parent == null ? own.x() + 1 : parent.x() + own.y(), own.y());
  }

  private ModelSystem.Rows rankByChunk() {
    SystemSpec spec =
        chunks(
                (Chunk chunk) -> {
                  Column.OfInt ranks = chunk.ints(Rank.class, "value");
                  for (int row = 0; row < chunk.size(); row++) {
                    ranks.set(
                        row,
                        ranks.get(row)
                            + (chunk.has(Velocity.class)
                                ? (int) chunk.get(row, Velocity.class).x()
                                : 1));
                  }
                })
            .writes(Rank.class)
            .reads(Velocity.class)
            .optional(Velocity.class)
            .named("rank by chunk");
    return new ModelSystem.Rows(
        spec,
        List.of(Rank.class),
        List.of(Velocity.class),
        List.of(),
        (e, filter) -> {
          Velocity v = orNull(e, Velocity.class, filter);
          write(e, new Rank(rankOf(e) + (v != null ? (int) v.x() : 1)));
        });
  }

  private ModelSystem.Rows labelByChunk() {
    Label label = (Label) dice.value(Label.class);
    SystemSpec spec =
        chunks(
                (Chunk chunk) -> {
                  for (int row = 0; row < chunk.size(); row++) {
                    chunk.set(row, label);
                  }
                })
            .writes(Label.class)
            .named("label by chunk");
    return new ModelSystem.Rows(spec, List.of(Label.class), (e, _) -> write(e, label));
  }

  private ModelSystem.Rows patrol() {
    SystemSpec spec =
        visit(
                (Entity e, Multi<Waypoint> route) -> {
                  if (route.size() % 3 == 0) {
                    route.add(new Waypoint(route.size(), e));
                  } else {
                    route.set(0, route.get(route.size() - 1));
                  }
                })
            .typed(Waypoint.class)
            .requireParallel()
            .named("patrol");
    return new ModelSystem.Rows(
        spec,
        List.of(Waypoint.class),
        (e, _) ->
            model.editList(
                e,
                route -> {
                  if (route.size() % 3 == 0) {
                    route.add(new Waypoint(route.size(), e));
                  } else {
                    route.set(0, route.getLast());
                  }
                }));
  }

  private ModelSystem.Rows ping() {
    SystemSpec spec =
        visit((Entity e, Rank rank, EventWriter<Ping> out) -> out.send(new Ping(e, rank.value())))
            .requireParallel()
            .named("ping");
    return new ModelSystem.Rows(
        spec, List.of(Rank.class), (e, _) -> model.news.send(new Ping(e, rankOf(e))));
  }

  /** Records one kind of command for a share of the entities. */
  private ModelSystem.Rows command(int share, int kind) {
    SystemSpec spec =
        visit(
                (Entity e, Rank rank, Commands commands) -> {
                  if (rank.value() % share == 0) {
                    switch (kind) {
                      case 0 -> commands.destroy(e);
                      case 1 -> commands.set(e, new Velocity(1, 1));
                      case 2 -> commands.remove(e, Velocity.class);
                      default -> commands.spawn(new Target(e, 0, (byte) 0));
                    }
                  }
                })
            .requireVector()
            .named("command " + kind);
    return new ModelSystem.Rows(
        spec,
        List.of(Rank.class),
        (e, _) -> {
          if (rankOf(e) % share == 0) {
            switch (kind) {
              case 0 -> model.commands.add(() -> model.destruction.destroy(e), e);
              case 1 ->
                  model.commands.add(
                      () -> model.set(e, ModelParts.valuesOf(new Velocity(1, 1))), e);
              case 2 -> model.commands.add(() -> model.remove(e, List.of(Velocity.class)), e);
              default -> model.commands.add(() -> model.spawning.spawn(new Target(e, 0, (byte) 0)));
            }
          }
        });
  }

  private int rankOf(Entity entity) {
    return model.get(entity, Rank.class).value();
  }

  private <T> T orNull(Entity entity, Class<T> type, ModelFilter filter) {
    return filter.sees(model, entity, type) ? model.get(entity, type) : null;
  }

  private void write(Entity entity, Bundle result) {
    model.write(entity, ModelParts.valuesOf(result));
  }
}
