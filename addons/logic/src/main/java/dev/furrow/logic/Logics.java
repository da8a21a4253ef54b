package dev.furrow.logic;

import static java.util.Objects.requireNonNull;

import dev.furrow.Commands;
import dev.furrow.Edit;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.Group;
import dev.furrow.Inbox;
import dev.furrow.Scheduled;
import dev.furrow.World;
import dev.furrow.spi.Host;
import java.util.function.Consumer;

/**
 * The logics, tags and entity events of one world. They run from one sequential system in each
 * group, named as in {@code "logics in Update"}, at order number 0.
 *
 * <p>A system that has no {@link Edit} reaches them through the static methods, which record
 * commands. So does another thread, through the {@link Inbox}.
 */
public final class Logics {
  private record Send(Entity entity, Record event) implements Consumer<Edit> {
    @Override
    public void accept(Edit edit) {
      var _ = in(edit).actor(entity).send(event);
    }
  }

  private record Spawn(Builder builder) implements Consumer<Edit> {
    @Override
    public void accept(Edit edit) {
      var _ = in(edit).spawn(builder);
    }
  }

  private record Change(Entity entity, Consumer<Actor> change) implements Consumer<Edit> {
    @Override
    public void accept(Edit edit) {
      if (edit.isAlive(entity)) {
        change.accept(in(edit).actor(entity));
      }
    }
  }

  private final Wiring wiring;

  Logics(Wiring wiring) {
    this.wiring = wiring;
  }

  /**
   * Returns a world's logics. The first call must be between ticks, and schedules their systems in
   * the built-in groups after {@link Group#STARTUP}.
   */
  public static Logics of(World world) {
    return in(requireNonNull(world, "The world is null. Make one with World.create()."));
  }

  /** Records {@link Actor#send}. */
  public static void send(Commands commands, Entity entity, Record event) {
    commands.edit(new Send(checked(entity), Delivery.checked(event)));
  }

  /** Posts the same, from any thread. */
  public static void send(Inbox inbox, Entity entity, Record event) {
    inbox.submit(commands -> send(commands, entity, event));
  }

  /** Records {@link #spawn(Builder)}. */
  public static void spawn(Commands commands, Builder builder) {
    commands.edit(new Spawn(requireNonNull(builder, Draft.NO_BUILDER)));
  }

  /** Records any calls on an entity's handle. They are skipped if it is dead by then. */
  public static void change(Commands commands, Entity entity, Consumer<Actor> change) {
    commands.edit(
        new Change(
            checked(entity),
            requireNonNull(change, "The function is null. Pass one that takes an Actor.")));
  }

  /** Returns the world. */
  public World world() {
    return wiring.host.world();
  }

  /** Returns the handle on any entity, with logics or not. */
  public Actor actor(Entity entity) {
    return new Actor(wiring, checked(entity).bits());
  }

  /** Spawns an entity, with its prefabs' descendants: all of them, or none. */
  public Actor spawn(Builder builder) {
    return actor(spawn(1, builder).get(0));
  }

  /** Spawns many entities, calling the builder for each in order: all of them, or none. */
  public Entities spawn(int count, Builder builder) {
    return new Spawning(wiring, requireNonNull(builder, Draft.NO_BUILDER)).run(count);
  }

  /**
   * Does the same as {@link Actor#subscribe}, for the events of every entity. An earlier subscriber
   * may have destroyed that.
   */
  public <E> boolean subscribe(Class<E> type, Subscriber<? super E> subscriber) {
    return wiring.delivery.subscribe(null, type, subscriber);
  }

  /** Undoes {@link #subscribe}. Returns {@code false} if there was no such subscription. */
  public <E> boolean unsubscribe(Class<E> type, Subscriber<? super E> subscriber) {
    return wiring.delivery.unsubscribe(null, type, subscriber);
  }

  /**
   * Lets logics run in a group, if they do not yet, and returns the system that runs them there.
   * Call it between ticks.
   */
  public Scheduled runIn(Group group) {
    return wiring.registry.passIn(requireNonNull(group, "The group is null. Pass one.")).system;
  }

  private static Logics in(Edit edit) {
    return Host.of(edit).extension(Wiring.class, Wiring::new).logics;
  }

  private static Entity checked(Entity entity) {
    return requireNonNull(entity, "The entity is null. For no entity, pass Entity.NONE.");
  }
}
