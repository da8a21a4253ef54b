package dev.furrow.bench.app;

import static dev.furrow.Systems.visit;
import static java.util.stream.Collectors.joining;

import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.Link;
import dev.furrow.Name;
import dev.furrow.Prefab;
import dev.furrow.World;
import dev.furrow.bench.model.TempFile;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A scene file of named houses, each from a preset, with three children and a link to another
 * house.
 */
public final class Village implements AutoCloseable {
  record Place(float x, float y, float z) implements Component {}

  record Upkeep(int cost) implements Component {}

  @Link.Rules(shape = Link.Shape.ONE_TO_MANY)
  record Road() implements Link {}

  static final Prefab HOUSE = Prefab.of("House", new Upkeep(3));

  final TempFile file;

  public Village(int entities) {
    int houses = entities / 4;
    String text =
        IntStream.range(0, houses)
            .mapToObj(i ->
                "{\"name\": \"house %d\", \"preset\": \"House\", %s, \"links\": {\"Road\": [\"house %d\"]}, \"children\": [\n  {%s},\n  {%s},\n  {%s}]}"
                    .formatted(
                        i,
                        place(i),
                        (i * 31L + 7) % houses,
                        place(i + 1),
                        place(i + 2),
                        place(i + 3)))
            .collect(joining(",\n", "{\"entities\": [\n", "]}\n"));
    file = new TempFile(".json");
    file.use(path -> Files.writeString(path, text));
  }

  /** Sums up a world in a way that handles and storage order do not change. */
  static List<Long> digest(World world) {
    long[] sum = {0};
    world.run(
        visit((Entity entity, Place place) -> {
          Entity other =
              world.has(entity, Road.class)
                  ? world.links(Road.class).target(entity)
                  : world.parent(entity);
          sum[0] += (long) place.hashCode() * world.get(other, Name.class).hashCode();
        }));
    return List.of(world.count(), world.query(Upkeep.class).count(), sum[0]);
  }

  @Override
  public void close() {
    file.close();
  }

  private static String place(int i) {
    return "\"components\": {\"Place\": {\"x\": %s, \"y\": %s, \"z\": 0}}"
        .formatted(i % 1000 * 0.25, Math.floorDiv(i, 1000) * 1.5);
  }
}
