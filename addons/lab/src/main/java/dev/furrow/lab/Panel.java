package dev.furrow.lab;

import dev.furrow.spi.view.Labels;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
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
record Panel(Field x, List<String> names, String y, Map<String, Curve> curves) {
  private static final int WIDTH = 720;
  private static final int HEIGHT = 300;
  private static final int SCALE = 2;
  private static final int MOST_MARKERS = 60;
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
    XYChart chart = new XYChart(WIDTH, height);
    chart.setXAxisTitle(x.name());
    chart.setYAxisTitle(y);
    style(chart.getStyler());
    curves.forEach(
        (name, curve) -> add(chart, name.isEmpty() ? y : Labels.printable(name), curve.points()));
    if (chart.getSeriesMap().isEmpty()) {
      chart.addSeries(y, new double[] {0}, new double[] {0}).setMarker(SeriesMarkers.NONE);
      chart.setTitle("No finite values");
    }
    return chart;
  }

  private void add(XYChart chart, String name, Collection<Curve.Point> points) {
    if (points.isEmpty()) {
      return;
    }
    boolean isFew = points.size() <= MOST_MARKERS;
    boolean hasSpread = isFew && points.stream().anyMatch(point -> point.deviation() > 0);
    XYSeries series =
        chart.addSeries(
            name,
            points.stream().mapToDouble(Curve.Point::x).toArray(),
            points.stream().mapToDouble(Curve.Point::mean).toArray(),
            hasSpread ? points.stream().mapToDouble(Curve.Point::deviation).toArray() : null);
    // A line through a random sample would zigzag with the other parameters.
    boolean isScatter = !x.kind().isWhole() && !isFew;
    series.setMarker(isFew || isScatter ? SeriesMarkers.CIRCLE : SeriesMarkers.NONE);
    series.setLineStyle(new BasicStroke(1.75f, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
    if (isScatter) {
      series.setXYSeriesRenderStyle(XYSeries.XYSeriesRenderStyle.Scatter);
    }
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
    style.setxAxisTickLabelsFormattingFunction(this::labelOfX);
    style.setyAxisTickLabelsFormattingFunction(Panel::label);
  }

  private String labelOfX(double value) {
    if (!names.isEmpty()) {
      int place = (int) value;
      return place == value && place >= 0 && place < names.size()
          ? Labels.printable(names.get(place))
          : " ";
    }
    return label(value);
  }

  /** Twelve digits tell close values apart, and hide the error of the axis's own steps. */
  private static String label(double value) {
    BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(12)).stripTrailingZeros();
    return Math.abs(value) < 1e9 && rounded.scale() < 0
        ? rounded.toPlainString()
        : rounded.toString();
  }
}
