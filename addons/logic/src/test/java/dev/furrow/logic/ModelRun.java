package dev.furrow.logic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.World;
import dev.furrow.logic.ModelParts.Errand;
import dev.furrow.logic.ModelParts.Heat;
import dev.furrow.logic.ModelParts.Note;
import dev.furrow.logic.ModelParts.Phase;
import dev.furrow.logic.ModelParts.Shape;
import dev.furrow.logic.ModelParts.Speed;
import dev.furrow.logic.ModelParts.Wind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** One random history, played on a real world and on the {@link Model}, and compared throughout. */
final class ModelRun {
  private static final int CHUNK = 1024;
  private static final int LINES_OF_CONTEXT = 25;

  private final World world;
  private final long seed;
  private final SplittableRandom random;
  private final ModelSubject subject;
  private final ModelDriver driver;
  private final Model model;

  ModelRun(World world, long seed) {
    this.world = world;
    this.seed = seed;
    this.random = new SplittableRandom(~seed);
    this.subject = new ModelSubject(world, seed);
    this.driver = new ModelDriver(world, subject);
    this.model = new Model(seed);
  }

  /** Spawns a few entities of each of some shapes, with any logics. */
  void addCast(int shapes) {
    for (int i = 0; i < shapes; i++) {
      spawn(random.nextInt(1, 4), ModelScript.shape(random, ModelKind.ALL, 10));
      spawn(random.nextInt(1, 6), ModelScript.shape(random, ModelKind.QUIET, 8));
    }
  }

  /** Spawns crowds of several chunks: a long list that is parallel, one that is not, and others. */
  void addCrowds() {
    spawn(random.nextInt(2 * CHUNK + 1, 2 * CHUNK + 200), everyQuietLogic(List.of()));
    spawn(random.nextInt(CHUNK + 200, CHUNK + 400), everyQuietLogic(List.of(ModelKind.TALLY)));
    for (int i = 0; i < 3; i++) {
      spawn(random.nextInt(1, 200), ModelScript.shape(random, ModelKind.QUIET, 6));
    }
  }

  /** Plays some ticks and closes the world. Returns the checksum after each. */
  List<Long> play(int ticks) {
    List<Long> checksums = new ArrayList<>();
    Wind wind = null;
    for (int tick = 0; tick < ticks; tick++) {
      if (wind == null || random.nextInt(3) == 0) {
        wind = new Wind(random.nextInt(100));
        world.setResource(wind);
      }
      actBetweenTicks();
      compareLogs("before tick " + tick);
      List<Errand> inbox = errands();
      List<Phase> phases =
          ModelParts.GROUPS.stream()
              .map(group -> new Phase(group, random.nextInt(12) == 0, errands()))
              .toList();
      new ModelTick(model, wind, driver.tick(inbox, phases)).run(inbox, phases);
      compareLogs("in tick " + tick);
      compareStates("after tick " + tick);
      checksums.add(world.checksum());
    }
    close();
    return checksums;
  }

  private Shape everyQuietLogic(List<ModelKind> more) {
    List<ModelKind> kinds = new ArrayList<>(ModelKind.QUIET);
    kinds.addAll(more);
    Collections.shuffle(kinds, random);
    return new Shape(List.of(new Speed(3), new Heat(4)), kinds, List.of());
  }

  private void spawn(int count, Shape shape) {
    subject.spawn(count, shape);
    model.spawn(count, shape);
  }

  private void actBetweenTicks() {
    spawn(1, ModelScript.shape(random, ModelKind.ALL, 10));
    for (int i = random.nextInt(4); i > 0; i--) {
      int id = anyId();
      subject.script.called("set-up", id);
      model.script.called("set-up", id);
    }
  }

  private List<Errand> errands() {
    return Stream.generate(this::errand).limit(random.nextInt(4)).toList();
  }

  private Errand errand() {
    return switch (random.nextInt(8)) {
      case 0 -> new Errand.Destroy(anyId());
      case 1 -> new Errand.Spawn(ModelScript.shape(random, ModelKind.ALL, 6));
      case 2, 3, 4 -> new Errand.Act(anyId());
      default -> new Errand.Send(anyId(), new Note(random.nextInt(1000)));
    };
  }

  private int anyId() {
    return random.nextInt(model.spawned());
  }

  private void close() {
    subject.script.silence();
    model.script.silence();
    ModelDriver.storageOrder(world).forEach(id -> model.endLogics(model.entities.get(id)));
    world.close();
    compareLogs("at the close");
  }

  /** Shows only the lines that lead to the first difference, since all after it are noise. */
  private void compareLogs(String when) {
    List<String> real = subject.script.drained();
    List<String> expected = model.script.drained();
    int same = 0;
    while (same < Math.min(real.size(), expected.size())
        && real.get(same).equals(expected.get(same))) {
      same++;
    }
    assertThat(real.stream().skip(same).findFirst())
        .as(
            "seed %d, %s, the line after:%n%s%n",
            seed, when, String.join("\n", real.subList(Math.max(0, same - LINES_OF_CONTEXT), same)))
        .isEqualTo(expected.stream().skip(same).findFirst());
  }

  private void compareStates(String when) {
    for (int id = 0; id < model.spawned(); id++) {
      if (!Objects.equals(subject.state(id), model.state(id))) {
        assertThat(subject.state(id))
            .as("seed %d, %s, entity %d", seed, when, id)
            .isEqualTo(model.state(id));
      }
    }
    assertThat(subject.meter().reading)
        .as("seed %d, %s, the meter", seed, when)
        .isEqualTo(model.meter().reading);
    assertThat(world.count()).isEqualTo(model.entities.stream().filter(e -> e.alive).count());
  }
}
