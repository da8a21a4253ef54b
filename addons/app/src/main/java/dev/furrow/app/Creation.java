package dev.furrow.app;

import dev.furrow.Entity;
import org.jspecify.annotations.Nullable;

/** What came of {@link Authoring#create}. */
public sealed interface Creation {
  /**
   * The entity was made, and its links and callbacks have run. One of those may have destroyed it.
   */
  record Created(Entity entity) implements Creation {}

  /**
   * Nothing was created.
   *
   * @param cause what was thrown, if the reason is {@link Reason#FAILED}
   */
  record Refused(Reason reason, String message, @Nullable Throwable cause) implements Creation {}

  /** Why an entity could not be created. */
  enum Reason {
    /** The app has not come as far as its features' {@code preInitialize}, or is stopping. */
    NOT_RUNNING,

    /** Another thread has the world, or this one is in a system that may not change it. */
    BUSY,

    /** The provider has an entity, or another authoring has the provider. */
    TAKEN,

    /** Its parent, or one that it comes after, has no entity. */
    WAITING,

    /** A converter, a link or a callback threw. */
    FAILED
  }
}
