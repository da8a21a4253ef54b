package dev.furrow.world.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A seeded slice of the fuzzer. {@link Fuzzer} runs longer campaigns. */
class KernelFuzzTest {
  /** A compiler that lifted nothing would pass every comparison. */
  private static final double LEAST_VECTOR_SHARE = 0.9;

  private static final int FUNCTIONS = 80;
  private static final int FUNCTIONS_IN_A_CHILD = 30;

  @Test
  void loopsGiveWhatTheMethodGivesAndEnoughOfThemAreVector() {
    Campaign campaign = Campaign.run(0, FUNCTIONS);

    assertThat(campaign.failures).isEmpty();
    assertThat(campaign.vectorShare())
        .as("%s", campaign.summary())
        .isGreaterThanOrEqualTo(LEAST_VECTOR_SHARE);
  }

  @ParameterizedTest
  @ValueSource(ints = {128, 256})
  @Tag("slow")
  void narrowerVectorsGiveWhatTheMethodGives(int bits) throws Exception {
    Process child =
        Fuzzer.campaign(bits, false, bits * 1000L, FUNCTIONS_IN_A_CHILD)
            .redirectErrorStream(true)
            .start();
    String output = new String(child.getInputStream().readAllBytes(), UTF_8);

    assertThat(child.waitFor()).as("%s", output).isZero();
    assertThat(output).contains("functions=" + FUNCTIONS_IN_A_CHILD).doesNotContain("vector=0 ");
  }

  @Test
  void aSeedAlwaysGivesTheSameFunction() {
    assertThat(Generator.generate(7)).isEqualTo(Generator.generate(7));
  }
}
