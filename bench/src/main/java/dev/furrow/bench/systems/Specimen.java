package dev.furrow.bench.systems;

import dev.furrow.SystemSpec;
import dev.furrow.World;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;

/**
 * One system, to run alone in a world of its own with {@code tick(1.0 / 60)}.
 *
 * @param name short, lower-case and hyphenated
 * @param system the system to schedule
 * @param populate sets the resources, and spawns about the given number of matching entities
 */
public record Specimen(String name, SystemSpec system, ObjIntConsumer<World> populate) {
  /** Returns every specimen, topic by topic. */
  public static List<Specimen> all() {
    return Stream.of(
            Steering.specimens(),
            Mechanics.specimens(),
            Combat.specimens(),
            Animation.specimens(),
            Rendering.specimens(),
            Biology.specimens(),
            Markets.specimens(),
            Climate.specimens())
        .flatMap(List::stream)
        .toList();
  }

  /** Names the system too, since its random numbers are keyed by its name. */
  static Specimen of(String name, SystemSpec system, ObjIntConsumer<World> populate) {
    return new Specimen(name, system.named(name), populate);
  }
}
