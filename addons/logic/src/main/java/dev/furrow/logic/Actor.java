package dev.furrow.logic;

import static java.util.Objects.requireNonNull;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Edit;
import dev.furrow.Entity;
import dev.furrow.Rng;
import dev.furrow.Tick;
import dev.furrow.spi.Locations;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The handle on one entity: its components, logics, tags and events. Every call takes effect at
 * once, and may be made where the same call on {@link Edit} may. A handle may be kept.
 *
 * <p>Once the entity is dead, it has nothing: tests and removals return {@code false}, and calls
 * that give it something throw {@link IllegalArgumentException}.
 */
public sealed class Actor permits Cursor {
  final Wiring wiring;

  /** In a cursor that is going through a chunk, 0. */
  long handle;

  // Where a cursor is.
  int chunk;
  int row;

  Actor(Wiring wiring, long handle) {
    this.wiring = wiring;
    this.handle = handle;
  }

  /** Returns the entity. */
  public final Entity entity() {
    return new Entity(bits());
  }

  /** Returns whether the entity exists. */
  public final boolean isAlive() {
    return location() >= 0;
  }

  /** Returns the step being simulated; between ticks, the last. */
  public Tick tick() {
    return wiring.host.tick();
  }

  /**
   * Returns a stream of random numbers. In the entity's turn each call gives a new one, keyed by
   * the seed, the logic, the tick and the entity; at other times it is {@link
   * dev.furrow.World#rng()}.
   */
  public Rng rng() {
    Cursor running = wiring.walk.cursorAt(handle);
    return running != null ? running.rng() : wiring.host.world().rng();
  }

  /** Does the same as {@link Edit#get}. */
  public <T extends Component> T get(Class<T> type) {
    return edit().get(entity(), type);
  }

  /**
   * Returns a component, after giving the entity its {@linkplain Edit#add default} if it has none.
   */
  public final <T extends Component> T getOrCreate(Class<T> type) {
    if (!has(type)) {
      var _ = edit().add(entity(), type);
    }
    return get(type);
  }

  /** Does the same as {@link Edit#has}. */
  public boolean has(Class<? extends Component> type) {
    return wiring.host.edit().has(entity(), type);
  }

  /** Adds a component, or replaces it. */
  public void set(Component value) {
    edit().set(entity(), value);
  }

  /** Does the same for several. */
  public final void set(Bundle... components) {
    edit().set(entity(), components);
  }

  /** Does the same as {@link Edit#remove}. */
  public final boolean remove(Class<? extends Bundle> type) {
    return edit().remove(entity(), type);
  }

  /**
   * Adds a logic after those that the entity has. One that is added in the entity's turn first runs
   * in its next. Returns {@code false}, and changes nothing, if it has one of that class.
   */
  public final boolean add(Logic logic) {
    return wiring.lifecycle.add(acting(), Registry.checked(logic));
  }

  /** Returns the entity's logic of a class or of a subclass; of several, the first. */
  public final <L extends Logic> Optional<L> logic(Class<L> type) {
    requireNonNull(type, "The type is null. Pass a logic's class.");
    int location = location();
    for (ClassType each : wiring.registry.kindAt(location).list.classes) {
      if (type.isAssignableFrom(each.shape.type)) {
        return Optional.of(type.cast(each.logicAt(location)));
      }
    }
    return Optional.empty();
  }

  /** Returns the entity's logics, in the order that they run. */
  public final List<Logic> logics() {
    int location = location();
    return wiring.registry.kindAt(location).list.logicsAt(location);
  }

  /** Removes the logic that {@link #logic} finds. Returns {@code false} if there is none. */
  public final boolean removeLogic(Class<? extends Logic> type) {
    return logic(type).map(this::removeLogic).orElse(false);
  }

  /** Removes a logic. Returns {@code false} if the entity does not have it. */
  public final boolean removeLogic(Logic logic) {
    return wiring.lifecycle.remove(acting(), Registry.checked(logic));
  }

  /** Adds one to a tag's count. If that was zero, the entity gets a {@link TagChanged}. */
  public final void addTag(Enum<?> tag) {
    wiring.tags.add(acting(), Tags.checked(tag));
  }

  /**
   * Takes one from a tag's count. If that is then zero, the entity gets a {@link TagChanged}.
   * Returns {@code false}, and does nothing, if it was zero already.
   */
  public final boolean removeTag(Enum<?> tag) {
    return wiring.tags.remove(acting(), Tags.checked(tag), 1);
  }

