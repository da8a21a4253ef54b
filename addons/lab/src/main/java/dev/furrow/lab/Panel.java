package dev.furrow.lab;

import dev.furrow.spi.view.Labels;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.style.Styler;
import org.knowm.xchart.style.XYStyler;
import org.knowm.xchart.style.markers.SeriesMarkers;

/**
 * One figure's part of a plot.
 *
 * @param names what x's values stand for, if they are not numbers
 * @param curves by their names in the legend
 */
record Panel(Field x, List<String> names, String y, Map<String, Curve> curves, boolean isScatter) {
  private static final int WIDTH = 720;
  private static final int HEIGHT = 300;
  private static final int SCALE = 2;
  private static final int MOST_MARKERS = 60;
  private static final int MOST_LABELS = 16;
  private static final List<Color> COLOURS =
      IntStream.of(
              0x1f6fb2, 0xe07b1a, 0x2a9d6f, 0xc43d4b, 0x7d5bb5, 0x8a6240, 0xd670b0, 0x666666,
              0xa8a020, 0x2bb3c9)
          .mapToObj(Color::new)
          .toList();

  /** Writes a PNG of the panels, one above another, or in two columns if they are many. */
  static void draw(List<Panel> panels, OutputStream out) throws IOException {
    int columns = panels.size() > 3 ? 2 : 1;
    int rows = Math.ceilDiv(panels.size(), columns);
    int height = rows == 1 ? HEIGHT * 4 / 3 : HEIGHT;
    var image =
        new BufferedImage(
            columns * WIDTH * SCALE, rows * height * SCALE, BufferedImage.TYPE_INT_RGB);
    for (int i = 0; i < rows * columns; i++) {
      Graphics2D pen = image.createGraphics();
      pen.scale(SCALE, SCALE);
      pen.translate(i % columns * WIDTH, i / columns * height);
      pen.setColor(Color.WHITE);
      pen.fillRect(0, 0, WIDTH, height);
      if (i < panels.size()) {
        panels.get(i).chart(height).paint(pen, WIDTH, height);
      }
      pen.dispose();
    }
    // The default cache adds a shutdown hook, which is refused after Ctrl-C.
    try (var cached = new MemoryCacheImageOutputStream(out)) {
      ImageIO.write(image, "png", cached);
    }
  }

  private XYChart chart(int height) {
    Scale across = Scale.of(points().mapToDouble(Curve.Point::x));
    Scale up = Scale.of(points().mapToDouble(Curve.Point::mean));
    XYChart chart = new XYChart(WIDTH, height);
    chart.setXAxisTitle(across.title(x.name()));
    chart.setYAxisTitle(up.title(y));
    style(chart.getStyler());
    chart
        .getStyler()
        .setxAxisTickLabelsFormattingFunction(names.isEmpty() ? across::label : this::nameAt)
        .setyAxisTickLabelsFormattingFunction(up::label);
    curves.forEach((name, curve) ->
        add(chart, name.isEmpty() ? y : Labels.printable(name), curve.points(), across, up));
    if (chart.getSeriesMap().isEmpty()) {
      chart.addSeries(y, new double[] {0}, new double[] {0}).setMarker(SeriesMarkers.NONE);
      chart.setTitle("No finite values");
    } else {
      roundTheLabels(chart);
    }
    return chart;
  }

  private Stream<Curve.Point> points() {
    return curves.values().stream().flatMap(curve -> curve.points().stream());
  }

  /** A line breaks where it has no finite value. */
  private void add(
      XYChart chart, String name, Collection<Curve.Point> points, Scale across, Scale up) {
    double[] means = points.stream().mapToDouble(point -> up.place(point.mean())).toArray();
    if (DoubleStream.of(means).allMatch(Double::isNaN)) {
      return;
    }
    boolean isFew = points.size() <= MOST_MARKERS;
    boolean hasSpread = isFew && points.stream().anyMatch(point -> point.deviation() > 0);
    XYSeries series =
        chart.addSeries(
            name,
            points.stream().mapToDouble(point -> across.place(point.x())).toArray(),
            means,
            hasSpread
                ? points.stream().mapToDouble(point -> up.length(point.deviation())).toArray()
                : null);
    series.setMarker(
        isFew || isScatter || hasLonePoint(means) ? SeriesMarkers.CIRCLE : SeriesMarkers.NONE);
    series.setLineStyle(new BasicStroke(1.75f, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
    if (isScatter) {
      series.setXYSeriesRenderStyle(XYSeries.XYSeriesRenderStyle.Scatter);
    }
  }

  private static boolean hasLonePoint(double[] means) {
    IntPredicate isGap = i -> i < 0 || i == means.length || Double.isNaN(means[i]);
    return IntStream.range(0, means.length)
        .anyMatch(i -> !isGap.test(i) && isGap.test(i - 1) && isGap.test(i + 1));
  }

  /**
   * Where values are evenly spaced, XChart labels as many of them as fit, however odd. An unseen
   * point out of step makes it choose round numbers. A few values of x are best labelled
   * themselves.
   */
  private void roundTheLabels(XYChart chart) {
    XYSeries first = chart.getSeriesMap().values().iterator().next();
    double[] xs = first.getXData();
    double across = names.isEmpty() && xs.length > MOST_LABELS ? (xs[0] + xs[1]) / 2 : xs[0];
    double up = first.getYMin() + (first.getYMax() - first.getYMin()) / Math.PI;
    XYSeries unseen = chart.addSeries(" ", new double[] {across}, new double[] {up});
    unseen.setMarker(SeriesMarkers.NONE).setShowInLegend(false);
  }

  private void style(XYStyler style) {
    Font font = new Font(Font.SANS_SERIF, Font.PLAIN, 12);
    style.setChartBackgroundColor(Color.WHITE).setPlotBorderVisible(false).setChartPadding(14);
    style.setSeriesColors(COLOURS.toArray(Color[]::new)).setMarkerSize(6);
    style
        .setLegendVisible(!curves.containsKey(""))
        .setLegendFont(font)
        .setLegendBorderColor(Color.WHITE);
    style.setLegendPosition(Styler.LegendPosition.OutsideE);
    style.setAxisTitleFont(font.deriveFont(Font.BOLD)).setAxisTickLabelsFont(font);
    style.setPlotGridLinesColor(new Color(0xe6e6e6)).setPlotGridLinesStroke(new BasicStroke(1));
    style.setAxisTickMarksColor(Color.GRAY).setErrorBarsColorSeriesColor(true);
    style.setYAxisLabelAlignment(XYStyler.TextAlignment.Right).setXAxisTickMarkSpacingHint(90);
  }

  private String nameAt(double value) {
    int place = (int) value;
    return place == value && place >= 0 && place < names.size()
        ? Labels.printable(names.get(place))
        : " ";
  }
}
