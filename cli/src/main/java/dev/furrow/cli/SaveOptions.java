package dev.furrow.cli;

import dev.furrow.examples.Example;
import dev.furrow.examples.Saves;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options with which a run is saved and goes on. */
final class SaveOptions {
  @Option(
      names = "--save",
      paramLabel = "FILE",
      description = "Save the world after the last tick.")
  @Nullable Path save;

  @Option(
      names = "--load",
      paramLabel = "FILE",
      description = "Go on from a saved world, for --ticks more.")
  @Nullable Path load;

  @Option(
      names = "--checkpoint-every",
      paramLabel = "N",
      description = "Also save every N ticks. Needs --save.")
  @Nullable Integer checkpointEvery;

  Saves checked(Example example, @Nullable Path png) {
    if (save == null && load == null && checkpointEvery == null) {
      return Saves.NONE;
    } else if (!example.takes(Example.Option.SAVES)) {
      throw new Mistake(
          "The example "
              + example
              + " runs more than one world, so it cannot be saved or loaded. Leave out --save, --load and --checkpoint-every.");
    } else if (checkpointEvery != null && checkpointEvery < 1) {
      throw new Mistake("--checkpoint-every cannot be " + checkpointEvery + ". Pass 1 or more.");
    } else if (checkpointEvery != null && save == null) {
      throw new Mistake("--checkpoint-every needs a file to write. Add --save FILE.");
    }
    if (load != null) {
      requireOwnFile("--load", load, png);
    }
    if (save != null) {
      requireOwnFile("--save", save, png);
      OutputFiles.requireReplaceable(save);
    }
    return new Saves(load, save, checkpointEvery == null ? 0 : checkpointEvery);
  }

  private static void requireOwnFile(String option, Path file, @Nullable Path png) {
    OutputFiles.requireNamed(option, file);
    if (png != null && OutputFiles.areSame(file, png)) {
      throw new Mistake("--png would overwrite the file of " + option + ". Choose another path.");
    }
  }
}
