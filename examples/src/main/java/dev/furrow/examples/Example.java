package dev.furrow.examples;

import dev.furrow.examples.agents.Runs;
import dev.furrow.examples.arena.Arena;
import dev.furrow.examples.colony.Colony;
import dev.furrow.examples.nbody.Nbody;
import dev.furrow.examples.particles.Particles;
import dev.furrow.examples.rollback.Match;
import dev.furrow.examples.solar.Solar;
import dev.furrow.lab.Progress;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The catalogue of examples. */
@SuppressWarnings("ImmutableEnumChecker") // The functions are static, and Set.of is immutable.
public enum Example {
  ARENA(
      "One player against a horde, in entity-component-logic.",
      Arena::run,
      Option.ENTITIES,
      Option.PNG,
      Option.SAVES),
  BOIDS(
      "A million birds that flock, on every core.",
      Runs::boids,
      Option.ENTITIES,
      Option.PNG,
      Option.SAVES),
  COLONY(
      "Ants, as an app of features with a scene file. Runs twice.",
      Colony::run,
      Option.ENTITIES,
      Option.PNG,
      Option.SAVES,
      Option.SCENE),
  FLOCKING(
      "An agent model: birds that steer by those in sight.",
      Runs::flocking,
      Option.SIZE,
      Option.PNG,
      Option.SAVES),
  NBODY(
      "Gravity between all pairs: the gas giants, or a cluster.",
      Nbody::run,
      Option.BODIES,
      Option.ENTITIES,
      Option.PNG,
      Option.SAVES),
  PARTICLES(
      "A fountain of a million sparks.", Particles::run, Option.ENTITIES, Option.PNG, Option.SAVES),
  POSES("The smallest tour: three entities and a query.", Poses::run, Option.SAVES),
  ROLLBACK("Two peers exchange late inputs, rewind, and agree.", Match::run, Option.ENTITIES),
  SCHELLING(
      "An agent model: two groups that sort themselves in a town.",
      Runs::schelling,
      Option.SIZE,
      Option.PNG,
      Option.SAVES),
  SOLAR(
      "Planets, moons and rocks, as a hierarchy of prefabs.",
      Solar::run,
      Option.ENTITIES,
      Option.PNG,
      Option.SAVES),
  WOLF_SHEEP(
      "An agent model: wolves, sheep and grass.",
      Runs::wolfSheep,
      Option.SIZE,
      Option.PNG,
      Option.SAVES);

  /** An option that only some examples take. */
  public enum Option {
    BODIES,
    ENTITIES,
    PNG,
    SCENE,
    SIZE,

    /** Saving and loading, for those that tick one world. */
    SAVES
  }

  private final String summary;
  private final Function<Run, Report> program;
  private final Set<Option> options;

  Example(String summary, Function<Run, Report> program, Option... options) {
    this.summary = summary;
    this.program = program;
    this.options = Set.of(options);
  }

  /** Says in one line what the example shows. */
  public String summary() {
    return summary;
  }

  /** Returns whether the option means anything to this example. */
  public boolean takes(Option option) {
    return options.contains(option);
  }

  /**
   * Runs the example to its end.
   *
   * @throws TooLargeException if the entities asked for would not fit in memory, or would take too
   *     long
   * @throws SaveException if a file cannot be read or written, or is of another run
   * @throws dev.furrow.snapshot.SnapshotException if the file to load is damaged
   */
  public Report run(Settings settings, Progress progress) {
    return run(settings, progress, null);
  }

  /** Does the same, and with an inspection, shows its world in the browser. */
  public Report run(Settings settings, Progress progress, @Nullable Inspection inspection) {
    return program.apply(new Run(this, settings, progress, inspection));
  }

  /** Returns the name on the command line. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
