package dev.furrow.app;

import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Says why a start ended early. All that it made has been released. */
public final class StartException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** How a start ended. */
  public enum Outcome {
    /** Code threw the cause. */
    FAILED,

    /** A wait ran out of time. */
    TIMED_OUT,

    /** The app was stopped, its lifetime was cancelled, or the thread was interrupted. */
    CANCELLED
  }

  private final Stage stage;
  private final @Nullable String feature;
  private final Outcome outcome;

  StartException(Stage stage, @Nullable String feature, Throwable cause) {
    super(describe(stage, feature, cause), cause);
    this.stage = stage;
    this.feature = feature;
    this.outcome = outcomeOf(cause);
  }

  /** Returns the stage that did not complete. */
  public Stage stage() {
    return stage;
  }

  /** Returns the name of the feature or subsystem that failed or was waiting, if it was one. */
  public Optional<String> feature() {
    return Optional.ofNullable(feature);
  }

  /** Returns how the start ended. */
  public Outcome outcome() {
    return outcome;
  }

  private static Outcome outcomeOf(Throwable cause) {
    return switch (cause) {
      case CancellationException _, InterruptedException _ -> Outcome.CANCELLED;
      case TimeoutException _ -> Outcome.TIMED_OUT;
      default -> Outcome.FAILED;
    };
  }

  private static String describe(Stage stage, @Nullable String feature, Throwable cause) {
    String place = " at " + stage + (feature == null ? "" : ", in " + feature);
    return switch (outcomeOf(cause)) {
      case CANCELLED -> "The start was cancelled" + place + ".";
      case TIMED_OUT -> "The start timed out" + place + ": " + Failures.describe(cause);
      case FAILED -> "The start failed" + place + ": " + Failures.describe(cause);
    };
  }
}
