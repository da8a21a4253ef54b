package dev.furrow.spark;

import dev.furrow.lab.Workers;
import java.util.Optional;

/** Finds the cluster of a program that {@code spark-submit} started. Only then is Spark needed. */
public final class Submitted implements Workers.Finder {
  /** For the service loader. */
  public Submitted() {}

  @Override
  public Optional<Workers> find() {
    return System.getProperty("spark.master") == null
        ? Optional.empty()
        : Optional.of(SparkWorkers.submitted());
  }
}
