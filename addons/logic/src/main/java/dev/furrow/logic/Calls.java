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

  /** A logic and its entity. */
  record Owner(Logic logic, long handle) {
    /** Stands for a logic that is still running, and that its entity no longer has. */
    static final Owner ENDED = new Owner(new Logic() {}, 0);

    boolean hasEnded(Host host) {
      return logic.stage == Logic.Stage.ENDED
          || logic.stage == Logic.Stage.FAILED
          || host.locate(handle) < 0;
    }
  }

  private final Wiring wiring;

  /** Those of the calls in progress; null for a subscriber that belongs to no logic. */
  private final List<@Nullable Owner> owners = new ArrayList<>();

  Calls(Wiring wiring) {
    this.wiring = wiring;
  }

  void call(@Nullable Owner owner, long handle, Supplier<String> name, Code code) {
    owners.add(owner);
    try {
      code.call(new Actor(wiring, handle));
    } catch (Throwable cause) {
      throw failure(name.get(), handle, cause);
    } finally {
      owners.removeLast();
    }
  }

  /** Returns the logic whose code is running, if any is. */
  @Nullable Owner current() {
    return owners.isEmpty() ? wiring.walk.running() : owners.getLast();
  }

  /** One that has been put down to code further in stays as it is. */
  SystemException failure(String name, long handle, Throwable cause) {
    return cause instanceof SystemException named
        ? named
        : new SystemException(name, new Entity(handle), wiring.host.tickNumber(), cause);
  }
}
