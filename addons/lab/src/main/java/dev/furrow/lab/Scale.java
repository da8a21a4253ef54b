package dev.furrow.lab;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.DoubleSummaryStatistics;
import java.util.stream.DoubleStream;

/**
 * Brings the values of a plot's axis to a size that the chart can mark. Those that hardly differ,
 * such as a conserved energy's, are shown as distances from an offset, which the title states.
 *
 * @param exponent the power of ten that one step of the chart stands for
 */
record Scale(BigDecimal offset, int exponent) {
  private static final double NARROW = 1e-8;
  private static final int PLAIN_DIGITS = 9;

  /** Twelve digits tell close values apart, and hide the error of the axis's own steps. */
  private static final MathContext SHOWN = new MathContext(12);

  static Scale of(DoubleStream values) {
    DoubleSummaryStatistics all = values.filter(Double::isFinite).summaryStatistics();
    if (all.getCount() == 0) {
      return new Scale(BigDecimal.ZERO, 0);
    }
    double span = all.getMax() - all.getMin();
    BigDecimal least = new BigDecimal(all.getMin());
    BigDecimal most = new BigDecimal(all.getMax());
    BigDecimal offset = BigDecimal.ZERO;
    if (span > 0 && span < NARROW * Math.abs(all.getMax())) {
      int digits = (int) Math.log10(Math.abs(all.getMax()) / span);
      offset = least.round(new MathContext(digits));
    }
    BigDecimal reach = least.subtract(offset).abs().max(most.subtract(offset).abs());
    int exponent = reach.signum() == 0 ? 0 : reach.precision() - reach.scale();
    return new Scale(offset, Math.abs(exponent) > PLAIN_DIGITS ? exponent : 0);
  }

  /** Returns where the chart is to put a value, or NaN for nowhere. */
  double place(double value) {
    return Double.isFinite(value) ? shrunk(new BigDecimal(value).subtract(offset)) : Double.NaN;
  }

  /** Does the same for a distance between values. */
  double length(double distance) {
    return Double.isFinite(distance) ? shrunk(new BigDecimal(distance)) : 0;
  }

  String label(double place) {
    return textOf(BigDecimal.valueOf(place).round(SHOWN).scaleByPowerOfTen(exponent));
  }

  String title(String name) {
    return offset.signum() == 0
        ? name
        : name + (offset.signum() > 0 ? " - " : " + ") + textOf(offset.abs());
  }

  private double shrunk(BigDecimal value) {
    return value.scaleByPowerOfTen(-exponent).doubleValue();
  }

  private static String textOf(BigDecimal value) {
    BigDecimal bare = value.stripTrailingZeros();
    return bare.scale() < 0 && bare.precision() - bare.scale() <= PLAIN_DIGITS
        ? bare.toPlainString()
        : bare.toString();
  }
}
