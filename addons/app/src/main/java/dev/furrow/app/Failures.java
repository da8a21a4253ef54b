package dev.furrow.app;

import java.util.LinkedHashSet;
import java.util.Set;

/** Lets every step of a clean-up run, whichever of them throw. Any thread may call it. */
final class Failures {
  /** Users' code. */
  @FunctionalInterface
  interface Step {
    void run() throws Exception;
  }

  private final Set<Throwable> all = new LinkedHashSet<>();

  static String describe(Throwable cause) {
    return cause.getMessage() != null ? cause.getMessage() : cause.toString();
  }

  /** Returns an exception that can be thrown, or throws an error. */
  static RuntimeException unchecked(Throwable failure) {
    return switch (failure) {
      case Error error -> throw error;
      case RuntimeException exception -> exception;
      default -> new IllegalStateException(describe(failure), failure);
    };
  }

  void attempt(Step step) {
    try {
      step.run();
    } catch (Throwable failure) {
      add(failure);
    }
  }

  synchronized void add(Throwable failure) {
    all.add(failure);
  }

  /** Throws the first failure since the last call, with the others suppressed. */
  synchronized void report() {
    if (!all.isEmpty()) {
      Throwable first = all.iterator().next();
      moveTo(first);
      throw unchecked(first);
    }
  }

  synchronized void moveTo(Throwable first) {
    all.remove(first);
    all.forEach(first::addSuppressed);
    all.clear();
  }
}
