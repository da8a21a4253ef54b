package dev.furrow.lab;

import java.io.Serializable;
import java.util.Optional;
import java.util.function.Consumer;

/** Where the runs of a {@link Sweep} happen. The choice never changes its table. */
public interface Workers {
  /** Returns threads of this JVM. */
  static Workers threads(int count) {
    if (count < 1) {
      throw new IllegalArgumentException(
          "A sweep cannot have " + count + " threads. Pass 1 or more.");
    }
    return new Threads(count);
  }

  /**
   * Calls the job for each of some runs, in any order and any JVM, and hands each outcome on as
   * soon as it can. A run may be repeated. If the consumer throws, so does this.
   *
   * @param outcomes any thread may call it
   * @throws InterruptedException once the runs in progress have ended or been given up
   */
  void run(Job job, int[] runs, Consumer<byte[]> outcomes) throws InterruptedException;

  /** All the runs of one sweep. Any thread may call it. */
  interface Job extends Serializable {
    /** Returns a run's outcome, which may be a failure. */
    byte[] run(int run);
  }

  /** The service by which a sweep finds the cluster that its program was submitted to. */
  interface Finder {
    /** Returns the cluster, or nothing if the program was not started for one. */
    Optional<Workers> find();
  }
}
