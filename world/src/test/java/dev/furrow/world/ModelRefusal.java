package dev.furrow.world;

/**
 * Says that the world must refuse a call. The {@link Model} throws it before it changes anything.
 */
final class ModelRefusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  final Class<? extends RuntimeException> expected;

  ModelRefusal(Class<? extends RuntimeException> expected) {
    super(expected.getSimpleName());
    this.expected = expected;
  }

  static void refuseIf(boolean condition, Class<? extends RuntimeException> expected) {
    if (condition) {
      throw new ModelRefusal(expected);
    }
  }
}
