package dev.furrow.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.bench.jmh.Library;
import dev.furrow.bench.model.Sample;
import dev.furrow.bench.model.Scene;
import dev.furrow.bench.model.Simulation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Pins that each scene is the work it claims to be, however long a benchmark runs it. */
class SceneTest {
  @Test
  void frameStaysInRangeAndKeepsBranchingBothWays() {
    try (Simulation frame = Library.ARRAYS.simulation(Scene.FRAME, 200)) {
      for (int i = 0; i < 200_000; i++) {
        frame.tick();
      }
      int bounces = 0;
      int bouncesToTheLeft = 0;
      int newLives = 0;
      float largest = 0;
      float smallest = 1;
      List<Sample> before = samples(frame);
      for (int tick = 0; tick < 500; tick++) {
        frame.tick();
        List<Sample> after = samples(frame);
        for (int i = 0; i < after.size(); i++) {
          boolean bounced = after.get(i).vy() > before.get(i).vy() + 1;
          bounces += bounced ? 1 : 0;
          bouncesToTheLeft += bounced && after.get(i).vx() < 0 ? 1 : 0;
          newLives += after.get(i).life() > before.get(i).life() ? 1 : 0;
          for (float value : after.get(i).values()) {
            largest = Math.max(largest, Math.abs(value));
            smallest = value == 0 ? smallest : Math.min(smallest, Math.abs(value));
          }
        }
        before = after;
      }
      assertThat(largest).isLessThan(100);
      assertThat(smallest).isGreaterThan(1e-12f);
      assertThat(bounces).isBetween(1_000, 10_000);
      assertThat(bouncesToTheLeft).isBetween(bounces / 3, 2 * bounces / 3);
      assertThat(newLives).isBetween(500, 2_000);
    }
  }

  @Test
  void manySystemsStayInRangeOverFourArchetypes() {
    try (Simulation many = Library.ARTEMIS.simulation(Scene.MANY_SYSTEMS, 100)) {
      for (int i = 0; i < 10_000; i++) {
        many.tick();
      }
      List<Sample> samples = samples(many);
      assertThat(samples)
          .filteredOn(s -> !Float.isNaN(s.life()) && !Float.isNaN(s.heat()))
          .hasSize(25);
      for (Sample s : samples) {
        assertThat(Math.abs(s.x()) + Math.abs(s.vx())).isBetween(1e-6f, 100f);
        assertThat(Math.abs(s.y()) + Math.abs(s.vy())).isBetween(1e-6f, 100f);
        assertThat(Math.abs(s.z()) + Math.abs(s.vz())).isBetween(1e-6f, 100f);
        assertThat(s.heat() > 1_000).isFalse();
      }
    }
  }

  @Test
  void churnReplacesAHundredthOnEveryTick() {
    try (Simulation churn = Library.ARTEMIS.simulation(Scene.CHURN, 1_000)) {
      for (int tick = 0; tick < 250; tick++) {
        churn.tick();
        List<Sample> living = samples(churn);
        assertThat(living).hasSize(1_000);
        assertThat(living).filteredOn(sample -> sample.z() == 0).hasSize(10);
      }
    }
  }

  @Test
  void fragmentedFills64ArchetypesEvenly() {
    try (Simulation fragmented = Library.DOMINION.simulation(Scene.FRAGMENTED, 640)) {
      var sizes =
          samples(fragmented).stream()
              .collect(Collectors.groupingBy(Sample::tags, Collectors.counting()));
      assertThat(sizes.values()).hasSize(64).containsOnly(10L);
    }
  }

  private static List<Sample> samples(Simulation simulation) {
    List<Sample> samples = new ArrayList<>();
    simulation.forEach(samples::add);
    return samples;
  }
}
