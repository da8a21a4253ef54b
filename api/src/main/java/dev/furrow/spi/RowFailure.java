package dev.furrow.spi;

/** Users' code threw on one row, and had finished those before it. */
public final class RowFailure extends Exception {
  private static final long serialVersionUID = 1;

  private final int row;

  /** Wraps what was thrown. */
  public RowFailure(int row, Throwable cause) {
    super(null, cause, false, false);
    this.row = row;
  }

  /** Returns the row. */
  public int row() {
    return row;
  }
}
