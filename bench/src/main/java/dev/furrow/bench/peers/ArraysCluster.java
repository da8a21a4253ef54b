package dev.furrow.bench.peers;

import static dev.furrow.bench.model.Stars.DT;
import static dev.furrow.bench.model.Stars.SOFTENING;

import dev.furrow.bench.model.Cluster;
import dev.furrow.bench.model.Stars;
import dev.furrow.bench.model.Stars.Star;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** A cluster by hand on columns. It visits each pair once, with the outer body in locals. */
public final class ArraysCluster implements Cluster {
  private final double[] x;
  private final double[] y;
  private final double[] z;
  private final double[] vx;
  private final double[] vy;
  private final double[] vz;
  private final double[] mass;
  private final double[] fx;
  private final double[] fy;
  private final double[] fz;

  public ArraysCluster(int size) {
    x = column(size, Star::x);
    y = column(size, Star::y);
    z = column(size, Star::z);
    vx = column(size, Star::vx);
    vy = column(size, Star::vy);
    vz = column(size, Star::vz);
    mass = column(size, Star::mass);
    fx = new double[size];
    fy = new double[size];
    fz = new double[size];
  }

  @Override
  public void run() {
    for (int i = 0; i < x.length; i++) {
      attractLater(i);
    }
    for (int i = 0; i < x.length; i++) {
      step(i);
    }
  }

  private void attractLater(int i) {
    double xi = x[i];
    double yi = y[i];
    double zi = z[i];
    double mi = mass[i];
    double sumX = 0;
    double sumY = 0;
    double sumZ = 0;
    for (int j = i + 1; j < x.length; j++) {
      double dx = x[j] - xi;
      double dy = y[j] - yi;
      double dz = z[j] - zi;
      double squared = dx * dx + dy * dy + dz * dz + SOFTENING;
      double pull = mi * mass[j] / (squared * Math.sqrt(squared));
      sumX += dx * pull;
      sumY += dy * pull;
      sumZ += dz * pull;
      fx[j] -= dx * pull;
      fy[j] -= dy * pull;
      fz[j] -= dz * pull;
    }
    fx[i] += sumX;
    fy[i] += sumY;
    fz[i] += sumZ;
  }

  private void step(int i) {
    double kick = DT / mass[i];
    vx[i] += fx[i] * kick;
    vy[i] += fy[i] * kick;
    vz[i] += fz[i] * kick;
    x[i] += vx[i] * DT;
    y[i] += vy[i] * DT;
    z[i] += vz[i] * DT;
    fx[i] = 0;
    fy[i] = 0;
    fz[i] = 0;
  }

  @Override
  public List<Star> result() {
    return IntStream.range(0, x.length)
        .mapToObj(i -> new Star(x[i], y[i], z[i], vx[i], vy[i], vz[i], mass[i]))
        .toList();
  }

  private static double[] column(int size, ToDoubleFunction<Star> field) {
    return IntStream.range(0, size)
        .mapToDouble(i -> field.applyAsDouble(Stars.star(i, size)))
        .toArray();
  }
}
