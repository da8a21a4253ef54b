package dev.furrow.examples.rollback;

import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.examples.Example;
import dev.furrow.examples.Settings;
import dev.furrow.lab.Progress;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MatchTest {
  @ParameterizedTest
  @CsvSource({"0, 50, 1", "1, 0, 2", "5, 1, 3", "5, 7, 4", "1500, 90, 5"})
  void bothPeersEndAsIfEveryInputHadComeOnTime(int entities, int ticks, long seed) {
    Map<String, Object> results = play(entities, ticks, seed);

    assertThat(results.get("left"))
        .isEqualTo(results.get("right"))
        .isEqualTo(results.get("onTime"));
  }

  @Test
  void replaysRepeatNoSound() {
    Map<String, Object> results = play(10, 400, 0);

    assertThat((Long) results.get("replayed")).isGreaterThan(100);
    assertThat(results.get("sounds")).isEqualTo(results.get("soundsOnTime")).isNotEqualTo(0);
  }

  @Test
  void anotherSeedIsAnotherMatch() {
    assertThat(play(10, 30, 7)).isNotEqualTo(play(10, 30, 8));
  }

  private static Map<String, Object> play(int entities, int ticks, long seed) {
    return Example.ROLLBACK
        .run(new Settings(entities, ticks, 1, seed, true, false), Progress.NONE)
        .results();
  }
}
