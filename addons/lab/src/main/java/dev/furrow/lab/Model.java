package dev.furrow.lab;

import java.io.Serializable;

/**
 * One run of a simulation: a function of its parameters and its seed, and of nothing else. Many
 * threads call it at once. For a cluster, whatever it captures must be serializable.
 *
 * @param <P> the record of parameters
 * @param <R> the record of results
 */
@FunctionalInterface
public interface Model<P extends Record, R extends Record> extends Serializable {
  /** Runs the simulation. Whatever it throws is recorded as this run's failure. */
  R run(P parameters, long seed) throws Exception;
}
