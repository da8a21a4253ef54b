package dev.furrow.examples.colony.food;

import static java.util.Comparator.comparingDouble;

import dev.furrow.Entity;
import dev.furrow.Vec2;
import dev.furrow.app.Subsystem;
import dev.furrow.examples.colony.land.Position;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Stream;

/** Knows where all the food is, whether a scene or a provider made it, and hands out its crumbs. */
public final class Pantry extends Subsystem {
  /** Posted just before a food is destroyed, so its links are still there. */
  public record Eaten(Entity food) {}

  private final Set<Entity> foods = new LinkedHashSet<>();

  Pantry() {}

  @Override
  protected void initialize() {
    collect(Food.class, (food, _) -> foods.add(food), (food, _) -> foods.remove(food));
  }

  /** Returns the food that is left, nearest to a point first. */
  public Stream<Entity> around(Vec2 point) {
    return foods.stream()
        .sorted(comparingDouble(food -> edit().get(food, Position.class).point().distance(point)));
  }

  /** Takes a crumb, or returns {@code false} if there is no such food any more. */
  public boolean take(Entity food) {
    if (!foods.contains(food)) {
      return false;
    }
    int left = edit().get(food, Food.class).crumbs() - 1;
    if (left > 0) {
      edit().set(food, new Food(left));
    } else {
      post(new Eaten(food));
      edit().destroy(food);
    }
    return true;
  }
}
