package dev.furrow.spi;

import dev.furrow.Entities;
import dev.furrow.spi.image.Image;
import dev.furrow.spi.view.Fact;
import dev.furrow.spi.view.Facts;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * An add-on's state in one world. Snapshots keep it through its {@link dev.furrow.Codec}, unless it
 * is {@link dev.furrow.Transient}.
 */
public interface Extension {
  /**
   * Passes on the state that joins {@link dev.furrow.World#checksum}, in an order that it fixes.
   */
  default void hash(Consumer<@Nullable Object> values) {}

  /** Called when a tick has run its last group. */
  default void endTick() {}

  /** Returns the classes that files may name because of it. */
  default List<Class<?>> types() {
    return List.of();
  }

  /**
   * Returns the type whose {@link TypeKey} had a record and a name, or null if it is not this
   * one's.
   */
  default @Nullable StoredType resolve(Class<?> record, String name, Names names) {
    return null;
  }

  /**
   * Checks the entities of a file, before any joins the world.
   *
   * @throws IllegalArgumentException with the end of a sentence, if they break this one's rules
   */
  default void check(Image image) {}

  /**
   * Does the same for what its codec is to be given.
   *
   * @throws IllegalArgumentException with the end of a sentence, if that does not fit
   */
  default void checkForm(Object form, Names names) {}

  /**
   * Called once a snapshot has been restored or loaded. No {@link Finaliser} heard of those that
   * went.
   */
  default void restored() {}

  /**
   * Returns what it keeps for some entities, outside their components, in its codec's form. It is
   * saved with them. Null means that it never keeps anything.
   */
  default @Nullable Object partFor(Entities entities) {
    return null;
  }

  /**
   * Called once a file's entities have joined those of the world, before any observer hears of
   * them. It may only read the world.
   *
   * @param part its form in the file, if it has parts and the file has one: that of these entities,
   *     or of their whole world
   */
  default void merged(Entities entities, @Nullable Object part) {}

  /**
   * Called just before a restore, which undoes any change that it makes to the world.
   *
   * @param tick the snapshot's
   * @param lasts whether the snapshot has an entity, by its bits
   */
  default void restoring(long tick, LongPredicate lasts) {}

  /**
   * Does the same before a load.
   *
   * @param form what its codec is about to be given, if anything
   */
  default void loading(@Nullable Object form) {}

  /** Goes back to the state that it started with, as a snapshot from before that is restored. */
  default void reset() {}

  /** Returns lines to add to {@link dev.furrow.World#explain()}. It is called as the next is. */
  default String explain() {
    return "";
  }

  /**
   * Returns sections for an inspector to show. Another thread may call it between ticks, while the
   * program goes on, so it must change nothing.
   */
  default List<Fact> describe(Facts facts) {
    return List.of();
  }

  /** Returns what people are shown in place of an object, which may be that object. */
  default Object shownFor(Object value) {
    return value;
  }

  /** Called once as the world closes, while it is still usable. */
  default void close() {}
}
