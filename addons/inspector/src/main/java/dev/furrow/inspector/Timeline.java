package dev.furrow.inspector;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;

/** How long recent ticks took. Ticks that end close together share a point. */
final class Timeline {
  private static final long NANOS_A_POINT = Duration.ofMillis(50).toNanos();
  private static final int MOST_POINTS = 600;
  private static final double NANOS_A_MILLI = 1e6;

  /** A point's tick and entities are its last tick's, and its times are in milliseconds. */
  record Series(List<Long> ticks, List<Double> mean, List<Double> longest, List<Long> entities) {}

  private static final class Point {
    long opened;
    long tick;
    long entities;
    long count;
    long nanos;
    long longest;
  }

  private final Deque<Point> points = new ArrayDeque<>();

  synchronized void add(long now, long tick, long nanos, long entities) {
    // After a rollback, those ticks are no longer the world's.
    while (!points.isEmpty() && points.getLast().tick >= tick) {
      points.removeLast();
    }
    Point point = points.peekLast();
    if (point == null || now - point.opened >= NANOS_A_POINT) {
      point = new Point();
      point.opened = now;
      points.add(point);
      if (points.size() > MOST_POINTS) {
        points.removeFirst();
      }
    }
    point.tick = tick;
    point.entities = entities;
    point.count++;
    point.nanos += nanos;
    point.longest = Math.max(point.longest, nanos);
  }

  synchronized Series series() {
    return new Series(
        column(point -> point.tick),
        column(point -> (double) point.nanos / (double) point.count / NANOS_A_MILLI),
        column(point -> (double) point.longest / NANOS_A_MILLI),
        column(point -> point.entities));
  }

  private <T> List<T> column(Function<Point, T> value) {
    return points.stream().map(value).toList();
  }
}
