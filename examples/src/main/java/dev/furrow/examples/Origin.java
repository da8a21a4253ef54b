package dev.furrow.examples;

import dev.furrow.snapshot.SnapshotInfo;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A resource that says which command began a world, so that no other goes on with it. It is not a
 * record, because those count in the checksum.
 */
final class Origin {
  private final Example example;
  private final @Nullable Integer entities;

  /**
   * @param entities the population that it began with, or null if it has none to choose
   */
  Origin(Example example, @Nullable Integer entities) {
    this.example = example;
    this.entities = entities;
  }

  /** Refuses a file that another example saved, or that the settings contradict. */
  static void check(Path file, SnapshotInfo info, Example example, Settings settings) {
    Map<String, String> saved =
        info.resources().stream()
            .filter(resource -> resource.type().equals(Origin.class.getName()))
            .findFirst()
            .orElseThrow(() ->
                new SaveException(
                    file + " is a snapshot of another program. Load one that --save wrote."))
            .fields();
    String savedBy = saved.getOrDefault("example", "");
    if (!savedBy.equals(example.name())) {
      throw new SaveException(
          "%s was saved by the example %s, not %s. Run that one, or load another file."
              .formatted(file, savedBy.toLowerCase(Locale.ROOT), example));
    }
    agree(file, "--seed", settings.seed(), String.valueOf(info.seed()));
    agree(file, "--entities", settings.entities(), saved.getOrDefault("entities", "null"));
  }

  private static void agree(Path file, String option, @Nullable Number asked, String saved) {
    if (asked != null && !asked.toString().equals(saved)) {
      String begun = saved.equals("null") ? "no " + option : option + " " + saved;
      throw new SaveException(
          "%s began with %s, so it cannot go on with %s %s. Leave that out."
              .formatted(file, begun, option, asked));
    }
  }

  @Override
  public String toString() {
    return "Origin[example=" + example + ", entities=" + entities + "]";
  }
}
