package dev.furrow.lab;

import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.Rng;
import dev.furrow.World;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlotTest {
  record Figure(double value) {}

  record Setting(int size) {}

  private static final int FIRST_COLOUR = 0xFF1F6FB2;

  @TempDir Path folder;

  @Test
  void longCurveKeepsItsShapeInBoundedMemory() {
    Curve curve = new Curve();
    IntStream.range(0, 100_000).forEach(x -> curve.add(x, 2.0 * x));

    assertThat(curve.points())
        .hasSizeBetween(1_000, 4_096)
        .allMatch(point -> Math.abs(point.mean() - 2 * point.x()) < 1e-6);
    assertThat(curve.points().stream().mapToLong(Curve.Point::count).sum()).isEqualTo(100_000);
  }

  @Test
  void valuesThatHardlyDifferAreShownFromAnOffset() {
    Scale scale = Scale.of(DoubleStream.of(-0.125, -0.125 + 0x1p-40));

    assertThat(scale.title("energy")).isEqualTo("energy + 0.125");
    assertThat(scale.label(scale.place(-0.125 + 0x1p-40))).isEqualTo("9.09494701773E-13");
    assertThat(Scale.of(DoubleStream.of(3, 4_000)).title("count")).isEqualTo("count");
  }

  @Test
  void seriesOfAnySizeSpansThePanel() throws IOException {
    for (double size : new double[] {Double.MIN_VALUE, 1, Double.MAX_VALUE}) {
      BufferedImage plot = plotOf(tick -> tick < 50 ? -size : size);

      assertThat(isInked(plot, 0.2, 0.4)).isTrue();
      assertThat(isInked(plot, 0.7, 0.9)).isTrue();
    }
  }

  @Test
  void lineBreaksWhereItHasNoValueAndALonePointShows() throws IOException {
    assertThat(isInked(plotOf(tick -> tick < 20 || tick > 80 ? tick : Double.NaN), 0.4, 0.6))
        .isFalse();
    assertThat(isInked(plotOf(tick -> tick % 10 == 0 ? tick : Double.NaN), 0.4, 0.6)).isTrue();
  }

  @Test
  void pointsOfASampleAreNotJoined() throws IOException {
    Path file = folder.resolve("sample.png");
    Sweep.of((_, seed) -> new Figure(Rng.of(seed).nextDouble()), new Setting(0), Figure.class)
        .vary("size", 1, 2)
        .sample(2)
        .progress(Progress.NONE)
        .run(file);

    assertThat(isInked(ImageIO.read(file.toFile()), 0.4, 0.6)).isFalse();
  }

  private BufferedImage plotOf(IntToDoubleFunction series) throws IOException {
    Path file = folder.resolve("plot.png");
    int[] tick = {0};
    try (World world = World.create();
        var _ = Table.of(world, _ -> new Figure(series.applyAsDouble(tick[0]++))).record(file)) {
      IntStream.range(0, 100).forEach(_ -> world.tick());
    }
    return ImageIO.read(file.toFile());
  }

  /** Returns whether the series shows between two shares of the width. */
  private static boolean isInked(BufferedImage plot, double from, double to) {
    int width = (int) (plot.getWidth() * (to - from));
    int left = (int) (plot.getWidth() * from);
    return IntStream.of(plot.getRGB(left, 0, width, plot.getHeight(), null, 0, width))
        .anyMatch(colour -> colour == FIRST_COLOUR);
  }
}
