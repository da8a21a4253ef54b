package dev.furrow.inspector;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.visit;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.World;
import dev.furrow.app.App;
import dev.furrow.app.Feature;
import dev.furrow.app.Subsystem;
import dev.furrow.inspector.Village.Position;
import dev.furrow.spi.view.Fact;
import dev.furrow.spi.view.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class OverviewTest {
  static final class Well extends Subsystem {}

  static final class Farming extends Feature {
    int harvests = 2;

    Farming() {
      addChild(new Well());
    }
  }

  @Test
  void theScheduleHasEachSystemsWayAccessAndWaits() {
    try (World world = World.create()) {
      Village.crowd(world, 10);
      List<Position> log = new ArrayList<>();
      world.schedule(each(Village::walk));
      world.schedule(each((Position p) -> new Position(p.y(), p.x())).named("swap"));
      world.schedule(visit((Position p) -> log.add(p)).named("log"));
      world.tick();

      Plan plan = JsonMapper.shared().treeToValue(Client.of(world).get("schedule"), Plan.class);

      assertThat(plan.systems())
          .extracting(Plan.Node::name)
          .containsExactly("Village::walk", "swap", "log");
      assertThat(plan.systems())
          .extracting(Plan.Node::kind)
          .containsExactly("vector", "vector", "serial");
      assertThat(plan.systems()).allMatch(system -> system.runs() == 1 && system.nanos() > 0);
      assertThat(plan.systems().getLast().way()).contains("List.add", "OverviewTest.java");
      assertThat(plan.systems().getFirst().access())
          .isEqualTo(
              Map.of("Reads", List.of("Position", "Velocity"), "Writes", List.of("Position")));
      assertThat(plan.waits()).containsExactly(new Plan.Wait(1, 2, false, "Position"));
      assertThat(plan.stages().getLast().after()).containsExactly(1);
    }
  }

  @Test
  void memoryHasChunksFillAndBytes() {
    try (World world = World.create()) {
      world.spawn(new Position(0, 0));
      world.destroy(Village.crowd(world, 2_500).get(7));

      JsonNode memory = Client.of(world).get("memory");

      assertThat(JsonMapper.shared().treeToValue(memory, Memory.class).largest())
          .containsExactly(
              new Memory.Archetype(
                  List.of("Position", "Velocity"), 2_499, 3, 3_072, 3 * 1_040 * 16),
              new Memory.Archetype(List.of("Position"), 1, 1, 16, 16 * 8));
      assertThat(memory.get("held").asLong()).isEqualTo(world.memoryUsed());
    }
  }

  @Test
  void aRunningAppShowsItsResourcesFeaturesAndSubsystems() {
    try (App app =
        App.builder()
            .feature(Farming.class, Farming::new)
            .configuration(new Village.Weather(3, "grey"))
            .build()) {
      app.start();

      Memory memory =
          JsonMapper.shared().treeToValue(Client.of(app.world()).get("memory"), Memory.class);

      assertThat(memory.sections().stream().map(Fact::toString).collect(joining()))
          .contains("  Weather\n    wind: 3.0\n    sky: \"grey\"\n", "  Runner\n")
          .endsWith(
              """
              Features
                Farming
                  harvests: 2
              Subsystems
                Farming: feature, running
                  Well: running
              """);
    }
  }

  @Test
  void anAppIsPausedSteppedAndStoppedWhilePaused() {
    try (App app = App.builder().feature(Farming.class, Farming::new).build()) {
      app.start();
      Client client = Client.of(app.world());
      Client.await(() -> client.state().equals("RUNNING"));

      long tick = client.post("pause").get("tick").asLong();
      assertThat(client.post("step").get("tick").asLong()).isEqualTo(tick + 1);
      assertThat(app.runner().isPaused()).isTrue();

      app.stop();
      assertThat(app.isRunning()).isFalse();
    }
  }

  @Test
  void theTimelineForgetsTicksThatWereRolledBack() {
    long second = 1_000_000_000;
    Timeline timeline = new Timeline();
    timeline.add(0, 1, 1_000_000, 10);
    timeline.add(1, 2, 3_000_000, 11);
    timeline.add(second, 3, 9_000_000, 12);
    timeline.add(2 * second, 4, 9_000_000, 13);
    timeline.add(3 * second, 3, 5_000_000, 14);

    assertThat(timeline.series())
        .isEqualTo(
            new Timeline.Series(
                List.of(2L, 3L), List.of(2.0, 5.0), List.of(3.0, 5.0), List.of(11L, 14L)));
  }
}
