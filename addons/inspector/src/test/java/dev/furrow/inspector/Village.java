package dev.furrow.inspector;

import static dev.furrow.Systems.each;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.Link;
import dev.furrow.MultiComponent;
import dev.furrow.Name;
import dev.furrow.Vec2;
import dev.furrow.World;
import dev.furrow.logic.Actor;
import dev.furrow.logic.Logic;
import dev.furrow.logic.Logics;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A world with something of every kind. */
public final class Village {
  public record Position(float x, float y) implements Component {}

  public record Velocity(float x, float y) implements Component {}

  record Walker(Position position, Velocity velocity) implements Bundle {}

  record Asleep() implements Component {}

  enum Trade implements Component {
    SMITH,
    BAKER
  }

  enum Mood {
    TIRED,
    GLAD
  }

  record Home(Vec2 door, Entity owner, Mood air, boolean lit, char sign, long coins, String motto)
      implements Component {}

  record Errand(int street, Mood mood) implements MultiComponent {}

  record Owes(double amount) implements Link {}

  record Weather(float wind, String sky) {}

  static final class Satchel implements Component {
    final List<String> things = new ArrayList<>(List.of("bread", "key"));
    final Map<String, Integer> prices = new LinkedHashMap<>(Map.of("egg", 2));
    final int[] dice = {3, 5};
  }

  static final class Count extends Logic {
    int steps;
    Actor friend;

    @Override
    protected void run(Actor self) {
      steps++;
    }
  }

  static final class Beg extends Logic {
    String plea = "alms";
  }

  public final Entity smith;
  public final Entity house;
  public final Entity baker;

  public Village(World world) {
    Logics logics = Logics.of(world);
    smith =
        world.spawn(
            new Name("Smith"), new Position(1, 2), new Velocity(1, 0), Trade.SMITH, new Satchel());
    baker = world.spawn(new Name("Baker"), new Position(-3, 4.5f), Trade.BAKER, new Asleep());
    house =
        world.spawn(new Home(new Vec2(7, 8), smith, Mood.GLAD, true, '#', 1L << 60, "Keep\nout"));
    world.set(smith, new Errand(4, Mood.TIRED));
    world.multi(smith, Errand.class).add(new Errand(9, Mood.GLAD));
    world.setParent(house, smith);
    world.link(smith, new Owes(2.5), baker);
    world.disable(baker);
    world.disable(baker, Asleep.class);
    world.setResource(new Weather(3, "grey"));

    Count count = new Count();
    count.friend = logics.actor(baker);
    Actor actor = logics.actor(smith);
    actor.add(count);
    actor.add(Logic.of(each(Village::walk)));
    actor.add(new Beg());
    actor.addTag(Mood.TIRED);
    actor.addTag(Mood.TIRED);
    actor.addTag(Mood.GLAD);
  }

  public static Entities crowd(World world, int count) {
    return world.spawn(
        count, i -> new Walker(new Position(i % 1000, Math.floorDiv(i, 1000)), new Velocity(0, 1)));
  }

  public static Position walk(Position p, Velocity v) {
    return new Position(p.x() + v.x(), p.y() + v.y());
  }
}
