package dev.furrow.world;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.once;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Commands;
import dev.furrow.Entity;
import dev.furrow.World;
import dev.furrow.world.Parts.Rank;
import java.util.NoSuchElementException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ResourcesTest {
  record Step(int size) {}

  interface Scores {}

  static final class Tally implements Scores {
    int total;
  }

  private final World world = Parts.world(2);

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void vectorLoopBroadcastsTheCurrentValue() {
    Entity last = world.spawn(2_000, _ -> new Rank(0)).get(1_999);
    world.schedule(each((Rank r, Step step) -> new Rank(r.value() + step.size())).requireVector());
    world.schedule(
        once((Step step, Commands c) -> c.setResource(new Step(step.size() * 10)))
            .requireParallel());
    world.setResource(new Step(1));
    world.tick();
    world.tick();
    assertThat(world.get(last, Rank.class)).isEqualTo(new Rank(11));
    assertThat(world.resource(Step.class)).isEqualTo(new Step(100));
  }

  @Test
  void systemsThatShareAMutableResourceNeverRunTogether() {
    world.setResource(new Tally());
    world.schedule(once((Tally tally) -> tally.total += 1).parallel());
    world.schedule(once((Tally tally) -> tally.total *= 10).parallel());
    world.tick();
    assertThat(world.resource(Tally.class).total).isEqualTo(10);
    assertThat(world.explain()).contains("Stage 2").contains("Writes Tally.");
  }

  @Test
  void missingResourceIsNamedBeforeAnySystemRuns() {
    Entity entity = world.spawn(new Rank(0));
    world.setResource(new Tally());
    world.schedule(each((Rank r) -> new Rank(r.value() + 1)));
    world.schedule(once((Scores _) -> {}).named("score"));
    assertThatThrownBy(world::tick)
        .isInstanceOf(NoSuchElementException.class)
        .hasMessageContaining("score takes Scores")
        .hasMessageContaining("It has a Tally; set that with setResource(Scores.class, value)");
    assertThat(world.get(entity, Rank.class)).isEqualTo(new Rank(0));
    world.setResource(Scores.class, new Tally());
    world.tick();
    assertThat(world.get(entity, Rank.class)).isEqualTo(new Rank(1));
  }

  @Test
  void checksumCountsRecordResourcesAndAComponentIsRefused() {
    long none = world.checksum();
    world.setResource(new Step(1));
    assertThat(world.checksum()).isNotEqualTo(none);
    assertThat(world.removeResource(Step.class)).isTrue();
    assertThat(world.checksum()).isEqualTo(none);
    assertThatThrownBy(() -> world.setResource(new Rank(1)))
        .hasMessageContaining("Rank cannot be a resource");
  }
}
