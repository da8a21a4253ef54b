package dev.furrow.logic;

import dev.furrow.Entity;
import dev.furrow.SystemException;
import dev.furrow.spi.Host;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Calls users' code outside a run, and knows whose code is running. */
final class Calls {
  /** Users' code that takes a handle. */
  @FunctionalInterface
  interface Code {
    void call(Actor actor) throws Exception;
  }

  /**
   * A logic and its entity.
   *
   * @param handle 0 if that is not known; its type is then one that is told of its entity's death
   */
  record Owner(Logic logic, long handle) {
    /** Stands for a logic that is still running, and that its entity no longer has. */
    static final Owner ENDED = new Owner(new Logic() {}, -1);

    boolean hasEnded(Host host) {
      return logic.stage == Logic.Stage.ENDED || (handle != 0 && host.locate(handle) < 0);
    }
  }

  /**
   * @param owner null for a subscriber that belongs to no logic
   * @param depth the world's; deeper code is an observer's or a system's
   */
  private record Call(@Nullable Owner owner, int depth) {}

  private final Wiring wiring;

  private final List<Call> inProgress = new ArrayList<>();

  Calls(Wiring wiring) {
    this.wiring = wiring;
  }

  void call(@Nullable Owner owner, long handle, Supplier<String> name, Code code) {
    inProgress.add(new Call(owner, wiring.host.depth()));
    try {
      code.call(new Actor(wiring, handle));
    } catch (Throwable cause) {
      throw failure(name.get(), handle, cause);
    } finally {
      inProgress.removeLast();
    }
  }

  /** Returns the logic whose code is running, if any is. */
  @Nullable Owner current() {
    if (inProgress.isEmpty()) {
      return wiring.walk.running();
    }
    return inProgress.getLast().depth == wiring.host.depth() ? inProgress.getLast().owner : null;
  }

  /** One that has been put down to code further in stays as it is. */
  SystemException failure(String name, long handle, Throwable cause) {
    return cause instanceof SystemException named
        ? named
        : new SystemException(name, new Entity(handle), wiring.host.tickNumber(), cause);
  }
}
