package dev.furrow.app;

import static java.util.Objects.requireNonNull;

import dev.furrow.Edit;
import dev.furrow.Entity;
import dev.furrow.SystemObject;
import dev.furrow.SystemSpec;
import dev.furrow.World;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A service in a tree, in place of a singleton. Each world of an {@link App} has one tree, which
 * its {@link Feature}s are in too. A start calls {@link #preInitialize} on all, depth first in the
 * order added, and then {@link #initialize}; a stop calls {@link #deinitialize} in reverse.
 *
 * <p>Call a tree as you would change its world: from one thread at a time, between ticks or in a
 * serial system.
 */
public abstract class Subsystem {
  /**
   * Hears messages.
   *
   * @param <M> their type
   */
  @FunctionalInterface
  public interface Listener<M> {
    /** Takes one message. Do not keep it, since the sender may use it again. */
    void hear(M message, Subsystem sender);
  }

  final transient Node node = new Node(this);

  /** Makes a subsystem that has no parent. */
  protected Subsystem() {}

  /** Returns what errors call it. Default: its class's simple name. */
  public String name() {
    return getClass().isAnonymousClass() ? getClass().getName() : getClass().getSimpleName();
  }

  /** Sets up what needs no other subsystem. It cannot wait. */
  protected void preInitialize() throws Exception {}

  /** Sets up the rest. No other's code runs until this returns or {@linkplain #await waits}. */
  protected void initialize() throws Exception {}

  /**
   * Releases what it holds, while the world is still usable. It is called once if {@link
   * #preInitialize} returned, even if {@link #initialize} did not.
   */
  protected void deinitialize() throws Exception {}

  /**
   * Adds a last child, and returns it. In a tree that is past {@link #preInitialize}, the child and
   * its descendants get both passes now; if one throws, they are deinitialised and not added.
   *
   * @throws IllegalArgumentException if it has a parent, is an ancestor, or is a feature
   */
  public final <S extends Subsystem> S addChild(S child) {
    if (requireNonNull(child, "The child is null. Pass a subsystem.") instanceof Feature) {
      throw new IllegalArgumentException(
          child.name() + " is a feature. Add it to the app's builder, or with nest().");
    }
    node.add(child.node);
    return child;
  }

  /**
   * Takes a child out, with its descendants: their systems are removed, and they are deinitialised.
   * Returns {@code false} if it was not a child.
   *
   * @throws IllegalStateException if one is initialising, or has systems and a tick is running
   */
  public final boolean removeChild(Subsystem child) {
    return node.remove(requireNonNull(child, "The child is null. Pass a subsystem.").node);
  }

  /** Returns the first child of a class or an interface. */
  public final <T> Optional<T> child(Class<T> type) {
    return first(node.children, type);
  }

  /** Returns the children, in the order added. */
  public final List<Subsystem> children() {
    return node.children.stream().map(child -> child.owner).toList();
  }

  /** Returns the parent, unless this is a root. */
  public final Optional<Subsystem> parent() {
    return Optional.ofNullable(node.parent).map(parent -> parent.owner);
  }

  /** Returns the first subsystem of a class or an interface in the whole tree, depth first. */
  public final <T> Optional<T> find(Class<T> type) {
    return first(node.root().subtree(), type);
  }

  /**
   * Gives a message, which is any object, to each {@linkplain #listen listener} of its type in the
   * whole tree: from the root, depth first, in the order added. It allocates nothing.
   *
   * <p>A message that is posted during a delivery waits until that ends. A subsystem that is added
   * meanwhile hears only later messages, and one that is removed hears no more. If a listener
   * throws, the others still hear, and the outermost call throws afterwards.
   */
  public final void post(Object message) {
    node.post(requireNonNull(message, "The message is null. Pass an object."));
  }

  /** Hears the messages that are of a class or an interface, its own too. */
  protected final <M> void listen(Class<M> type, Listener<? super M> listener) {
    node.listen(
        new Broadcast.Hearing(
            requireNonNull(type, "The type is null. Pass a message's class."),
            requireNonNull(listener, WorldPlan.NO_FUNCTION)));
  }

  /**
   * Names an entry type. Once initialised, this is handed each component and each converter of that
   * type that a {@link Provider}'s entities have: those that exist, and then each batch's.
   *
   * @param removed is given the same object again, just before its entity is destroyed
   */
  protected final <T> void collect(
      Class<T> type, BiConsumer<Entity, ? super T> added, BiConsumer<Entity, ? super T> removed) {
    node.collect(
        new Entries.Collector<>(
            node,
            requireNonNull(type, "The type is null. Pass an entry's class."),
            requireNonNull(added, WorldPlan.NO_FUNCTION),
            requireNonNull(removed, WorldPlan.NO_FUNCTION)));
  }

  /**
   * Adds a system, which lasts as long as this does. In a start it is scheduled once all have been
   * initialised. Those of one order number run in the order of the tree.
   */
  protected final void schedule(SystemSpec system) {
    requireNonNull(system, "The system is null. Make one with Systems.each().");
    node.schedule(() -> system);
  }

  /** Does the same for an object, whose {@code init} is called then. */
  protected final void schedule(SystemObject system) {
    node.schedule(requireNonNull(system, "The system is null. Pass a SystemObject."));
  }

  /**
   * Returns a resource, once there is one. Call it in {@link #initialize}: others run meanwhile,
   * unless the app is sequential.
   *
   * @throws TimeoutException naming all that are waiting, after the app's timeout
   * @throws CancellationException if the start is cancelled, or another part of it fails
   */
  protected final <T> T await(Class<T> type) throws TimeoutException {
    return await(type, node.realm().run.plan.timeout());
  }

  /** Does the same with a timeout of its own. */
  protected final <T> T await(Class<T> type, Duration timeout) throws TimeoutException {
    requireNonNull(type, "The type is null. Pass a resource's class.");
    return node.realm().run.turns.await(node, type, timeout);
  }

  /** Does the same for a future, with no timeout, and throws what that failed with. */
  protected final <T extends @Nullable Object> T await(CompletionStage<T> future) throws Exception {
    requireNonNull(future, "The future is null. Make one with lifetime().compute().");
    return node.realm().run.turns.await(node, future);
  }

  /**
   * Returns the world.
   *
   * @throws IllegalStateException in a constructor, and outside a running app
   */
  public final World world() {
    return node.realm().world();
  }

  /**
   * Returns the world's entity calls, in the form that also works in sequential systems and
   * batches.
   */
  public final Edit edit() {
    return node.realm().host().edit();
  }

  /** Returns the world's lifetime. */
  public final Lifetime lifetime() {
    return node.realm().lifetime;
  }

  /** Returns the world's authoring. */
  public final Authoring authoring() {
    return node.realm().authoring;
  }

  /** Returns the app. */
  public final App app() {
    return node.realm().run.app;
  }

  @Override
  public String toString() {
    return name();
  }

  private static <T> Optional<T> first(List<Node> nodes, Class<T> type) {
    requireNonNull(type, "The type is null. Pass a class or an interface.");
    for (Node node : nodes) {
      if (type.isInstance(node.owner)) {
        return Optional.of(type.cast(node.owner));
      }
    }
    return Optional.empty();
  }
}
