package dev.furrow.bench;

import java.util.ArrayList;
import java.util.List;

/** Draws ratios as bars on a scale of logarithms, to the right of 1 for a lead. */
final class RatioChart {
  private static final int WIDTH = 760;
  private static final int TOP = 44;
  private static final int LINE = 15;
  private static final int LEVEL = 400;
  private static final int A_TENFOLD = 150;

  record Bar(String workload, String size, double ratio) {}

  private RatioChart() {}

  static String svg(List<Bar> bars) {
    int bottom = TOP + bars.size() * LINE;
    List<String> parts = new ArrayList<>();
    parts.add(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='11' fill='#333'>"
            .formatted(WIDTH, bottom + 10));
    parts.add("<rect width='100%' height='100%' fill='#fff'/>");
    parts.add(text(LEVEL, 16, "middle", "Furrow's speed over its best rival's"));
    for (double mark : new double[] {0.1, 0.5, 1, 2, 10, 100}) {
      parts.add(
          "<path d='M%s %dV%d' stroke='%s'/>"
              .formatted(x(mark), TOP - 4, bottom, mark == 1 ? "#333" : "#ddd"));
      parts.add(text(x(mark), TOP - 8, "middle", MarkdownReport.figure(mark) + "×"));
    }
    for (int i = 0; i < bars.size(); i++) {
      Bar bar = bars.get(i);
      int y = TOP + i * LINE + 10;
      int end = x(bar.ratio);
      if (i == 0 || !bars.get(i - 1).workload.equals(bar.workload)) {
        parts.add(text(8, y, "start", bar.workload));
      }
      parts.add(text(240, y, "end", bar.size));
      parts.add(
          "<path d='M%s %sH%s' stroke='%s' stroke-width='10'/>"
              .formatted(LEVEL, y - 4, end, bar.ratio < 1 ? "#c43d4b" : "#1f6fb2"));
      parts.add(text(Math.max(end, LEVEL) + 4, y, "start", MarkdownReport.figure(bar.ratio) + "×"));
    }
    return String.join("\n", parts) + "\n</svg>\n";
  }

  private static int x(double ratio) {
    return LEVEL + (int) Math.round(Math.clamp(Math.log10(ratio), -1, 2.1) * A_TENFOLD);
  }

  private static String text(int x, int y, String anchor, String text) {
    return "<text x='%s' y='%s' text-anchor='%s'>%s</text>".formatted(x, y, anchor, text);
  }
}
