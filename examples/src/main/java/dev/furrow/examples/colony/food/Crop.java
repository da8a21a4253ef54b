package dev.furrow.examples.colony.food;

import dev.furrow.Prefab;
import dev.furrow.app.EntityType;
import java.util.Locale;

/** The kinds of food. Each is discovered, so a scene can name it as a preset. */
enum Crop implements EntityType {
  APPLE(6_000),
  SEEDS(700),
  BERRY(300);

  private final int crumbs;

  Crop(int crumbs) {
    this.crumbs = crumbs;
  }

  @Override
  public Prefab prefab() {
    return Prefab.of(name().toLowerCase(Locale.ROOT), new Food(crumbs));
  }
}
