package dev.furrow.app.scene;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;

class NearestTest {
  @Property(tries = 500, seed = "1")
  void bandFindsWhatTheWholeTableDoes(
      @ForAll @StringLength(max = 14) @CharRange(from = 'a', to = 'c') String word,
      @ForAll @Size(max = 20)
          List<@StringLength(max = 14) @CharRange(from = 'a', to = 'c') String> names) {
    int limit = Math.clamp((word.length() + 1) / 3, 1, Nearest.MOST_EDITS);
    String expected =
        names.stream()
            .filter(name -> distance(word, name) <= limit)
            .min(
                Comparator.comparingInt((String name) -> distance(word, name))
                    .thenComparing(n -> n))
            .orElse(null);
    assertThat(Nearest.among(word, names)).isEqualTo(expected);
  }

  private static int distance(String a, String b) {
    int[][] table = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          table[i][j] = i + j;
          continue;
        }
        int change = table[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        table[i][j] = Math.min(change, Math.min(table[i - 1][j], table[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          table[i][j] = Math.min(table[i][j], table[i - 2][j - 2] + 1);
        }
      }
    }
    return table[a.length()][b.length()];
  }
}
