package dev.furrow.examples.colony.ants;

import dev.furrow.Entity;
import dev.furrow.Links;
import dev.furrow.app.Subsystem;
import dev.furrow.examples.colony.food.Pantry;
import dev.furrow.examples.colony.land.Position;

/** Replaces each trail whose food is eaten with one to the nearest food that the nest lacks. */
final class Scouts extends Subsystem {
  @Override
  protected void initialize() {
    Pantry pantry = find(Pantry.class).orElseThrow();
    listen(Pantry.Eaten.class, (eaten, _) -> replaceTrailsTo(eaten.food(), pantry));
  }

  private void replaceTrailsTo(Entity eaten, Pantry pantry) {
    Links<Trail> trails = edit().links(Trail.class);
    for (Entity nest : trails.sources(eaten)) {
      pantry
          .around(edit().get(nest, Position.class).point())
          .filter(food -> !trails.has(nest, food))
          .findFirst()
          .ifPresent(food -> edit().link(nest, new Trail(), food));
    }
  }
}
