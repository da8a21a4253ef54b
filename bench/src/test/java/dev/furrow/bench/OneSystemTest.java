package dev.furrow.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.furrow.bench.jmh.Library;
import dev.furrow.bench.jmh.OneSystem;
import java.util.List;
import org.junit.jupiter.api.Test;

class OneSystemTest {
  private final List<String> specimens = OneSystem.specimens();
  private final OneSystem first = OneSystem.of(specimens.getFirst());

  @Test
  void everyRunChangesTheWorldAndANewWorldRepeatsIt() {
    assertThat(first.results(Library.FURROW, 100))
        .doesNotHaveDuplicates()
        .isEqualTo(first.results(Library.FURROW, 100));
  }

  @Test
  void calledSideRefusesAJvmThatCompiles() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> first.results(Library.FURROW_CALLED, 100))
        .withMessageContaining("-Ddev.furrow.compile=false");
  }

  @Test
  void unknownSpecimenIsRefusedWithTheChoices() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> OneSystem.of("none").results(Library.FURROW, 100))
        .withMessageContainingAll("'none'", specimens.getLast());
  }

  @Test
  void onlyAQuickRunLeavesSpecimensOut() {
    assertThat(Effort.FULL.sample(specimens)).isEqualTo(specimens);
    assertThat(Effort.QUICK.sample(specimens)).hasSize(5).doesNotHaveDuplicates();
  }
}
