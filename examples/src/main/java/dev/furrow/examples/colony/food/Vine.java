package dev.furrow.examples.colony.food;

import dev.furrow.Vec2;
import dev.furrow.app.Converter;
import dev.furrow.app.Description;
import dev.furrow.app.Provider;
import dev.furrow.examples.colony.land.Position;
import dev.furrow.examples.colony.land.Terrain;
import java.util.ArrayList;
import java.util.List;

/** Places a berry a little further along the hillside than the one before it. */
record Vine(Provider previous, Terrain terrain) implements Converter {
  private static final Position ROOT = new Position(70, 45);
  private static final int BERRIES = 12;
  private static final float SPACING = 2.5f;

  static List<Provider> berries(Terrain terrain) {
    List<Provider> berries = new ArrayList<>(List.of(berry(0).set(ROOT)));
    for (int i = 1; i < BERRIES; i++) {
      Provider previous = berries.getLast();
      // after() makes sure that the previous berry exists by the time the converter asks for it.
      berries.add(berry(i).after(previous).convert(new Vine(previous, terrain)));
    }
    return berries;
  }

  @Override
  public void apply(Description berry) {
    Vec2 from = berry.world().get(previous.entity(), Position.class).point();
    Vec2 level = terrain.slope(from).perpendicular().normalized();
    berry.set(Position.of(from.plus(level.times(SPACING))));
  }

  private static Provider berry(int number) {
    return Provider.of("vine", number).from(Crop.BERRY.prefab());
  }
}