  /** Does the same for all of the count. */
  public final boolean clearTag(Enum<?> tag) {
    return wiring.tags.remove(acting(), Tags.checked(tag), Integer.MAX_VALUE);
  }

  /** Clears each of {@link #tags()}. */
  public final void clearTags() {
    tags().forEach(this::clearTag);
  }

  /** Returns whether a tag's count is above zero. */
  public final boolean hasTag(Enum<?> tag) {
    return wiring.registry.kindAt(location()).typeOf(Tags.checked(tag)) != null;
  }

  /** Returns how many more times a tag has been added than removed. */
  public final int tagCount(Enum<?> tag) {
    return wiring.tags.count(location(), Tags.checked(tag));
  }

  /** Returns the tags that the entity has, by the names of their enums and then their own. */
  public final List<Enum<?>> tags() {
    return wiring.registry.kindAt(location()).tags();
  }

  /**
   * Sends the entity an event: calls its subscribers, and keeps the event for {@link #poll}.
   * Returns {@code false}, and does neither, if the entity is dead.
   *
   * @throws dev.furrow.SystemException if a subscriber throws; later ones are not called
   */
  public final boolean send(Record event) {
    return wiring.delivery.send(acting(), Delivery.checked(event));
  }

  /**
   * Returns the entity's events of a type. Each logic finds an event in one run: the first that
   * begins after it was sent, or the one that sends it. What a logic sends its own entity is only
   * for the later logics of its group, and for other groups. An event is gone once all have had
   * their chance.
   */
  public final <E> Polled<E> poll(Class<E> type) {
    requireNonNull(type, Delivery.NO_TYPE);
    return location() < 0 || wiring.mail.isEmpty() ? Polled.none() : wiring.mail.poll(bits(), type);
  }

  /**
   * Calls a subscriber with each later event of a type or a subtype that the entity gets, after
   * those that subscribed earlier. The subscription ends with the entity, and with the logic that
   * the subscriber belongs to or that made this call. Returns {@code false} if it was there
   * already.
   */
  public final <E> boolean subscribe(Class<E> type, Subscriber<? super E> subscriber) {
    reachOut();
    return wiring.delivery.subscribe(this, type, subscriber);
  }

  /** Ends a subscription, even during a delivery. Returns {@code false} if there was none. */
  public final <E> boolean unsubscribe(Class<E> type, Subscriber<? super E> subscriber) {
    reachOut();
    return wiring.delivery.unsubscribe(this, type, subscriber);
  }

  /**
   * Puts an object in each {@link Inject} field that it fits, in the entity's logics and in those
   * added later.
   *
   * @throws IllegalArgumentException if it fits no field now, or two of one logic
   */
  public final void inject(Object value) {
    wiring.injector.inject(acting(), Injector.checked(value));
  }

  /** Does the same as {@link Edit#destroy}. No more of the entity's logics run. */
  public final boolean destroy() {
    return edit().destroy(entity());
  }

  /** Returns the handle on another entity. */
  public final Actor other(Entity entity) {
    reachOut();
    return wiring.logics.actor(entity);
  }

  /**
   * Does the same as {@link Logics#spawn(Builder)}. The new entity's logics start once this turn
   * has ended, and wait for their group's next run.
   */
  public final Actor spawn(Builder builder) {
    reachOut();
    return wiring.logics.spawn(builder);
  }

  /** Returns the calls on all of the world's entities, such as queries and links. */
  public final Edit edit() {
    reachOut();
    return wiring.host.edit();
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof Actor actor && wiring.equals(actor.wiring) && bits() == actor.bits();
  }

  @Override
  public final int hashCode() {
    return Long.hashCode(bits());
  }

  @Override
  public final String toString() {
    return entity().toString();
  }

  /**
   * Comes before any call that can change the world, or lead to one that reads the entity's values.
   */
  void reachOut() {}

  private long acting() {
    reachOut();
    return handle;
  }

  final long bits() {
    return isInChunk() ? wiring.host.chunkAt(Locations.of(chunk, 0)).handle(row) : handle;
  }

  private boolean isInChunk() {
    return handle == 0 && this instanceof Cursor;
  }

  private int location() {
    if (isInChunk()) {
      return Locations.of(chunk, row);
    }
    wiring.host.checkRead();
    return wiring.host.locate(handle);
  }
}
