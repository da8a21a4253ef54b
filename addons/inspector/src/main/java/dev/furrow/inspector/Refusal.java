package dev.furrow.inspector;

/** A request that cannot be answered. Its message gives the cause, and is sent as it is. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  final int status;

  Refusal(int status, String message) {
    super(message, null, false, false);
    this.status = status;
  }

  static Refusal closed() {
    return new Refusal(503, "The inspector has closed.");
  }
}
