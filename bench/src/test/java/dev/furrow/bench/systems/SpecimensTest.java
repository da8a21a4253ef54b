package dev.furrow.bench.systems;

import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.World;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Pins that ordinary systems give the same bits however they are run. */
class SpecimensTest {
  @Test
  void allThirtyBecomeVectorLoops() {
    assertThat(Specimen.all())
        .hasSize(30)
        .allSatisfy(specimen -> {
          try (World world = World.create()) {
            world.schedule(specimen.system());
            assertThat(world.explain()).contains(" is vector");
          }
        });
  }

  // Several chunks, and a last one that does not fill its vectors.
  private static final int SIZE = 2_503;
  private static final int TICKS = 100;

  @TestFactory
  @Tag("slow")
  Stream<DynamicTest> threadsAndSimdDoNotChangeTheResult() {
    return DynamicTest.stream(
        Specimen.all().stream(),
        Specimen::name,
        specimen ->
            assertThat(checksum(specimen, 3, true))
                .as(specimen.name())
                .isEqualTo(checksum(specimen, 1, false)));
  }

  private static long checksum(Specimen specimen, int threads, boolean simd) {
    try (World world = World.builder().seed(7).threads(threads).simd(simd).build()) {
      specimen.populate().accept(world, SIZE);
      world.schedule(specimen.system());
      long before = world.checksum();
      for (int i = 0; i < TICKS; i++) {
        world.tick(1.0 / 60);
      }
      long after = world.checksum();
      assertThat(after).as("%s changes the world", specimen.name()).isNotEqualTo(before);
      return after;
    }
  }
}
