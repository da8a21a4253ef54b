package dev.furrow.cli;

import java.util.Objects;

/** Something that the user can put right. It is shown as one line, which gives the remedy. */
final class Mistake extends RuntimeException {
  private static final long serialVersionUID = 1;

  Mistake(String message) {
    super(message);
  }

  /** Passes on a refusal whose own message is already fit for the user. */
  Mistake(RuntimeException refusal) {
    super(refusal.getMessage(), refusal);
  }

  @Override
  public String getMessage() {
    return Objects.toString(super.getMessage());
  }
}
