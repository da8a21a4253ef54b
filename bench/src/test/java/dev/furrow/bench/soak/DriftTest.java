package dev.furrow.bench.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DriftTest {
  @ParameterizedTest
  @EnumSource
  void steadyLeakFailsByName(Gauge gauge) {
    Drift drift = judge(gauge, i -> 5000 + i * gauge.allowance / 10);

    assertThat(drift.isFlat()).isFalse();
    assertThat(drift.toString()).contains(gauge.label, "GROWS");
  }

  @Test
  void leakUnderASawtoothFails() {
    assertThat(judge(Gauge.HEAP, i -> i % 5 * 9000L + i * 50L).isFlat()).isFalse();
  }

  @Test
  void lateStepFailsOnlyPastTheAllowance() {
    assertThat(judge(Gauge.THREADS, i -> i < 50 ? 10 : 12).isFlat()).isTrue();
    assertThat(judge(Gauge.THREADS, i -> i < 50 ? 10 : 13).isFlat()).isFalse();
  }

  @Test
  void warmUpPeaksAndShrinkingPass() {
    assertThat(judge(Gauge.HEAP, i -> Math.min(i, 19) * 9000L).isFlat()).isTrue();
    assertThat(judge(Gauge.HEAP, i -> i >= 58 ? 90_000 : 100).isFlat()).isTrue();
    assertThat(judge(Gauge.HEAP, i -> 90_000 - i * 1000L).isFlat()).isTrue();
  }

  private static Drift judge(Gauge gauge, IntToLongFunction reading) {
    List<Drift> drifts =
        Drift.of(
            IntStream.range(0, 60).mapToObj(i -> Map.of(gauge, reading.applyAsLong(i))).toList());
    assertThat(drifts).hasSize(1);
    return drifts.getFirst();
  }
}
