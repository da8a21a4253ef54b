package dev.furrow.bench;

/** What a row must show. */
sealed interface Target {
  /** The ratio is at least this. */
  record Lead(double ratio) implements Target {}

  /** Furrow's figure is below this, in the row's unit. */
  record Under(double limit) implements Target {}

  /** Furrow's figure is at most this many times another. */
  record Growth(double from, double factor) implements Target {}

  /** The row is for information. */
  record None() implements Target {}
}
