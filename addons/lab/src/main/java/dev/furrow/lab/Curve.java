package dev.furrow.lab;

import java.util.Collection;
import java.util.TreeMap;

/** The mean and deviation of y at each x. Past some thousands of points, it joins neighbours. */
final class Curve {
  private static final int MOST_POINTS = 4096;

  /**
   * @param mean NaN if no value at this x is finite
   * @param squares the sum of the squared distances from the mean
   */
  record Point(double x, double mean, double squares, long count) {
    double deviation() {
      return count < 2 ? 0 : Math.sqrt(squares / (double) (count - 1));
    }

    private Point plus(Point other) {
      if (count == 0 || other.count == 0) {
        return count == 0 ? other : this;
      }
      double share = (double) other.count / (double) (count + other.count);
      double apart = other.mean - mean;
      return new Point(
          x + (other.x - x) * share,
          mean + apart * share,
          squares + other.squares + apart * apart * (double) count * share,
          count + other.count);
    }
  }

  private TreeMap<Double, Point> points = new TreeMap<>();
  private double bucket;

  void add(double x, double y) {
    if (Double.isFinite(x)) {
      put(Double.isFinite(y) ? new Point(x, y, 0, 1) : new Point(x, Double.NaN, 0, 0));
    }
    if (points.size() > MOST_POINTS) {
      bucket = Math.max(2 * bucket, (points.lastKey() - points.firstKey()) / MOST_POINTS * 2);
      Collection<Point> old = points.values();
      points = new TreeMap<>();
      old.forEach(this::put);
    }
  }

  /** Returns them from left to right. */
  Collection<Point> points() {
    return points.values();
  }

  private void put(Point point) {
    points.merge(bucket == 0 ? point.x : Math.floor(point.x / bucket) * bucket, point, Point::plus);
  }
}
