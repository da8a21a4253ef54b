package dev.furrow.spi;

/**
 * Work that comes before an entity is destroyed, by whatever means, and before any observer hears
 * of that. It may make any change at once, but cannot save the entity.
 */
public interface Finaliser {
  /** Returns whether a living entity has work left. */
  boolean isDue(long handle);

  /** Does the work. If it throws, the call that destroys does too, once the change is whole. */
  void run(long handle);
}
