package dev.furrow.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Numbers against the JDK's parser. */
class CellParserTest {
  private static final Field FLOAT = Field.of("f", float.class);
  private static final Field DOUBLE = Field.of("d", double.class);

  @Property(tries = 3_000, seed = "5")
  void decimalOfAnyLengthGivesTheNearestValue(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    // Halfway between two floats is where rounding twice goes wrong.
    float near = (float) (random.nextDouble(-1, 1) * Math.pow(10, random.nextInt(-3, 12)));
    BigDecimal halfway = new BigDecimal((near + (double) Math.nextUp(near)) / 2);
    String text = halfway.round(new MathContext(random.nextInt(1, 22))).toPlainString();

    assertThat(parse(FLOAT, text)).isEqualTo(Float.valueOf(text));
    assertThat(parse(DOUBLE, text)).isEqualTo(Double.valueOf(text));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-0", "-0.0", ".5", "5.", "-.5", "+5", "007", "16777217", "1e-400"})
  void oddSpellingGivesWhatJavaReads(String text) {
    assertThat(parse(FLOAT, text)).isEqualTo(Float.valueOf(text));
    assertThat(parse(DOUBLE, text)).isEqualTo(Double.valueOf(text));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-", ".", "-.", "1..2", "1.2.3", "1-2", "--1", "1e", "1d", "1 2", "1.2:", "1./2", "1.2ı",
        "1.²", "(1)"
      })
  void anythingElseIsRefused(String text) {
    assertThatThrownBy(() -> parse(DOUBLE, text)).isInstanceOf(WrongCell.class);
  }

  /** Reads a cell from the middle of a row. */
  private static Object parse(Field field, String cell) {
    Cells column = new Cells(field, 1);
    char[] row = ("12345678," + cell + ",9").toCharArray();
    new CellParser(new Numerals(',', '.', () -> "")).read(column, 0, row, 9, cell.length(), false);
    return column.get(0);
  }
}
