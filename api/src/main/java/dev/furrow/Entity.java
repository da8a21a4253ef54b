package dev.furrow;

/**
 * A handle to an entity of one world. It is a plain value, and may be a field of a component. Once
 * its entity is destroyed, a handle stays dead, even when the slot is used again.
 *
 * @param bits the generation in the high half, and the slot's index in the low half
 */
public record Entity(long bits) {
  /** The handle that is never alive. */
  public static final Entity NONE = new Entity(0);

  /** Returns the index and the generation, such as {@code 41v3}. */
  @Override
  public String toString() {
    return bits == 0 ? "NONE" : (bits & 0xFFFF_FFFFL) + "v" + (bits >>> 32);
  }
}
